"""An action that no roll puts into words is told in a sentence."""

import pytest

from edad.ledger.core.system import SYSTEMS, load_system
from edad.ledger.messages.catalogue import all_files
from random_play import cast


@pytest.mark.parametrize(
    ("system", "action", "english", "french"),
    [
        ("edad", "draw with=dagger", "A draws (dagger", "A dégaine (dague"),
        ("event", "move", "A moves", "A se déplace"),
        ("groups", "move velocity=1", "A moves (velocity 1)", "A se déplace (vélocité 1)"),
        ("percentile", "grab", "A is about to grab an object.", "A va attraper un objet."),
        ("percentile", "speak X", "A is about to speak to X.", "A va parler à X."),
    ],
)
def test_it_is_told_and_found_in_both_languages(new_game, system, action, english, french):
    game = cast(new_game, system)
    if system == "edad":
        game("unequip A sword\nequip A dagger stowed")
    game("fight start --side a=A --side b=X --order A,X")
    entry = game(f"fight act A {action}")["entry"]
    for language, told in (("en", english), ("fr", french)):
        [found] = game(f'log --grep "{told}" --lang {language}')["entries"]
        assert found["entry"] == entry and told in found["text"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_sentence_is_for_an_action_of_its_system(system):
    keys = (key for texts in all_files().values() for key in texts)
    verbs = {key.rpartition(".")[2] for key in keys if key.startswith(f"{system}.declares.")}
    assert verbs <= {*load_system(system).fights.signatures}
