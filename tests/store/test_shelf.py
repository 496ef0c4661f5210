"""Fallen and retired NPCs are put away, and nobody can tell."""

import random
from contextlib import closing

import pytest

from edad.ledger.core.state.campaign import State
from edad.ledger.refusal import Refusal
from edad.ledger.store.shelved import ShelvedTable
from edad.ledger.store.snapshots import copy_state, dump_state, load_state
from store.faults import assert_sound, sql
from support import Game

HORDE = "character add Gobelin --npc --count 50 con=8\ncharacter retire Gobelin --dead\n"


@pytest.fixture
def after_a_horde(place, game_at):
    game = game_at(place)
    game.campaign.batch(lambda: game(HORDE * 5))
    game.reopen()
    return game


def test_the_fallen_are_in_no_snapshot_and_are_not_loaded_unasked(after_a_horde):
    game = after_a_horde
    game("roll 1d6\nsheet A\ncharacter add Neuf --npc")
    assert len(game.campaign.state().characters) < 60
    assert game("sheet gobelin7")["name"] == "Gobelin7"
    assert len(game.campaign.state().characters) < 60
    game.refuses("character add GOBELIN8 --npc", "character.name-taken", name="Gobelin8")
    assert game.text("character list --all").count("Gobelin") == 250
    game("roll 1d6")
    game.reopen()
    assert len(game.campaign.state().characters) < 60
    assert sql(game.location, "SELECT COUNT(DISTINCT id) FROM shelved_npcs")[0][0] >= 200
    assert_sound(game.location)


def test_a_copy_of_a_state_has_its_own_shelved_characters(after_a_horde):
    state = after_a_horde.campaign.state()
    copy = copy_state(state)
    assert load_state(dump_state(state)) == copy
    copy.named("Gobelin3").karma += 1
    assert state.named("Gobelin3").karma == copy.named("Gobelin3").karma - 1
    assert state != copy


def test_states_are_compared_down_to_a_shelved_sheet_and_nobody_is_loaded(after_a_horde):
    campaign = after_a_horde.campaign
    state, other = campaign.state(), copy_state(campaign.state())
    live = len(state.characters)
    other.named("Gobelin3")
    assert state == other
    for number in range(1, 101):
        other.named(f"Gobelin{number}").karma += 1
    other.shelve(ShelvedTable(campaign.database))
    assert "Gobelin3" not in [character.name for character in other.characters.values()]
    assert state != other
    assert len(state.characters) == live


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE shelved_npcs",
        "DELETE FROM shelved_npcs WHERE name = 'gobelin9'",
        "UPDATE shelved_npcs SET sheet = replace(sheet, '8', '9')",
        "UPDATE shelved_npcs SET name = 'autre' WHERE name = 'gobelin9'",
        "UPDATE shelved_npcs SET name_slot = -1",
        "UPDATE shelved_npcs SET ordinal = NULL",
    ],
)
def test_lost_rows_are_made_again_from_the_events(after_a_horde, damage):
    game = after_a_horde
    game("character rename Gobelin2 Grognon")
    before = [game("sheet Gobelin9"), game("character list --all")]
    game.reopen()
    game.campaign.database.allow_cache()
    sql(game.location, damage)
    assert [game("sheet Gobelin9"), game("character list --all")] == before
    game.reopen()
    game.campaign.timeline.snapshots.clear = lambda: pytest.fail("they were not saved again")
    assert [game("sheet Gobelin9"), game("character list --all")] == before


def _random_line(chance):
    who, other = (f"Orc{chance.randint(1, 14)}" for _ in range(2))
    return chance.choice(
        [
            "character add Orc --npc --count 3 con=6",
            "character retire Orc --dead",
            f"character retire {who}",
            f"character return {who}",
            f"character rename {who} {chance.choice([other, 'Chef', 'Al'])}",
            f"character add {chance.choice(['Chef', 'Al'])} --npc",
            f"damage {who} 50",
            f"damage {other} 50",
            f"heal {who} 60",
            f"give {who} or 2",
            f"fight start --side nous=A --side eux={who},{other} --order A,{who},{other}",
            "fight end",
            "undo",
            f"sheet {chance.choice([who, 'Ch', 'Al', 'Or'])}",
            "character list",
            "character list --all",
            "character list --all --as table",
            "reopen",
        ]
    )


def _transcript(location, seed):
    chance, said = random.Random(seed), []
    with closing(Game(location)) as game:
        game("character add A --player Anne\ncharacter add Orc --npc --count 9 con=6")
        for turn in range(120):
            # A horde makes up a batch, which takes the fallen orcs with it.
            horde = [*(HORDE * 2).splitlines(), "reopen"] if turn % 40 == 20 else []
            for line in [*horde, _random_line(chance)]:
                try:
                    said.append(game.reopen() if line == "reopen" else game.text(line))
                except Refusal as refusal:
                    said.append(str(refusal))
        return said, game.campaign.state().shelf.digests


@pytest.mark.parametrize("seed", range(3))
def test_every_answer_is_the_same_whether_or_not_anyone_is_shelved(seed, monkeypatch):
    said, shelved = _transcript("rangée.edad", seed)
    assert_sound("rangée.edad")
    monkeypatch.setattr(State, "shelve", lambda state, rows: None)
    plain, unshelved = _transcript("entière.edad", seed)
    assert shelved and not unshelved
    assert said == plain


def test_many_are_named_at_once_as_they_now_are(game):
    game.campaign.batch(lambda: game(HORDE * 8))
    game.reopen()
    game("character rename Gobelin7 Grük")
    state = game.campaign.state()
    names = {character.id: character.name for character in copy_state(state).everyone()}
    assert state.names_of(names) == names and "Grük" in names.values()
    assert len(state.characters) < 110
