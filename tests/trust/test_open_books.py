"""What a player is told of the GM's numbers, before and after a fight is revealed."""

import re

import pytest

from edad.ledger.offers.viewer import Offers
from fords import CAST, START, blow, ford
from random_play import CAST_SYSTEMS, cast
from twins import seen, send

READINGS = ("log", "replay", "replay --html page.html --overwrite", "export --format jsonl")


def twins(new_game, script, system="edad"):
    """Where a line holds `{this|that}`, each campaign takes its own."""
    pair = [new_game(system, new=False) for _ in range(2)]
    for side, game in enumerate(pair):
        game.context.create("Essai").clock = lambda: "2026-01-31T20:00:00Z"
        own = re.sub(r"\{(.*?)\|(.*?)\}", rf"\{side + 1}", script)
        for number, line in enumerate([f"init Essai --system {system}", *own.split("\n")]):
            if line.strip():
                send(game, line, str(number))
    return pair


def assert_alike(pair, *readings):
    assert seen(pair[0], "log") != seen(pair[1], "log")
    for line in readings:
        assert seen(pair[0], f"{line} --as table") == seen(pair[1], f"{line} --as table"), line


def test_the_gms_part_closes_the_sum_and_tells_only_what_the_wound_does(new_game):
    pair = twins(
        new_game,
        """
        character add Orsin --player Marc con=30
        character add Brog --npc str={14|12} mace={4|7} --item mace
        fight start --side h=Orsin --side m=Brog --order Brog,Orsin
        fight act Brog attack Orsin --dice 9,5 {bonus=1|bonus=2}
        character set Brog str=14
        fight next
        """,
    )
    told = pair[0].text("replay --as table")
    assert "9 on the d20 + the GM's part, beats defence 10: success" in told
    assert "5 on the d6 + 4 (the GM's part) = 9. Orsin: HP −9" in told
    assert_alike(pair, *READINGS)


BITE = "fight act X bite A damage=1d6+4 --dice 2"
BITTEN = "2 on the d6 + 4 (the GM's part) = 6. A: HP −6"
BLOWS = {
    "classic": (BITE, BITTEN),
    "groups": (f"{BITE} rapidity=2", BITTEN),
    "deck": (f"fight next card=X\n{BITE}\nfight pass A", BITTEN),
    "edad": ("fight act X attack A --dice 18,2\nfight next", "2 on the d6 + 4 (the GM's part) = 6"),
    "event": ("fight act X attack A --dice 45,8", "8 + 4 (the GM's part) = 12. A: HP −12"),
    "percentile": (
        "character set X damage=1d6+4\nfight act X attack A --dice 5,2\nfight next\nfight next",
        "2 + 4 (the GM's part) = 6. A: HP −6",
    ),
}


@pytest.mark.parametrize("system", CAST_SYSTEMS)
def test_in_every_system_a_hidden_sum_closes_on_the_wound(new_game, system):
    game, (script, told) = cast(new_game, system), BLOWS[system]
    game("fight start --side a=A --side x=X" + " --order X,A" * (system != "deck"))
    game(script)
    assert told in game.text("replay --as Anne")


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("heal A 5 --temp\n" + BITE, "2 on the d6 + 4 (the GM's part) = 6"),
        (
            "fight act X fire A,B damage=2d6+4 save=armour dc=25 half=yes --dice 2,3,19,1",
            "2 + 3 on the d6 + 4 (the GM's part) = 9",
        ),
        (
            "fight act X fire A damage=2d6+4 save=armour dc=25 half=yes --dice 2,3,19",
            "2 + 3 on the d6 + the GM's part.",
        ),
        ("damage A 9\nfight act X cure A heal=1d4+2 --dice 2", "+ 2 (the GM's part) = 4"),
        ("damage A 1\nfight act X cure A heal=1d4+2 --dice 2", "2 on the d4 + the GM's part."),
        ("fight act X bite Y damage=1d6+4 --dice 2", "2 on the d6 + the GM's part."),
    ],
)
def test_a_sum_closes_on_what_was_dealt_whole_and_otherwise_stays_open(new_game, script, told):
    game = cast(new_game, "classic")
    game(f"fight start --side a=A,B --side x=X,Y --order X,A,B,Y\n{script}")
    assert told in game.text("log --last 1 --as table")


def test_an_npc_among_several_targets_keeps_the_odds_from_the_table(new_game):
    game = cast(new_game, "classic")
    game("fight start --side a=A,B --side x=X --order A,B,X")
    entry = game("fight act A sweep B,X roll=1d20 vs=armour --dice 5")["entry"]
    assert game(f"replay --what-if {entry}:A=6")["what_if"][0]["odds"]
    assert game(f"replay --what-if {entry}:A=6 --as table")["what_if"][0]["odds"] is None


def test_a_blow_that_lands_does_not_tell_whether_there_was_armour_or_how_much_is_left(new_game):
    script = f"{CAST}character set Orque con={{15|19}}\n{{equip Orque leather|}}\n{START}\n"
    pair = twins(new_game, script + "fight act Héros attack Orque --dice 17,2\nfight next")
    asked = "replay --what-if 6:Héros.damage=3 --what-if 6:Héros=18"
    assert_alike(pair, *READINGS, asked, f"{asked} --html page.html --overwrite")
    assert "changed nothing" not in pair[0].text(f"{asked} --as table")
    assert "The table would have seen the same fight" in pair[0].text(f"{asked} --as table")


@pytest.mark.parametrize("system", CAST_SYSTEMS)
@pytest.mark.parametrize("test", ["test A {own} --vs X:{npc}", "test X {npc} --vs A:{own}"])
def test_an_npcs_skill_in_an_opposed_test_is_the_gms(new_game, system, test):
    own, *skills = (
        ("will", "strength", "agility")
        if system == "event"
        else ("psychology", "bluff", "diplomacy")
    )
    line = test.format(own=own, npc="{{{}|{}}}".format(*skills))
    script = f"character add A --player Anne\ncharacter add X --npc\n{line} --dice 1,1"
    pair = twins(new_game, script, system)
    formats = (f"export --format {format}" for format in ("jsonl", "csv", "md", "html"))
    assert_alike(pair, "log", "stats", *formats)
    assert skills[0] in pair[0].text("log --last 1").lower()
    pair[0]("reveal 3")
    assert skills[0] in pair[0].text("log --last 1 --as table").lower()


GODS = f"""{CAST}
    cult add Lune
    cult join Héros Lune
    providence offer Héros Lune 1d4 --dice {{1|4}}
    {START}
    note {{son frère|sa sœur}} --secret
    karma gamble Héros 1d6 --dice {{1|6}}
    roll {{1d4|1d8}} --by Orque --secret
    fight act Héros attack Orque --dice 15,2
    fight next
    fight act Orque attack Héros --dice 18,5
    fight next
    providence reroll Héros Lune --roller Orque --dice 16
"""


@pytest.mark.parametrize("reveal", ["reveal --fight Gué", "reveal 13"])
def test_a_reveal_publishes_no_hidden_karma_providence_or_note(new_game, reveal):
    pair = twins(new_game, GODS + reveal)
    assert_alike(pair, *READINGS, "export", "replay --what-if 10:Héros=2", "karma review --all")
    assert "hidden" not in pair[0].text("export --format jsonl --as table")


def test_a_revealed_fight_reads_as_the_gms_in_the_replay_and_the_what_if(game):
    _, miss, *_ = ford(game)
    game("fight end")
    lines = ("replay", f"replay --what-if {miss}:Héros=11 --what-if {miss}:Héros.damage=2")

    def figures(line):
        return [
            (frame["text"].partition(", now")[0], [f["hp"] for f in frame["fighters"].values()])
            for frame in game(line)["frames"]
            if "Damage" in frame["text"]
        ]

    before = game("replay --as table")
    revealed = game("reveal --fight")["entry"]
    for line in lines:
        assert [hp for _, hp in figures(f"{line} --as table")] == [hp for _, hp in figures(line)]
        assert "GM's part" not in game.text(f"{line} --as table")
    assert "Orque: HP −2" in game.text(f"{lines[1]} --as Marc")
    assert "GM's part" not in game.text("log --as Marc")
    assert game(f"replay --as table --at {int(revealed) - 1}") == before
    game.refuses("reveal --fight 1", "entry.fight-already-revealed", later=revealed)
    game.refuses("sheet Orque --as Marc", "character.secret-sheet")
    game("undo")
    assert game("replay --as table") == before


def test_a_reveal_stops_at_its_own_fight_and_at_the_moment_that_it_is_made(game):
    ford(game)
    game("reveal --fight")
    blow(game, "Héros", "Orque", "15,1")
    blow(game, "Orque", "Héros", "15,1")
    frames = game("replay --as table")["frames"]
    assert [frame["fighters"]["Orque"]["hp"] for frame in frames] == [5] * 5 + [None] * 4
    game(f"fight end\n{START}")
    blow(game, "Héros", "Orque", "15,1")
    game("reveal --fight 1")
    assert game("replay 1 --as table")["frames"][-1]["fighters"]["Orque"]["hp"] == 4
    assert game("replay 2 --as table")["frames"][-1]["fighters"]["Orque"]["hp"] is None


def test_a_correction_of_a_revealed_fight_is_as_open_as_the_fight(game):
    game(CAST + START)
    slip, _ = blow(game, "Héros", "Orque", "15,1")
    game(f"fight end\nreveal --fight\ncorrect {slip} --dice 15,2 --reason lapsus")
    last = game("replay --as table")["frames"][-1]
    assert "Orque: HP −2" in last["text"]
    assert last["fighters"]["Orque"]["hp"] == 3


def test_a_blow_revealed_by_itself_shows_in_the_replay(game):
    *_, struck = ford(game)
    game(f"reveal {struck}")
    last = game("replay --as table")["frames"][-1]
    assert "GM's part" not in last["text"]
    assert last["fighters"]["Orque"]["hp"] is None


def test_the_entry_that_starts_a_fight_offers_the_gm_to_reveal_it(game):
    started = game(CAST + START)["entry"]
    [offer] = [o for o in Offers(game.campaign).about_entry(started) if o.deed == "reveal --fight"]
    game.campaign.send(offer.command())
    assert game("replay --as table")["frames"][0]["fighters"]["Orque"]["hp"] == 5


def test_a_blow_at_an_npc_gives_the_defence_as_a_floor_whatever_it_wears(new_game):
    pair = twins(
        new_game,
        """
        character add Orsin --player Marc --item axe
        character add Ogre --npc con=30 {--item plate|}
        fight start --side h=Orsin --side ogre=Ogre --order Orsin,Ogre
        fight act Orsin attack Ogre --dice 18,5
        fight next
        """,
    )
    assert_alike(pair, *READINGS)
    for game, mark in zip(pair, ("the plate's 15", "defence 10"), strict=True):
        for line in ("replay", "log"):
            assert "beats the defence (10 or more): success" in game.text(f"{line} --as Marc")
        assert "Orsin. Ogre fights alone." in game.text("replay --as Marc")
        assert f"beats {mark}" in game.text("replay")
        game("reveal --fight")
        assert f"beats {mark}" in game.text("replay --as Marc")
