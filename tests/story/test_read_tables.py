"""What the read tables answer, held against a plain reading of every event."""

from collections import Counter
from contextlib import closing
from random import Random
from sqlite3 import connect

import pytest
from sqlalchemy import select

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.history import events_in
from edad.ledger.karma.events import KarmaMoved
from edad.projections.characters import why
from edad.projections.characters.figures import figures_of
from edad.projections.characters.trail import Change, Trail, _facts
from edad.projections.stats.tally import stats
from edad.projections.stats.throws import CORRECTIONS, Throws
from edad.projections.story.log import Log
from edad.projections.story.search import filtered_log
from edad.projections.tables.blocks import BLOCK
from edad.projections.tables.kinds import KINDS
from edad.projections.tables.schema import EVENT_TABLES
from edad.projections.view import View
from random_play import RandomPlayer, attempt, cast

ASIDES = (
    "roll 2d6 --by A --dice 3,4",
    "roll 1d20 --by B --secret",
    "roll 1d8 --by A --dice 2\nundo",
    "roll 1d8 --by B --dice 2\ncorrect last --dice 5 --reason slip",
    "roll 1d8 --by B --dice 2\ncorrect last --dice 5 --reason slip\nundo",
    "note on the wall --on A",
    "give A gold 3",
    "karma bonus A brave",
    "karma gamble A 1d4 --dice 2 --reason luck",
    "damage A 1d4",
    "heal A 999",
)


def played(new_game, system, seed):
    game, random = cast(new_game, system), Random(seed)
    for _ in RandomPlayer(game, seed).play(20):
        for line in random.choice(ASIDES).splitlines():
            last = game.campaign.stream.last.entry
            attempt(game, line.replace("last", last), random.getrandbits(32))
    return game


def whole_trail(view, character):
    trail, state, before = Trail(), State(system=view.state.system), {}
    for outcome in view.standing():
        for record in outcome:
            record.event.apply(state)
            if not trail.created and state.find(character.id):
                trail.created = record.entry
            after = _facts(state, character.id)
            for fact in {**before, **after}:
                if (old := before.get(fact)) != (new := after.get(fact)):
                    trail.changes[fact].append(Change(record, outcome, old, new))
            before = after
    return trail


def check_log(view):
    every = list(Log(view).forward())
    for kind in KINDS:
        expected = [(entry.entry, entry.links) for entry in every if entry.is_listed_as(kind)]
        for last, wanted in ((None, expected), (3, expected[-3:])):
            found = filtered_log(view, "en", kind=kind, last=last)
            assert [(entry.entry, entry.links) for entry in found] == wanted


def check_stats(view):
    throws = list(Throws.after(list(view.records_of(CORRECTIONS))).among(view.records()))
    name = Log(view).namer(view.position)
    expected = Counter((t.by and name(t.by), *t.die) for t in throws if t.counts)
    assert expected == {
        (roller.name, *face): times
        for roller in stats(view).rollers
        for face, times in roller.faces.items()
    }


def check_why(view, monkeypatch):
    character = view.character("A")
    figures = figures_of(view.state, view.system, character)
    # One figure for each mix of facts.
    paths = {frozenset(k for p in f.parts for k, _ in p.facts): f.path for f in figures}.values()

    def explained():
        found = (why.explain(view, character, path).reasons for path in paths)
        return [[(r.amount, r.by, [entry for entry, _ in r.steps]) for r in one] for one in found]

    found, trail = explained(), whole_trail(view, character)
    with monkeypatch.context() as patch:
        patch.setattr(why, "trail_of", lambda *_: trail)
        assert found == explained()
    karma = why.explain(view, character, "karma").reasons
    assert [(reason.amount, *reason.steps) for reason in karma] == [
        (moved.amount, (outcome[0].entry, moved.reason or Change(None, outcome, 0, 0).reason or ""))
        for outcome in view.standing()
        for moved in events_in(outcome, KarmaMoved)
        if moved.who == character.id and moved.amount
    ]


@pytest.mark.parametrize(("system", "seed"), [("edad", 1), ("percentile", 2)])
def test_the_tables_answer_as_the_events_do(new_game, monkeypatch, system, seed):
    game = played(new_game, system, seed)
    whole = View(game.campaign)
    midway = str(whole.entry_number * 3 // 4)
    for viewer, at in ((GM, None), (TABLE, midway)):
        view = View(game.campaign, viewer, at)
        check_log(view)
        check_stats(view)
        check_why(view, monkeypatch)


def test_dice_and_kinds_are_found_across_blocks_and_in_an_order_that_shows_no_secret(new_game):
    orders = []
    for secrets in (0, 150):
        game, random = new_game(), Random(3)
        game("character add A --player Anne\ncharacter add B --player Bob")
        game("\n".join(["note psst --secret"] * secrets or ["status"]))
        for step in range(240):
            for line in random.choice([*ASIDES[:5], f"roll 1d{step + 2} --to Anne"]).splitlines():
                game(line.replace("last", game.campaign.stream.last.entry))
        assert game.campaign.stream.head > 2 * BLOCK
        for viewer, at in ((GM, None), (TABLE, "200"), ("player:Anne", None)):
            check_stats(view := View(game.campaign, viewer, at))
            check_log(view)
        orders.append([(r.name, [face[1:3] for face in r.faces]) for r in stats(view).rollers])
    assert orders[0] == orders[1]


def test_status_counts_what_each_viewer_sees_across_blocks(game):
    game("character add A --player Anne\ncharacter add B --player Bob")
    asides = "note psst --to Anne\nroll 1d20 --by B --secret\nkarma gamble A 1d4\nnote for all"
    ends = []
    for blocks in (1, 2, 3):
        game(asides)
        # The tables stop within a block, and go on from there.
        game("status")
        game.lengthen(blocks * BLOCK)
        ends.append(game(asides)["entry"])
    assert game.campaign.stream.head > 3 * BLOCK
    for name, viewer in (("gm", GM), ("table", TABLE), ("Anne", "player:Anne")):
        for end in ends:
            seen = [record.entry for record in View(game.campaign, viewer, end).records()]
            told = game(f"status --as {name} --at {end}")
            assert (told["entries"], told["events"]) == (len(set(seen)), len(seen))


@pytest.mark.parametrize("damage", ["DELETE FROM {table}", "UPDATE {table} SET {column} = 7"])
def test_a_damaged_row_of_any_table_changes_no_answer(game, damage):
    game("""
        character add A --player Anne
        adventure start Tower
        session start
        note fears water --on A
        give A gold 3
        test A perception --dc 12
        karma reroll A
        damage A 2 --reason trap
        adventure end
    """)
    game.lengthen(BLOCK)
    for table in EVENT_TABLES:
        game("rebuild")
        # Asked for from within another query, where a table is easiest to overlook.
        query = select(select(table).subquery())
        expected = View(game.campaign).tables.rows(query)
        game.reopen()
        with closing(connect(game.location)) as file, file:
            edit = damage.format(table=table.name, column=table.c.keys()[-1])
            assert file.execute(f"{edit} WHERE rowid = 1").rowcount
        assert View(game.campaign).tables.rows(query) == expected
