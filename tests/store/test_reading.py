"""A reader gives nothing that its viewer may not see, nor anything past its position."""

import pytest

from edad.ledger.core.audience import GM, TABLE, player
from edad.ledger.reading import Reader

PLAYERS = "character add A --player Anne\ncharacter add B --player Boris"
PLAY = "roll 1d6\nroll 1d8 --secret\nroll 1d10 --to Anne\nroll 1d12 --to Boris\nroll 1d4\nundo"
WAYS = {
    "forward": lambda reader, upto: reader.records(0, upto),
    "backward": lambda reader, upto: reader.records_backward(0, upto),
    "by kind": lambda reader, upto: reader.records_of(["dice.rolled"], 0, upto),
    "walking": lambda reader, upto: (r for records, _ in reader.walk(0, upto) for r in records),
    "standing": lambda reader, upto: (r for records in reader.standing() for r in records),
}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_of_reading_keeps_to_the_viewer_and_the_position(game, way):
    game(PLAYERS)
    game(PLAY)
    anne, boris, position = player("Anne"), player("Boris"), Reader(game.campaign).position
    game("roll 1d20")
    head = Reader(game.campaign).position
    for viewer, audiences in {
        GM: {GM, TABLE, anne, boris},
        anne: {TABLE, anne},
        TABLE: {TABLE},
    }.items():
        found = list(WAYS[way](Reader(game.campaign, viewer, position), head))
        assert {record.audience for record in found} == audiences
        assert max(record.position for record in found) <= position


def test_a_secret_record_and_the_full_chain_are_the_gms(game):
    game("roll 1d8 --secret")
    gm, table = Reader(game.campaign), Reader(game.campaign, TABLE)
    assert gm.record(gm.position).audience == GM
    with pytest.raises(LookupError):
        table.record(gm.position)
    assert table.hashes(gm.position) == {"table": gm.hashes(gm.position)["table"]}
