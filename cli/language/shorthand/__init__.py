"""The short forms of the prompt and the web console: `2d6+3`, `a g3 14 3`, `J2 parry`, `next`."""

from contextlib import suppress

from edad.cli.language.dispatch import HELP_WORDS
from edad.cli.language.registry import first_word, specs_of
from edad.cli.language.shorthand.details import DICE, sorted_words, spelled_out
from edad.cli.language.shorthand.fights import FightWords
from edad.ledger.core import lookup
from edad.ledger.core.names import exact_word, labelled
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.refusal import Refusal


def expand(words: list[str], state: State) -> list[str]:
    """The command in full. Words that are no short form come back as they are."""
    first = words[0]
    if first.lower() in HELP_WORDS or first.startswith("-"):
        return words
    if state.open_fight and (short := FightWords(state).expand(words)):
        return short
    if first_word(first) == "test":
        return _test(words, state)
    return ["roll", *words] if DICE.match(first) else words


def _test(words: list[str], state: State) -> list[str]:
    """`test Brann perception 14`."""
    spec = specs_of("test")["test"]
    plain, keys, options = sorted_words(spec, words[1:])
    if not plain[2:] or "--" in words:
        return words
    who, skill, *rest = plain
    parameters: tuple[Parameter, ...] = ()
    with suppress(Refusal, IndexError):
        parameters = load_system(state.system).trials.parameters(lookup.many(state, who)[0], skill)
    return ["test", who, skill, *spelled_out(spec, [*rest, *keys, *options], parameters)]


def is_goodbye(words: list[str]) -> bool:
    return len(words) == 1 and bool(exact_word(words[0], labelled("play.word", ["quit"])))
