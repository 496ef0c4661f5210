"""The short forms of the prompt and the web console: `2d6+3`, `a g3 14 3`, `J2 parry`, `next`."""

from contextlib import suppress

from edad.cli.language.dispatch import HELP_WORDS, find_command
from edad.cli.language.registry import first_word, specs_of
from edad.cli.language.shorthand.details import (
    DICE,
    classify_words,
    is_faces,
    keys_of,
    saved_actions,
    spelled_out,
)
from edad.cli.language.shorthand.fights import FightWords
from edad.cli.language.usage import Usage
from edad.ledger.core import lookup
from edad.ledger.core.names import candidates, command_word, exact_word, labelled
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
    if reroll := _reroll(words, state):
        return reroll
    if state.open_fight and (short := FightWords(state).expand(words)):
        return short
    if first_word(first) == "test":
        return _test(words, state)
    if DICE.match(first):
        return ["roll", *words]
    if first_word(first):
        return _with_dice(words)
    return words if state.open_fight else _saved_roll(words, state) or words


def _reroll(words: list[str], state: State) -> list[str] | None:
    """`Brann reroll 18`, unless that word is an action."""
    at = next((n for n, word in enumerate(words) if n and command_word(word, ["reroll"])), 0)
    if not at or first_word(words[0]):
        return None
    spec, name = specs_of("karma")["karma reroll"], " ".join(words[:at])
    faces, keys, _ = classify_words(spec, words[at + 1 :])
    fits = lookup.fitting(name, [(c.name, c.id) for c in state.on_stage() if c.role != "model"])
    if keys or not fits or not all(map(is_faces, faces)):
        return None
    is_free_verb = state.open_fight and not faces and load_system(state.system).fights.any_verb
    saved = [(action, action) for _, id in fits for action in state.character(id).actions]
    if is_free_verb or candidates(words[at], saved):
        return None
    return ["karma", "reroll", name, *spelled_out(spec, words[at + 1 :])]


def _with_dice(words: list[str]) -> list[str]:
    """`karma reroll Brann 18`: the numbers after a command's last argument are its dice."""
    if "--" in words or not any(map(is_faces, words)):
        return words
    with suppress(Usage):
        [spec], rest = find_command(words)
        if spec.dice and all(argument.nargs == 1 for argument in spec.arguments):
            plain, keys, options = classify_words(spec, rest)
            own, faces = plain[: len(spec.arguments)], plain[len(spec.arguments) :]
            if faces and all(map(is_faces, faces)):
                return [*spec.name.split(), *own, *spelled_out(spec, [*faces, *keys, *options])]
    return words


def _saved_roll(words: list[str], state: State) -> list[str] | None:
    """Outside a fight: `Ysolde frost 5`, or `frost 5` if nobody else has that action."""
    able = [c for c in state.on_stage() if c.actions and c.plays]
    if words[1:] and (named := lookup.fitting(words[0], [(c.name, c.id) for c in able])):
        able, words = [state.character(id) for _, id in named], words[1:]
    saved = [(name, (c.name, name)) for c in able for name in c.actions]
    fits, rest = saved_actions(words, saved)
    if fits[1:]:
        raise Usage("play.who", names=[Joined(found) for found in fits])
    if not fits:
        return None
    [(who, name)] = fits
    spec = specs_of("fight")["fight act"]
    present = [(c.name, c.id) for c in state.on_stage()]

    def target_of(text: str) -> str | None:
        return text if all(lookup.fitting(part, present) for part in text.split(",")) else None

    rest = spelled_out(spec, rest, keys_of(state, who, name), target_of)
    return ["fight", "act", who, name, *rest]


def _test(words: list[str], state: State) -> list[str]:
    """`test Brann perception 14`."""
    spec = specs_of("test")["test"]
    plain, keys, options = classify_words(spec, words[1:])
    if not plain[2:] or "--" in words:
        return words
    who, skill, *rest = plain
    parameters: tuple[Parameter, ...] = ()
    with suppress(Refusal, IndexError):
        parameters = load_system(state.system).trials.parameters(lookup.many(state, who)[0], skill)
    return ["test", who, skill, *spelled_out(spec, [*rest, *keys, *options], parameters)]


def is_goodbye(words: list[str]) -> bool:
    return len(words) == 1 and bool(exact_word(words[0], labelled("play.word", ["quit"])))
