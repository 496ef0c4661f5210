"""The examples of help. They are written once, in English words, and read in either language."""

import re

from edad.cli.language.registry import Spec
from edad.ledger.core.system import SYSTEMS, load_system
from edad.ledger.messages import Joined, Message, has
from edad.ledger.messages.catalogue import texts
from edad.ledger.messages.typed import Argument, label_of, typed

# A quoted text or a file's name is left whole.
_PART = re.compile(
    r'"[^"]*"|\S+\.[a-z]{2,5}\b|(?<![\w-])(?P<id>(?:--)?[a-z][a-z-]*(?:\.[a-z-]+)?)(?![\w\'])'
)
_KINDS = ("action", "skill", "item", "feat", "condition", "stat", "key", "value", "purpose")


def examples(spec: Spec) -> list[Joined]:
    found: str | list[str] = texts(spec.help_key)["example"]
    return [_example(spec, line) for line in ([found] if isinstance(found, str) else found)]


def _example(spec: Spec, line: str) -> Joined:
    parts: list[object] = ["edad ", typed(spec.name)]
    rest, at = line.removeprefix(spec.name), 0
    for found in _PART.finditer(rest):
        if id := found["id"]:
            parts += [rest[at : found.start()], _word(spec, id, rest[found.end() :])]
            at = found.end()
    return Joined([*parts, rest[at:]], "")


def _word(spec: Spec, id: str, after: str) -> Message | str:
    """Rule words are those of the system that a campaign has unless told."""
    words = load_system(SYSTEMS[0]).words
    form = " ".join(str(param.metavar) for param in spec.parser.params)
    labels = [label_of(id)] if id.startswith("--") or id in re.findall("[a-z-]+", form) else []
    labels += [f"word.{id}"] if id in ("party", "last") else []
    labels += ["memory.next"] if (spec.name, id) == ("note", "next") else []
    labels += [words.label("key", id)] if after.startswith("=") else []
    labels += [f"typed.setting.{id}", f"option.value.{id}"] if spec.name == "option" else []
    labels += (words.label(kind, id) for kind in _KINDS)
    return next((Argument(label, id) for label in labels if has(label)), id)
