"""Free stats, and the action with roll=, vs= and damage= that deck and groups use too."""

import pytest

from edad.ledger.core.audience import player
from edad.ledger.fights.commands import Act
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from random_play import cast

SHOT = "fight act A shoot X roll=1d20+3 vs=12 damage=1d6"


@pytest.fixture
def game(new_game):
    game = cast(new_game, "classic")
    game("fight start --side us=A,B --side them=X,Y --order A,X,B,Y")
    return game


def hp(game, who):
    return game(f"sheet {who}")["hp"]


def test_a_sheet_holds_any_stat_under_one_spelling(game):
    game("character set B Bennies=2 classe=rôdeur PV=30")
    sheet = game("sheet B")
    assert sheet["max_hp"] == 30
    assert sheet["stats"].items() >= {"bennies": 2, "classe": "rôdeur"}.items()
    assert game("test C bennies --dice 10")["total"] == 13


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("hp=many", "input.not-whole"),
        ("initiative=fast", "dice.unreadable"),
        ("initiative=1d20/0", "dice.by-zero"),
        ("luck=1 LUCK=2", "input.key-twice"),
        ("luck=", "input.blank-name"),
    ],
)
def test_a_sheet_refuses_what_it_could_not_use(game, keys, cause):
    game.refuses(f"character set B {keys}", cause)


@pytest.mark.parametrize(("face", "left"), [(8, 15), (9, 11), (20, 11)])
def test_damage_is_dealt_when_the_roll_is_at_least_vs(game, face, left):
    assert game(f"{SHOT} --dice {face},4")["fighters"]["X"]["hp"] == left


def test_damage_is_dealt_when_there_is_no_roll(game):
    assert game("fight act A zap X damage=3")["fighters"]["X"]["hp"] == 12
    warned = game("fight act A zap X vs=30 damage=3")
    assert (warned["fighters"]["X"]["hp"], len(warned["warnings"])) == (9, 1)


def test_a_roll_against_nothing_deals_nothing_and_says_so(game):
    answer = game("fight act A shoot X roll=1d20 damage=3 --dice 20")
    assert hp(game, "X") == 15
    assert "With no vs=" in answer["warnings"][0]


def test_damage_never_heals_and_healing_raises_the_fallen(game):
    assert game("fight act A tickle X damage=1d4-9")["fighters"]["X"]["hp"] == 15
    game("damage B 17")
    assert game("fight act A mend B heal=1d4 --dice 3")["fighters"]["B"]["down"] is False


def test_keys_are_read_in_french_and_may_name_a_stat(game):
    game("character set A arc=1d20+3")
    assert (
        game("fight act A tir X jet=arc contre=armour dégâts=2 --dice 9")["rolls"][0]["margin"]
        == -1
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fight act A shoot damage=3", "fight.effect-needs-target"),
        ("fight act A shoot X damage=1d6/0", "dice.by-zero"),
        ("fight act A shoot X roll=1d20 vs=hard", "action.no-such-stat"),
        ("fight act A shoot X range=3", Message("input.unknown-key", key="range")),
        ("fight act A shoot Z", "fight.not-in"),
        (f"{SHOT} --dice 9,7", Message("dice.die-of", die="d6")),
    ],
)
def test_a_faulty_action_is_refused(game, line, cause):
    game.refuses(line, cause)


def test_players_do_not_learn_what_it_takes_to_hit_an_npc_nor_its_bonus(game):
    game("fight act A shoot X roll=1d20 vs=173 --dice 9")
    game("fight react X bite A roll=1d20+164 vs=14 --dice 9")
    for command in ("log", "log --json", "replay", "export"):
        told = game(command) if "json" in command else game.text(command)
        assert "1d20+164" in str(told)
    seen = game.text("replay --as table") + game.text("export --as Anne")
    assert "173" not in seen
    assert "164" not in seen


def test_a_karma_reroll_deals_the_damage_and_its_undo_takes_it_back(game):
    game(f"{SHOT} --dice 2,4")
    assert game("karma reroll A --dice 15")["fighters"]["X"]["hp"] == 11
    game("undo")
    assert hp(game, "X") == 15


def test_providence_gives_the_turn_back_to_one_who_was_felled_in_it(game):
    assert game("fight react X bite A roll=1d20 vs=10 damage=99 --dice 15")["may_act"] == ["X"]
    saved = game("providence reroll A Aube --roller X --dice 2")
    assert (saved["may_act"], hp(game, "A")) == (["A"], 18)


def test_a_correction_restates_the_dice_and_at_shows_what_was_known(game):
    entry = game(f"{SHOT} --dice 15,4")["entry"]
    game(f"fight next\ncorrect {entry} --dice 15,6 --reason misread")
    assert hp(game, "X") == 9
    assert game(f"fight show --at {entry}")["fighters"]["X"]["hp"] == 11


def test_a_player_cannot_read_the_sheet_of_an_npc_through_vs(game):
    for stat in ("armour", "initiative", "nothing"):
        shot = Act(who="A", verb="shoot", target="X", keys={"vs": stat})
        with pytest.raises(Refusal) as refused:
            game.campaign.send(shot, sender=player("Anne"))
        assert refused.value.message == Message("player.gm-gives", what=f"vs={stat}")
