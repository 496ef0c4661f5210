import re

import pytest

from edad.cli.language.context import Context
from edad.cli.language.dispatch import prepare
from edad.cli.language.examples import examples
from edad.cli.language.help import by_section
from edad.cli.language.registry import all_specs
from edad.cli.language.words import split_words
from edad.ledger.core.system import SYSTEMS, load_system
from edad.ledger.messages import LANGUAGES, has, render, typed
from edad.ledger.refusal import Refusal


@pytest.mark.parametrize("spec", all_specs(), ids=lambda spec: spec.name)
def test_each_command_has_help_in_both_languages_and_examples_that_parse(game, spec):
    for language in ("en", "fr"):
        shown = game.text(f"{spec.name} --help --lang {language}")
        for example in (render(example, language) for example in examples(spec)):
            assert example in shown
            assert example.startswith(f"edad {render(typed(spec.name), language)}")
            prepare(Context(language), split_words(example))
    assert shown != game.text(f"{spec.name} --help")


def test_the_overview_lists_every_command(game):
    listed = {spec.name for specs in by_section().values() for spec in specs}
    assert listed == {spec.name for spec in all_specs()}
    assert all(name in game.text("help") for name in listed)


def test_an_action_has_help_under_its_name_in_either_language(game):
    assert "[QUI] dégainer [OBJET]" in game.text("aide degainer --lang fr")
    shown = game.text("attaq --help")
    assert "[WHO] attack TARGET [KEY=VALUE…]" in shown and "sneak=yes" in shown
    assert "Dice: the d20, then the damage." in shown
    assert "KEY" not in game.text("help rage")


def test_help_for_an_unknown_word_names_the_actions(game):
    refusal = game.refuses("help intercept", "usage.unknown")
    assert "attaque, parade, esquive" in refusal.render("fr")


@pytest.mark.parametrize("system", [*map(load_system, SYSTEMS)], ids=SYSTEMS)
def test_each_action_is_explained(system):
    if system.fights.any_verb:
        assert has(system.fights.hint)
    else:
        assert all(has(system.words.label("about", verb)) for verb in system.fights.signatures)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("system", "verb"), [("edad", "cast"), ("event", "attack")])
def test_each_choice_in_the_help_of_an_action_is_understood(new_game, system, verb, language):
    game = new_game(system)
    game("character add A\ncharacter add B --npc\nfight start --side a=A --side b=B --order A,B")
    shown = game.text(f"help {verb} --lang {language}")
    choices = re.findall(r"(?m)^  (\S+)=(.+ \| .+)$", shown)
    assert choices
    for key, values in choices:
        for value in values.split(" | "):
            try:
                game(f'fight act A {verb} B "{key}={value}"\nundo')
            except Refusal as refusal:
                assert not refusal.message.key.startswith(("input.", "usage.")), refusal
