"""What follows an action or a test in a short form: its target, its bare keys and its dice."""

import re
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from edad.cli.language.dispatch import LANGUAGE_FLAGS
from edad.cli.language.registry import Spec
from edad.ledger.core import lookup
from edad.ledger.core.names import by_later_word, candidates, normalise, spelled
from edad.ledger.core.parameters import Parameter, labels_of
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.fights import named
from edad.ledger.fights.riders import riders_of
from edad.ledger.refusal import Refusal

T = TypeVar("T")
DICE = re.compile(r"\(*(?:[0-9]*(?:[dD][0-9%fF]|[rR][0-9])|(?i:max|min)\()")
_FACES = re.compile(r"[0-9,]+")
_MOST_WORDS = 8


def is_faces(word: str) -> bool:
    return _FACES.fullmatch(word) is not None


def classify_words(spec: Spec, words: list[str]) -> tuple[list[str], list[str], list[str]]:
    """The plain words, the KEY=VALUE ones, and the options with their values."""
    plain: list[str] = []
    keys: list[str] = []
    options: list[str] = []
    remaining = iter(words)
    for word in remaining:
        if not word.startswith("--"):
            (keys if "=" in word else plain).append(word)
            continue
        options.append(word)
        option = spec.option(word)
        if word in LANGUAGE_FLAGS or (option and not option.is_flag):
            options += islice(remaining, 1)
    return plain, keys, options


def keys_of(state: State, who: str, verb: str) -> list[Parameter]:
    """Those of an action, named or not. If it is unknown, the command will say so."""
    system = load_system(state.system)
    try:
        _, verb, _ = named.spelled_out(system, lookup.one(state, who), verb, {})
        signature = system.fights.signature(system, verb)
    except Refusal:
        return []
    return [*signature.parameters, *riders_of(signature)]


def spelled_out(
    spec: Spec,
    words: list[str],
    parameters: Iterable[Parameter] = (),
    target_of: Callable[[str], str | None] = lambda text: None,
) -> list[str]:
    """`g3 sneak 14 3` as `g3 sneak=yes --dice 14,3`."""
    if "--" in words:
        return words
    plain, keys, options = classify_words(spec, words)
    switches = spelled(labels_of(p for p in parameters if p.kind == "yes-no"))
    aimed, plain = _target(plain, target_of)
    while aimed and plain and not (is_faces(plain[0]) or candidates(plain[0], switches)):
        more, plain = _target(plain, target_of)
        if not more:
            break
        aimed += more
    left = [",".join(aimed)] if aimed else []
    faces: list[str] = []
    while plain:
        length = spelling_length(plain, switches)
        word, plain = " ".join(plain[:length]), plain[length:]
        if is_faces(word):
            faces += filter(None, word.split(","))
        elif len(fits := candidates(word, switches)) == 1:
            keys.append(f"{fits[0][1]}=yes")
        else:
            left.append(word)
    return [*left, *keys, *options, *(["--dice", ",".join(faces)] if faces else [])]


def spelling_length(words: list[str], choices: Iterable[tuple[str, object]]) -> int:
    """How many of the first words spell one name, as `all-out attack` does. At least one."""
    names = {normalise(name) for name, _ in choices}
    lengths = range(min(len(words), _MOST_WORDS), 1, -1)
    return next((n for n in lengths if normalise(" ".join(words[:n])) in names), 1)


def saved_actions(words: list[str], saved: list[tuple[str, T]]) -> tuple[list[T], list[str]]:
    """Those of the named actions that the first words fit, and the words that are left."""
    length = spelling_length(words, saved)
    text = " ".join(words[:length])
    fits = candidates(text, saved) or by_later_word(text, saved)
    return [found for _, found in fits], words[length:]


def _target(
    plain: list[str], target_of: Callable[[str], str | None]
) -> tuple[list[str], list[str]]:
    """The most words that name someone, and the rest. A final number is always a die."""
    most = len(plain) - bool(plain and is_faces(plain[-1]))
    for length in range(min(most, _MOST_WORDS), 0, -1):
        if target := target_of(" ".join(plain[:length]).strip(",")):
            return [target], plain[length:]
    return [], plain
