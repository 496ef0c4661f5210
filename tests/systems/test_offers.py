"""In every system, over random play: what is possible is accepted, and what is not is refused."""

import os
from random import Random

import pytest

from controlling import controls, id_of, sheet_offers
from edad.ledger.core.audience import GM, TABLE, player
from edad.ledger.core.faces import Chance
from edad.ledger.dice.events import rolls_in
from edad.ledger.entries.commands import Correct
from edad.ledger.fights.offers import NEXT, suggested
from edad.ledger.messages import LANGUAGES, Message, render
from edad.ledger.offers.viewer import Offers
from edad.ledger.refusal import Refusal
from edad.ledger.store.snapshots import copy_state
from random_play import CAST_SYSTEMS, RandomPlayer, cast

SEEDS = range(int(os.environ.get("EDAD_FIGHTS", "1")))
ANNE = player("Anne")
SAMPLES = {"text": "juggle", "dice": "1d6", "yes-no": "yes"}


@pytest.fixture(params=CAST_SYSTEMS)
def game(new_game, request):
    return cast(new_game, request.param)


def outcome(game, command, sender=GM):
    """The receipt or the refusal, with nothing kept."""
    campaign = game.campaign
    try:
        return campaign.rehearse(lambda: campaign.send(command, sender=sender, chance=Chance(1)))
    except Refusal as refusal:
        return refusal


def sample(parameter):
    if parameter.kind == "number":
        return str(max(1, parameter.least))
    return parameter.options[-1][0] if parameter.kind == "choice" else SAMPLES[parameter.kind]


def filled(offer, random, **values):
    """Its command, from nothing but the offer."""
    values |= {p.id: sample(p) for p in offer.parameters if p.required}
    targets = [random.choice(offer.targets).id] if offer.targets else []
    return offer.command(*targets, values=values)


def check(game, offer, viewer, random):
    labels = [*(p.label for p in offer.parameters), *(price.unit for price in offer.price)]
    names = [name for p in offer.parameters for _, name in p.options]
    shown = [offer.name, *offer.details, *map(Message, labels), *names, offer.why_not or "-"]
    assert all(render(text, language) for text in shown for language in LANGUAGES)
    if offer.deed == "correct" and len(offer.parameters) == 1:
        return  # Only faces can be corrected, and some would not be let through.
    command = filled(offer, random, **({"text": "other"} if offer.deed == "correct" else {}))
    result = outcome(game, command, viewer)
    refused = result.message.key if isinstance(result, Refusal) else None
    assert bool(refused) != offer.possible, (viewer, command, offer.why_not, str(result))
    if viewer == GM and refused:
        assert refused == offer.why_not.key, command


@pytest.mark.parametrize("seed", SEEDS)
def test_in_a_fight_the_possible_is_accepted_and_the_impossible_refused(game, seed):
    random, verdicts = Random(seed), set()
    for step in RandomPlayer(game, seed).play(20):
        for viewer in (GM, ANNE):
            offers = Offers(game.campaign, viewer)
            before = copy_state(game.campaign.state(viewer))
            found = offers.in_fight()
            assert game.campaign.state(viewer) == before
            found = random.sample(found, min(6, len(found)))
            if step.answer and step.answer["entry"].isdecimal():
                about = offers.about_entry(step.answer["entry"])
                found += random.sample(about, min(3, len(about)))
            for offer in found:
                check(game, offer, viewer, random)
                verdicts.add((viewer, offer.possible))
    assert len(verdicts) == 4


def test_every_test_and_purchase_is_as_offered(game):
    random = Random(0)
    game("cult power Aube Lumière 3\nbuy A feat gambler")
    offers = sheet_offers(game, "A", ANNE)
    assert {offer.deed for offer in offers} == {"roll", "test", "buy"}
    assert {offer.possible for offer in offers} == {True, False}
    assert all(offer.dice[0].expression for offer in offers if offer.deed == "test")
    for offer in offers:
        check(game, offer, ANNE, random)
    assert controls(game, "tests", id_of(game, "B"), ANNE) == []


def test_a_player_may_set_just_the_parameters_that_are_marked_theirs(game):
    game("fight start --side a=A,B --side b=X,Y --order A,X,B,Y")
    offers, random = Offers(game.campaign, ANNE), Random(0)
    test = next(offer for offer in sheet_offers(game, "A", ANNE) if offer.deed == "test")
    granted = {pair for offer in offers.in_fight() for pair in offer.keys.items()}
    for offer in [*offers.in_fight(), test]:
        for parameter in offer.parameters:
            id, value = parameter.id, sample(parameter)
            if (id, value) in granted or value == parameter.default:
                continue
            result = outcome(game, filled(offer, random, **{id: value}), ANNE)
            key = result.message.key if isinstance(result, Refusal) else ""
            assert (key == "player.gm-gives") != parameter.for_players, (offer.what, id)
            assert not key.startswith("input."), (offer.what, id, str(result))


def test_the_table_is_offered_nothing_and_a_player_only_their_own(game):
    game("fight start --side a=A,B --side b=X,Y --order A,X,B,Y")
    assert Offers(game.campaign, TABLE).in_fight() == []
    own = game.campaign.state().named("A").id
    assert {offer.who for offer in Offers(game.campaign, ANNE).in_fight()} == {own}


def test_a_players_offers_do_not_depend_on_a_secret(new_game):
    def told(secrets):
        game = cast(new_game, "edad")
        game(f"fight start --side a=A --side b=X --order A,X\ntest A sword --dice 3\n{secrets}")
        offers = Offers(game.campaign, ANNE)
        found = [*offers.in_fight(), *sheet_offers(game, "A", ANNE), *offers.rerolls()]
        return [
            render(
                [o.name, *o.details, o.why_not, *(n for p in o.parameters for _, n in p.options)],
                "en",
            )
            for o in found
        ]

    assert told("") == told(
        "character add Dragon --npc\nroll d20 --by A --secret\ncharacter set X con=99"
    )


def test_an_attack_has_its_price_its_dice_in_order_and_foes_before_allies(new_game):
    game = cast(new_game, "edad")
    game("fight start --side a=A,B --side b=X,Y --order A,X,B,Y")
    attack = Offers(game.campaign).in_fight()[0]
    assert attack.what == "attack" and attack.price[0].unit.startswith("edad.cost.")
    assert [(t.name, t.ally) for t in attack.targets] == [("X", False), ("Y", False), ("B", True)]
    assert [dice.purpose for dice in attack.dice] == ["hit", "damage"]
    game.campaign.send(attack.command(attack.targets[1].id, dice="19,2"))
    assert NEXT in suggested(game.campaign.state())
    rolls = rolls_in((r.audience, r.event) for r in game.campaign.send(NEXT.command()).records)
    assert [roll.dice[0].face for roll in rolls] == [19, 2]


def test_each_roll_has_its_reroll_for_as_long_as_the_rules_allow(new_game):
    game = cast(new_game, "classic")
    game("session start\nfight start --side a=A --side b=X --order A,X")
    entry = game("fight act A attack X roll=1d20 vs=1 damage=1d4 --dice 9,1")["entry"]
    game("note one\n" * 10)
    rerolls = list(Offers(game.campaign, ANNE).rerolls())
    assert [offer.what for offer in rerolls] == ["hit", "damage"]
    redone = outcome(game, rerolls[1].command(dice="4"))
    rolls = rolls_in((record.audience, record.event) for record in redone.records)
    assert [roll.dice[0].face for roll in rolls] == [9, 4]
    game("fight next")
    assert list(Offers(game.campaign, ANNE).rerolls()) == []
    late = Offers(game.campaign, ANNE).about_entry(entry)
    assert {offer.why_not.key for offer in late} == {"entry.too-late"}


def test_a_correction_is_made_from_its_offer(game):
    entry = game("roll 1d20 --by A --dice 3")["entry"]
    [correct] = [o for o in Offers(game.campaign).about_entry(entry) if o.kind is Correct]
    assert [dice.expression for dice in correct.dice] == ["1d20"]
    with pytest.raises(Refusal) as blank:
        correct.command(dice="13")
    assert blank.value.message.key == "offer.left-blank"
    receipt = game.campaign.send(correct.command(values={"reason": "misread"}, dice="13"))
    [roll] = rolls_in((record.audience, record.event) for record in receipt.records)
    assert roll.dice[0].face == 13
    game(f"undo\nundo {entry}")
    assert not any(offer.possible for offer in Offers(game.campaign).about_entry(entry))
