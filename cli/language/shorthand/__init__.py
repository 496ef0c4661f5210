"""The short forms of the prompt and the web console: `2d6+3`, `a g3 14 3`, `J2 parry`, `next`."""

from contextlib import suppress

from edad.cli.language.dispatch import HELP_WORDS
from edad.cli.language.registry import first_word, specs_of
from edad.cli.language.shorthand.details import (
    DICE,
    keys_of,
    sorted_words,
    spelled_out,
    spelling_length,
)
from edad.cli.language.shorthand.fights import FightWords
from edad.cli.language.usage import Usage
from edad.ledger.core import lookup
from edad.ledger.core.names import by_later_word, candidates, exact_word, labelled
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.messages import Joined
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
    if DICE.match(first):
        return ["roll", *words]
    return words if state.open_fight or first_word(first) else _saved_roll(words, state) or words


def _saved_roll(words: list[str], state: State) -> list[str] | None:
    """Outside a fight: `Ysolde frost 5`, or `frost 5` if nobody else has that action."""
    able = [c for c in state.on_stage() if c.actions and c.plays]
    if words[1:] and (named := lookup.fitting(words[0], [(c.name, c.id) for c in able])):
        able, words = [state.character(id) for _, id in named], words[1:]
    saved = [(name, (c.name, name)) for c in able for name in c.actions]
    length = spelling_length(words, saved)
    text = " ".join(words[:length])
    fits = [found for _, found in candidates(text, saved) or by_later_word(text, saved)]
    if fits[1:]:
        raise Usage("play.who", names=[Joined(found) for found in fits])
    if not fits:
        return None
    [(who, name)] = fits
    spec = specs_of("fight")["fight act"]
    return [
        "fight",
        "act",
        who,
        name,
        *spelled_out(spec, words[length:], keys_of(state, who, name)),
    ]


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
