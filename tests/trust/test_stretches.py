"""An audit finds the same in stretches, on any number of processes, as in one."""

import pickle
from threading import Event

import pytest

from edad.ledger.core.audience import GM
from edad.ledger.entries.ids import number_of
from edad.ledger.refusal import Refusal
from edad.ledger.store.snapshots import copy_state
from edad.projections import processes
from edad.projections.trust.reexamining import in_stretches
from edad.projections.trust.refolding import entries_forward
from edad.projections.trust.stretches import Examiner
from forgery import reword
from random_play import RandomPlayer, cast

CORRECTED = """
    character add A --player Anne
    roll 2d6 --by A --dice 3,4
    note a secret --secret
    note another --secret
    roll 1d20+2 --by A --dice 3
    karma reroll A --dice 10
    roll 1d8 --by A --dice 2
    undo
    note so be it --force "the table agreed"
"""


def keep(game, position, change=lambda state: None):
    """Stores a snapshot of the GM's state, with a right checksum whatever it holds."""
    campaign = game.campaign
    state = copy_state(campaign.timeline.state(GM, position))
    change(state)
    snapshots = campaign.timeline.snapshots
    taken = snapshots._take(position, number_of(campaign.stream.at(position).entry), state)
    snapshots._write([(GM, taken._replace(kept=True))])


def ends(game):
    return [entry.last for entry in entries_forward(game.campaign.stream)][:-1]


def found_in(game, cuts, count=1):
    found = in_stretches(Examiner(game.campaign, with_tables=True), cuts, count)
    lists = {"problems": found.problems, "differences": found.differences, **vars(found.discretion)}
    return {
        name: [(one.entry, one.message.key, one.message.render("en")) for one in listed]
        for name, listed in lists.items()
    }


def test_a_cut_after_any_entry_changes_nothing(game):
    game(CORRECTED)
    reword(game, '"total":7', '"total":8', rehash=True)
    game.reopen()
    whole = found_in(game, [])
    assert [entry for entry, *_ in whole["differences"]] == ["3"]
    assert len(whole["typed_dice"]) == 4
    for position in ends(game):
        keep(game, position)
    assert found_in(game, ends(game)) == whole


def test_nor_does_one_within_a_fight_played_at_random(new_game):
    game = cast(new_game, "edad")
    list(RandomPlayer(game, seed=5).play(40))
    cuts = ends(game)[::4]
    for position in cuts:
        keep(game, position)
    found = found_in(game, cuts)
    assert (found["problems"], found["differences"]) == ([], [])
    assert found == found_in(game, [])


def test_a_forged_snapshot_is_all_that_is_found_though_a_stretch_starts_from_it(game):
    game(CORRECTED)
    keep(game, ends(game)[1], lambda state: state.characters.clear())
    game.reopen()
    found = found_in(game, ends(game))
    assert [problem[:2] for problem in found["problems"]] == [("2", "audit.snapshot-differs")]
    assert found == found_in(game, [])
    assert not found["differences"]


@pytest.mark.parametrize("forged", [None, "Gobelin3", "Gobelin230"])
def test_the_fallen_are_compared_whenever_they_were_shelved(game, forged):
    horde = "character add Gobelin --npc --count 50 con=8\ncharacter retire Gobelin --dead\n" * 3
    game.campaign.batch(lambda: game(horde))
    keep(game, cut := game.campaign.stream.head)
    game.reopen()
    game.campaign.batch(lambda: game(horde))

    def forge(state):
        if forged:
            state.named(forged).karma = 9

    keep(game, game.campaign.stream.head, forge)
    keys = [key for _, key, _ in found_in(game, [cut])["problems"]]
    assert keys == (["audit.snapshot-differs"] if forged else [])


def test_another_process_finds_the_same(game, monkeypatch):
    game(CORRECTED)
    cuts, whole = ends(game), found_in(game, [])
    helped, own, send, examine = Event(), [], processes._send, Examiner.__call__

    def sending(value, pipe):
        send(value, pipe)
        if isinstance(value, tuple):
            helped.set()

    def examining(examiner, stretch):
        own.append(helped.wait(60))
        return examine(examiner, stretch)

    monkeypatch.setattr(processes, "_send", sending)
    monkeypatch.setattr(Examiner, "__call__", examining)
    assert found_in(game, cuts, 2) == whole
    assert len(own) <= len(cuts)


def test_another_process_does_not_examine_entries_that_it_cannot_see(game):
    def send():
        game("note not stored yet")
        with pytest.raises(Refusal):
            pickle.loads(pickle.dumps(Examiner(game.campaign, with_tables=True)))

    game.campaign.batch(send)
