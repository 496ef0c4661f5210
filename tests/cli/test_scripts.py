import codecs
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edad.cli.language.registry import all_specs
from edad.cli.language.script import run_script
from edad.cli.language.words import split_words
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from support import scratch_game

CLEAN = """# La séance
character add "Éloïse la Rousse" --player Zoé
karma adjust elo -3 "l'œil du cyclope"

note l'orque s'enfuit
"""
TYPESET = (
    CLEAN.replace('"Éloïse la Rousse"', "«\u00a0Éloïse la Rousse\u00a0»")
    .replace('"l\'œil du cyclope"', "“l’œil du cyclope”")
    .replace("--player ", "–player\u00a0")
    .replace("-3", "–3")
)


def told(game):
    return [entry["text"] for entry in game("log")["entries"]]


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16"),
        TYPESET.encode(),
        TYPESET.replace("\n", "\r\n").encode("cp1252"),
    ],
    ids=["bom-crlf", "windows-1252", "utf-16", "typeset", "typeset-windows"],
)
def test_a_script_as_people_save_it_runs_like_a_clean_one(new_game, tmp_path, saved):
    clean, other = new_game(), new_game()
    clean(CLEAN)
    (tmp_path / "séance.txt").write_bytes(saved)
    other("run séance.txt")
    assert told(other) == told(clean)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("karma bonus Brenn bravo", Message("input.unknown-near", near="Brann")),
        ("karma bonsu Brann bravo", Message("usage.unknown-near", near="karma bonus")),
        ('note "sans fin', "usage.open-quote"),
        ("export -o fuite.md", "usage.no-files-here"),
        ("run autre.txt", "usage.shell-only"),
        ("init Autre", "story.already-founded"),
    ],
)
def test_a_fault_on_line_40_is_placed_and_nothing_is_recorded(game, tmp_path, fault, cause):
    (tmp_path / "s.txt").write_text("character add Brann\n" + "roll 1d6\n" * 38 + fault, "utf-8")
    place = game.refuses("run s.txt", cause).lines()[0]
    assert place == Message("usage.place", file="s.txt", number=40, line=fault)
    assert game("character list")["characters"] == {}


def test_a_script_can_read_and_correct_what_it_has_not_yet_stored(game, tmp_path):
    script = "character add Brann\nkarma bonus Brann un\nundo\nkarma bonus Brann deux\n"
    (tmp_path / "s.txt").write_text(script + "karma statement Brann")
    assert "Brann's karma: 61" in game.text("run s.txt --dry-run")
    assert game("status")["entries"] == 1
    assert game("run s.txt")["entries"] == ["2", "3", "4", "5"]
    assert game("audit")["ok"]


def test_a_seed_gives_the_same_dice_again(new_game, tmp_path):
    (tmp_path / "s.txt").write_text("roll 20d100")
    rolls = [
        new_game(seed=n)(f"run s.txt --seed {seed}")["rolls"] for n, seed in enumerate((7, 7, 8))
    ]
    assert rolls[0] == rolls[1] != rolls[2]


def test_a_script_past_the_limit_is_refused_before_it_runs(game, tmp_path):
    (tmp_path / "s.txt").write_text("day\n" * 50_001)
    game.refuses("run s.txt", "usage.script-too-long", most=50000)


def test_quotes_group_words_and_guillemets_inside_them_are_text():
    assert split_words('note "il dit « non »" name="a b" # c') == [
        *("note", "il dit « non »", "name=a b", "#", "c")
    ]


WORDS = [
    "A",
    "X",
    "party",
    "1",
    "-1",
    "0",
    "2a",
    "1d6",
    "axe",
    "attack",
    "a=A",
    "b=X",
    "=",
    "str=3",
]
WORDS += [
    "é",
    '""',
    '"',
    "--",
    "-",
    ",",
    ":",
    "last",
    "skill",
    "add",
    "9" * 30,
    "²",
    "{x}",
    "@",
    "\\",
]


@st.composite
def lines(draw):
    spec = draw(st.sampled_from([spec for spec in all_specs() if not spec.shell_only]))
    word = st.sampled_from(WORDS)
    option = st.sampled_from([*spec.options, "--json"]).flatmap(lambda o: word.map(f"{o} ".__add__))
    return " ".join(
        [spec.name, *draw(st.lists(word, max_size=4)), *draw(st.lists(option, max_size=2))]
    )


@settings(max_examples=30)
@given(st.lists(lines() | st.text(max_size=20), min_size=40, max_size=40))
def test_any_line_is_run_or_refused_and_the_campaign_stays_sound(script):
    with scratch_game() as game:
        game("character add A --player P --item axe\ncharacter add X --npc\nadventure start Q")
        game("session start\ntest A axe --dc 9\nfight start --side a=A --side b=X")
        for line in script:
            with suppress(Refusal):
                run_script(game.context, line, "s.txt").to_json("fr")
        assert game("audit")["ok"]
