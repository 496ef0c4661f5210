"""Who may do what is the ledger's own rule, whichever way a command comes in."""

import pytest

from edad.ledger.core.audience import player
from edad.ledger.dice.commands import RollDice
from edad.ledger.fights.commands import Act
from edad.ledger.karma.commands import GiveBonus
from edad.ledger.players import disclosure
from edad.ledger.refusal import Refusal, RuleBroken
from edad.ledger.store.types import all_types
from random_play import cast
from support import assert_says

ANNE = player("Anne")


@pytest.fixture
def game(new_game):
    return cast(new_game, "edad")


def refusal_of(game, command):
    head = game.campaign.stream.head
    with pytest.raises(Refusal) as caught:
        game.campaign.send(command, sender=ANNE)
    assert game.campaign.stream.head == head
    return caught.value


@pytest.mark.parametrize(
    ("command", "key"),
    [
        (GiveBonus(who="A", reason="cheek"), "player.gm-only"),
        (RollDice(expression="d20", by="B"), "player.not-yours"),
        (RollDice(expression="d20", dice="20"), "player.gm-gives"),
        (RollDice(expression="d20", force="please"), "player.gm-gives"),
        (Act(who="A", verb="attack", target="B", keys={"bonus": "9"}), "player.gm-gives"),
    ],
)
def test_a_program_cannot_send_for_a_player_what_is_the_gms(game, command, key):
    assert_says(refusal_of(game, command), key)


def test_the_fields_that_a_player_fills_exist_and_hold_no_ruling():
    theirs = [kind for kind in all_types().values() if getattr(kind, "players_fill", ())]
    assert len(theirs) >= 9
    for kind in theirs:
        assert set(kind.players_fill) <= set(kind.model_fields) - {"force", "dice", "about"}


def test_a_player_is_told_the_rule_and_not_how_to_overrule_it(game):
    game("fight start --side a=A --side b=X --order A,X")
    refusal = refusal_of(game, Act(who="A", verb="dodge"))
    assert_says(refusal, "edad.not-attacked", name="A")
    assert not isinstance(refusal, RuleBroken)


def test_what_a_release_let_a_player_record_stands_audits_and_is_undone(game, monkeypatch):
    karma = game("sheet A")["karma"]
    with monkeypatch.context() as released:
        released.setattr(GiveBonus, "players_fill", ("who", "reason"))
        bonus = game.campaign.send(GiveBonus(who="A", reason="cheek"), sender=ANNE)
    game.reopen()
    assert game("sheet A")["karma"] == karma + 1
    assert game("audit")["ok"]
    game(f'correct {bonus.entry} --text "nerve" --reason typo\nundo\nundo {bonus.entry}')
    assert game("sheet A")["karma"] == karma


def test_foresight_stops_at_a_secret_and_hides_no_fault(game):
    class Peek(RollDice):
        def decide(self, d):
            d.warn("karma.debt")
            d.system.sheets.stat(d.character(self.by), "con")
            raise KeyError(self.by)

    game("fight start --side a=A --side b=X --order A,X")
    known = game.campaign.state(ANNE)
    foreseen = disclosure.foresee(known, ANNE, Peek(expression="", by="X"))
    assert (foreseen.refusal, len(foreseen.warnings)) == (None, 1)
    with pytest.raises(KeyError):
        disclosure.foresee(known, ANNE, Peek(expression="", by="A"))
