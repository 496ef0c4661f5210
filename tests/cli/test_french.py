"""Every command and option has a French name, which works wherever the English one does."""

import re

import pytest
from tests.support import edad

from edad.cli.language import run
from edad.cli.language.dispatch import HELP_FLAGS, HELP_WORDS, LANGUAGE_FLAGS, find_command
from edad.cli.language.parsing import CAMPAIGN_FLAGS
from edad.cli.language.registry import all_specs, first_words
from edad.ledger.core import names
from edad.ledger.core.names import normalise
from edad.ledger.messages import has, render, spellings, typed
from edad.ledger.messages.catalogue import all_files
from edad.ledger.messages.typed import label_of


def french(form):
    return render(typed(form), "fr")


def unaccented(word):
    return "-".join(normalise(part) if part else "" for part in word.split("-"))


@pytest.mark.parametrize("spec", all_specs(), ids=lambda spec: spec.name)
def test_each_command_and_option_has_a_french_name_that_means_it_alone(spec):
    flags = [flag for flag in spec.options if flag.startswith("--")]
    unnamed = [word for word in (*spec.name.split(), *flags) if not has(label_of(word))]
    assert unnamed == [], "give each a French name in ledger/messages/texts/typed.toml"
    words = french(spec.name).split()
    for spelled in (words, [*map(unaccented, words)], [*map(str.upper, words)]):
        assert find_command(spelled) == ([spec], [])
    for flag in flags:
        for name in spellings(label_of(flag)):
            assert spec.option(name) is spec.option(unaccented(name)) is spec.options[flag]


def test_the_words_of_every_line_are_those_of_the_catalogue():
    for known in (HELP_WORDS, HELP_FLAGS, LANGUAGE_FLAGS, CAMPAIGN_FLAGS[1:]):
        assert set(spellings(label_of(known[0]))) <= set(known)


def test_a_script_the_shell_and_a_program_take_french(tmp_path, game):
    script = "créer Val --système classic\npersonnage ajouter Pia --joueur Léa pv=9\ndegats Pia 4"
    assert edad("exécuter", "-", cwd=tmp_path, stdin=script.encode()).returncode == 0
    done = edad("--langue", "fr", "--campagne", "Val", "annuler", cwd=tmp_path)
    assert "annul" in done.stdout
    assert run(game.campaign, "lancer 1d6 --dés 4 --pour voir").data["total"] == 4


def test_a_word_that_is_an_option_without_its_dashes_stays_text(game):
    game("note secret raison --raison pour")
    assert "secret raison" in game.text("log --as table")


def test_french_help_and_usage_errors_give_french_names(game):
    shown = game.text("aide personnage ajouter --langue fr")
    assert "edad personnage ajouter [NOM]" in shown
    assert not re.search("--player|--npc|character", shown)
    refusal = game.refuses("test A agilité --d 3", "usage.option-near").render("fr")
    assert "--dd" in refusal
    assert "--dc" not in refusal
    assert "annuler" in game.refuses("anuler", "usage.unknown-near").render("fr")
    game("character add A")
    assert "agilité, crochetage" in game.refuses("test A zzz", "input.unknown").render("fr")


def english_citations():
    """What a French text must not hold. A word that is French too counts only within quotes."""
    known = {spec.name for spec in all_specs()} | {*first_words(), "help"}
    known = sorted((name for name in known if french(name) != name), key=len, reverse=True)
    also_french = {"condition", "correct", "export", "focus", "import", "session"}
    plain = "|".join(name for name in known if name not in also_french)
    cited = "|".join(known)
    return re.compile(
        rf"(?<![\w{{.-])(?:--[a-z-]+|{plain}|(?:(?<=« )|(?<=edad ))(?:{cited}))(?![\w}}=-]|:\w)"
    )


def test_french_texts_cite_commands_and_options_by_their_french_names():
    citation = english_citations()
    found = {
        key: wrong
        for file in all_files().values()
        for key, texts in file.items()
        if (wrong := {c: french(c) for c in citation.findall(texts["fr"]) if french(c) != c})
    }
    assert found == {}


def test_a_command_in_english_reads_no_french_name(game, monkeypatch):
    asked = []
    monkeypatch.setattr(names, "spellings", lambda key: asked.append(key) or spellings(key))
    game("character add A --player Léa\nkarma adjust A 1 oubli --secret\nroll 1d6 --dice 4")
    assert not [key for key in asked if key.startswith("typed.")]
    game("annuler")
    assert "typed.word.undo" in asked


def test_an_evening_reads_as_french(game):
    game("character add Maëlle --player Inès --item dagger\ncharacter add Brann --player Hugo")
    for line, told in {
        "séance commencer --absent Inès": "Absence : Maëlle.",
        "situation": "Absence : Maëlle",
        "lancer 1d20": "Le MJ lance :",
        "journal --genre jet": "Le MJ lance :",
        "déséquiper Maëlle dague": "Maëlle n'a plus dans son équipement : dague.",
        "séance terminer\nsituation": "terminée)",
    }.items():
        assert told in [game.text(f"{each} --langue fr") for each in line.split("\n")][-1]
