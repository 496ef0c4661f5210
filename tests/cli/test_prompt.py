import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pexpect
import pytest

from edad.cli.language.shorthand import expand
from edad.cli.language.words import split_begun, split_words
from edad.cli.terminal.completion import completions


@pytest.fixture
def fight(game):
    game("""
        character add Brann --player Hugo --item axe
        character add "Dame Éloïse"
        character add Gobelin --npc --count 2 con=30 --item dagger
        session start Pont
        fight start --side a=party --side b=Gobelin --order Brann,Gobelin,dame
    """)
    return game


def expanded(game, line):
    return " ".join(expand(split_words(line), game.campaign.state()))


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("2d6+3", "roll 2d6+3"),
        ("max(1d8,1d6)", "roll max(1d8,1d6)"),
        ("d20 --secret", "roll d20 --secret"),
        ("attack Gobelin2", "fight act Brann attack Gobelin2"),
        ("attaque gobelin2 14,5", "fight act Brann attaque gobelin2 --dice 14,5"),
        ("bra attack Gobelin1", "fight act Brann attack Gobelin1"),
        ("Gobelin1 parry 12", "fight react Gobelin1 parry --dice 12"),
        ("g1 parry", "fight react Gobelin1 parry"),
        ("d2 + 1", "roll d2 + 1"),
        ("fin", "fight end"),
        ("pass", "fight pass Brann"),
        ("suite 5", "fight next --dice 5"),
        ("heal Brann 5", "heal Brann 5"),
        ("shet Brann", "shet Brann"),
    ],
)
def test_a_short_form_stands_for_its_command(fight, short, full):
    assert expanded(fight, short) == full


def test_a_reaction_needs_no_name_when_only_one_can_make_it(fight):
    fight("fight act Brann attack Gobelin1")
    assert expanded(fight, "parry") == "fight react Gobelin1 parry"


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("kar", ["karma"]),
        ("karma rer", ["reroll"]),
        ("sheet da", ["Dame Éloïse"]),
        ('sheet "Dame E', ["Dame Éloïse"]),
        ("test Brann perc", ["perception"]),
        ("test Brann axe --vs Gobelin1:ag", ["Gobelin1:agility"]),
        ("buy Brann feat gamb", ["gambler"]),
        ("note x --se", ["--session", "--secret"]),
        ("log --as H", ["Hugo"]),
        ("att", ["attack"]),
        ("attack Gob", ["Gobelin1", "Gobelin2"]),
        ("Brann pa", []),
        ("fight act ", ["Brann"]),
    ],
)
def test_completion_offers_what_fits_there_and_then(fight, line, offered):
    before, begun, _ = split_begun(line)
    assert completions(fight.context, before, begun, short=True) == offered


def test_bash_completes_a_name_with_a_space(fight):
    script = (
        f'edad() {{ "{sys.executable}" -m edad.cli "$@"; }}\n{fight("completion bash")["script"]}'
    )
    script += '\nCOMP_LINE="edad sheet Da"; COMP_POINT=13; _edad; echo "${COMPREPLY[@]}"'
    env = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, env=env)
    assert done.stdout == "Dame\\ Éloïse\n"


@contextmanager
def terminal(game, *words, language="en", size=(40, 160)):
    env = os.environ | {"EDAD_LANG": language, "TERM": "xterm", "XDG_CONFIG_HOME": "config"}
    for name in ("EDAD_CAMPAIGN", "NO_COLOR"):
        env.pop(name, None)
    arguments = ["-m", "edad.cli", "-c", game.location, *words]
    child = pexpect.spawn(sys.executable, arguments, env=env, encoding="utf-8", dimensions=size)
    child.timeout = 30
    try:
        yield child
        child.expect(pexpect.EOF)
    finally:
        child.close()
    assert child.exitstatus == 0


def ready(child):
    """Answers the prompt's question about the cursor, as a terminal would."""
    child.expect_exact("\x1b[6n")
    child.send("\x1b[1;1R")


def test_a_fight_is_played_at_the_prompt_through_a_real_terminal(fight, tmp_path):
    fight("option dice.missing ask")
    with terminal(fight, "play") as child:
        ready(child)
        child.expect_exact("To act: Brann")
        child.send("attack Personne\r")
        child.expect_exact("Unknown character")
        ready(child)
        child.send("attac\t")
        child.expect_exact("k")
        child.send(" Gobelin1 15\r")
        ready(child)
        child.expect_exact("May react: Gobelin1")
        child.send("\r")
        child.expect_exact("Brann's d6 (damage)")
        child.sendline("9")
        child.expect_exact("cannot show 9")
        child.sendline("4")
        child.expect_exact("now 26")
        ready(child)
        child.expect_exact("To act: Gobelin1")
        child.send("2d6 --dice 1,2\r")
        child.expect_exact("= 3")
        ready(child)
        child.send("\x1b[A")
        child.expect_exact("1,2")
        child.send("\r")
        child.expect_exact("= 3")
        ready(child)
        child.send("quit\r")
    assert len(fight("log --grep 2d6")["entries"]) == 2


def test_a_replay_goes_forward_and_back_by_key(fight):
    fight("fight act Brann attack Gobelin1 --dice 15,4\nfight next")
    with terminal(fight, "replay", "--step") as child:
        child.delaybeforesend = 0.3
        for step, key in ((1, " "), (2, "\x1b[C"), (3, "\x1b[D"), (2, "q")):
            child.expect_exact(f"Step {step} of 3")
            child.send(key)


# Each turn's keys. The sixth adds a reroll, and the seventh a parry.
NINE = [
    ["som g2."],
    ["passe."],
    ["a g2 3 4."],
    ["a j2 15 2."],
    ["a j2 10 3."],
    ["a g1 2 5.", "karma relancer j2 --dés 14"],
    ["a g5 12 4; g5 parade 1."],
    ["givre g5 3", ""],
]


def test_the_fight_of_nine_is_played_in_french_within_twenty_keys_a_turn(game):
    game("""
        personnage ajouter J1 dex=12 épée=5 --objet épée
        personnage modifier J1 --don maniement:épée --don "Arme rapide (épée)"
        personnage ajouter J2 for=14 dex=12 con=16 masse=5 --objet masse --objet mailles
        personnage modifier J2 --don maniement:masse --don "Arme rapide (masse)"
        personnage ajouter J3 int=19
        personnage ajouter J4 int=16
        personnage ajouter G --pnj --nombre 5 for=12 con=6 int=7 dague=2 --objet dague --objet cuir
        personnage modifier G2 int=6
        personnage modifier G4 int=9
        action ajouter J3 Sommeil sort coût=complexe état=endormi
        action ajouter J4 "Rayon de givre" sort coût=simple dégâts=1d3
        combat commencer --camp joueurs=groupe --camp gobelins=G --ordre J3,G2,J1,G3,G4,J2,G1,J4,G5
    """)
    lines = [line for turn in NINE for line in turn]
    with terminal(game, "jouer", language="fr", size=(24, 80)) as child:
        ready(child)
        for line in lines:
            child.send(f"{line}\r")
            ready(child)
            # A refusal is in red, and an entry begins with its number.
            assert "\x1b[31m" not in child.before, child.before
            assert re.search(r"\[[0-9]+\] ", child.before), child.before
        child.expect_exact("Doit jouer")
        child.send("quitter\r")
    assert sum(len(line) + 1 for line in lines) <= 20 * len(NINE)
    fight = game("combat voir")
    assert fight["round"] == len(NINE) + 1
    assert [name for name, fighter in fight["fighters"].items() if fighter["down"]] == ["G1", "G5"]
    assert (fight["fighters"]["J2"]["hp"], game("fiche J2")["karma"]) == (12, 59)
    assert "G5 pare" in game.text("journal --langue fr")
    assert game("audit")["ok"]


def test_the_history_keeps_no_webhook(game):
    game.reopen()
    with terminal(game, "play") as child:
        for line, answer in (
            ("note kept", "[2]"),
            ("export --post 127.0.0.1/api/webhooks/1/t0ken", "not a webhook"),
            ("\x1b[A", "[3] kept"),
        ):
            ready(child)
            child.send(f"{line}\r")
            child.expect_exact(answer)
        ready(child)
        child.sendeof()
    [history] = Path("config").rglob("history-*")
    assert "kept" in history.read_text() and "t0ken" not in history.read_text()
