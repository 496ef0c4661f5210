from dataclasses import field, make_dataclass

import pytest

from edad.ledger.core.audience import TABLE, player
from edad.ledger.core.state.campaign import State
from edad.ledger.entries import timeline
from edad.ledger.store import snapshots
from edad.ledger.store.shapes import shape_of
from edad.ledger.store.snapshots import KEPT_EVERY, dump_state
from store.faults import assert_sound, sql


@pytest.fixture
def folded(monkeypatch):
    """The positions of the records that are folded from now on."""
    positions, fold = [], timeline.fold

    def counting(state, records, viewer):
        records = list(records)
        positions.extend(record.position for record in records)
        return fold(state, records, viewer)

    monkeypatch.setattr(timeline, "fold", counting)
    return positions


def _outer(name="hp", kind=int, default=0):
    inner = make_dataclass("Inner", [(name, kind, field(default=default))])
    return make_dataclass("Outer", [("all", dict[str, list[inner | None]])])


def test_a_shape_changes_with_any_name_type_or_default_however_deep():
    variants = [_outer(), _outer(name="pv"), _outer(kind=str), _outer(default=1)]
    assert len({shape_of(variant) for variant in variants}) == 4
    assert shape_of(_outer()) == shape_of(variants[0])
    # An address in it would differ in every process.
    assert "hidden_karma" in shape_of(State) and "0x" not in shape_of(State)


def test_a_snapshot_of_another_shape_is_passed_over(game, folded, monkeypatch):
    game("character add A")
    game.reopen()
    game("sheet A")
    assert not folded
    game.reopen()
    monkeypatch.setattr(snapshots, "state_version", lambda: "another")
    game("sheet A")
    assert folded[0] == 1


@pytest.mark.parametrize("before", ["script", "rebuild"])
def test_a_correction_folds_from_a_recent_snapshot(place, game_at, folded, before):
    game = game_at(place)
    game.campaign.batch(lambda: game("karma bonus A encore\n" * 500 + "test A sword --dc 40"))
    if before == "rebuild":
        game("rebuild")
    for line in ("karma reroll A", "undo", "undo"):
        game.reopen()
        folded.clear()
        game(line)
        assert 0 < game.campaign.stream.head - min(folded) < 200


def test_recent_snapshots_stay_few(place, game_at, folded):
    game = game_at(place)
    for _ in range(25):
        game("karma bonus A encore\n" * 4)
        game.reopen()
    assert 3 <= sql(place, "SELECT COUNT(*) FROM snapshots")[0][0] <= 7
    folded.clear()
    game("undo")
    assert game.campaign.stream.head - min(folded) < 40
    assert_sound(place)


def test_a_first_view_starts_from_what_the_tables_prepared(place, game_at, folded):
    game = game_at(place)
    game("character add Zoé --player Zita\ncharacter add Yann --player Yves")
    game("note a mole --on Mill --to Zita")
    game.campaign.batch(lambda: game("roll 1d6\n" * (KEPT_EVERY // 2 + 50)))
    game("stats\ncharacter add Newt --player Nina")
    for name, subjects in (("Zita", ["Mill"]), ("Yves", []), ("Nina", [])):
        game.reopen()
        folded.clear()
        assert [*game.campaign.state(player(name)).subjects.values()] == subjects
        assert min(folded) >= KEPT_EVERY
    assert_sound(place)


@pytest.mark.parametrize(
    "secret",
    [
        "note a mole --on Mill --to Zita",
        "note a mole --on Mill --to Zita\nnote later\nsheet Zoé --as table\nundo {first}",
        "karma gamble Zoé 1d4",
        "karma gamble Zoé 1d4\nundo",
        "test Zoé sword --dc 30 --to Zita\nkarma reroll Zoé",
        "karma gamble Zoé 1d4 --dice 1\nsheet Zoé --as table\ncorrect {first} --dice 4 --reason x",
    ],
)
def test_the_tables_snapshots_give_a_player_what_their_own_fold_would(game, secret):
    game("character add Zoé --player Zita --feat gambler\ncharacter add Yann --player Yves")
    first = None
    for line in secret.splitlines():
        entry = game(line.format(first=first)).get("entry")
        first = first or entry
        game.reopen()
    viewers = player("Zita"), player("Yves")
    own = []
    for viewer in viewers:
        game.campaign.forget()
        own.append(dump_state(game.campaign.state(viewer)))
    game.campaign.forget()
    game.campaign.state(TABLE)
    assert [dump_state(game.campaign.state(viewer)) for viewer in viewers] == own
