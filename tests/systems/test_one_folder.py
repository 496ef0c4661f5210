"""A system is one folder: no code outside names its stats, keys, texts or commands."""

import ast
import re
from pathlib import Path

from edad.ledger.core.syntax import system_commands
from edad.ledger.core.system import SYSTEMS, load_system
from edad.ledger.messages.catalogue import all_files
from edad.ledger.store.types import all_types

ROOT = Path(__file__).parents[2]
LAYERS = ("ledger", "projections", "cli")
RULE_WORDS = ("stat", "key", "action", "resource", "skill", "feat", "item", "condition", "purpose")
# Some system has each as a rule word, and other code uses it in another sense.
HOMONYMS = {
    *("actions", "aimed", "card", "chance", "dc", "dice", "draw", "first", "kind"),
    *("long", "main", "new", "power", "reload", "run", "secret", "skill", "stat"),
}


def texts_of(first_word):
    return [
        key for texts in all_files().values() for key in texts if key.startswith(f"{first_word}.")
    ]


def own_words(id):
    """A system's rule words, text keys, options and stored types, less what all systems share."""
    system = load_system(id)
    words = {*system.stats, *(option.key for option in system.options), *texts_of(id)}
    stored = [name for name in all_types() if name.startswith(f"{id}.")]
    words |= {*stored, *(name.rpartition(".")[0] for name in stored)}
    words |= {key.split(".", 2)[-1] for key in texts_of(id) if key.split(".")[1] in RULE_WORDS}
    return words - {key.split(".", 2)[-1] for key in texts_of("rule")}


def quoted_in(file):
    text = file.read_text("utf-8")
    if file.suffix != ".py":
        return set(re.findall(r"""["']([\w.: -]+)["']""", text))
    return {node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant)}


def test_nothing_outside_the_systems_names_what_is_a_systems_own():
    words = {word for id in SYSTEMS for word in own_words(id)}
    # A form's field for a key is named `key:ID`.
    words = (words - HOMONYMS) | {f"key:{word}" for word in words}
    words |= {syntax.words for syntax in system_commands()}
    assert {"focus", "reactivity", "ranged", "focus reroll", "event.phase.v1"} <= words
    files = [
        file.relative_to(ROOT)
        for layer in LAYERS
        for file in (ROOT / layer).rglob("*")
        if file.suffix in (".py", ".html", ".js") and ROOT / "ledger/systems" not in file.parents
    ]
    assert {str(f): found for f in files if (found := quoted_in(ROOT / f) & words)} == {}
