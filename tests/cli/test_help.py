import pytest

from edad.cli.language.context import Context
from edad.cli.language.dispatch import prepare
from edad.cli.language.examples import examples
from edad.cli.language.help import by_section
from edad.cli.language.registry import all_specs
from edad.cli.language.words import split_words
from edad.ledger.messages import render, typed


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
