"""In a fight, who acts and `fight act` may be left out, and names may be cut short."""

from contextlib import suppress
from functools import cached_property, partial

from edad.cli.language.dispatch import HELP_FLAGS, find_command, take_universal
from edad.cli.language.parsing import read_parameters
from edad.cli.language.registry import first_word, first_words, specs_of
from edad.cli.language.shorthand.details import (
    DICE,
    classify_words,
    keys_of,
    saved_actions,
    spelled_out,
    spelling_length,
)
from edad.cli.language.usage import Usage
from edad.ledger.core import lookup
from edad.ledger.core.names import (
    as_typed,
    by_later_word,
    candidates,
    command_labels,
    exact_word,
    labelled,
    nearest,
    nearest_word,
    normalise,
    spelled,
)
from edad.ledger.core.parameters import labels_of
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.projections.fights.frames import Frame, Move, frame_of, moves_of

# What `fight` may be left out of.
FIGHT_WORDS = labelled("play.word", ("next", "show", "pass", "wait", "join", "leave", "end"))
# A word this close to a known one is that word mistyped, even where any word is an action.
_MISTYPED = 0.8


class FightWords:
    def __init__(self, state: State) -> None:
        self.state = state
        system = load_system(state.system)
        self.rules = system.fights
        self.own_verbs = system.words.labels("action", *self.rules.signatures)
        self.spec = specs_of("fight")["fight act"]

    @cached_property
    def frame(self) -> Frame:
        """A command that is typed in full needs none."""
        return frame_of(self.state, partial(moves_of, self.state))

    @cached_property
    def fighters(self) -> list[tuple[str, str]]:
        return [(name, name) for name, f in self.frame.fighters.items() if f.present]

    def expand(self, words: list[str]) -> list[str] | None:
        first, *rest = words
        command = first_word(first)
        if command and not self._is_action(command, words):
            return None
        if word := exact_word(first, FIGHT_WORDS):
            names_actor = word in ("pass", "wait") and not self._names(rest)
            return self._fight_command(
                word, [*(self.frame.may_act[:1] if names_actor else []), *rest]
            )
        length = spelling_length(words, self.fighters)
        name = " ".join(words[:length])
        is_name = any(normalise(name) == normalise(known) for known, _ in self.fighters)
        fits = self.fighters_named(name)
        # Before an action, `syl` is Sylvaë, even if someone has a spell named Sylphe.
        has_verb = self._verb(words[length:], [m for m in self.frame.moves if m.who in fits])
        moves = [m for m in self.frame.moves if not has_verb or self._own_verb(m.verb or "")]
        if not is_name and (found := self._verb(words, moves)):
            return self._by_whoever_can(*found)
        if fits and self._plain(words[length:][:1]):
            return self._by_name(name, fits, words[length:])
        return None if is_name or (DICE.match(first) and not command) else self._other(words)

    def fighters_named(self, text: str) -> list[str]:
        # `d6` is a die, even beside Dragon6.
        fits = candidates if DICE.match(text) else lookup.fitting
        return [name for name, _ in fits(text, self.fighters)]

    def verbs(self, moves: list[Move]) -> dict[str, str]:
        return self.frame.system.words.labels("action", *(m.verb for m in moves if m.verb))

    def _plain(self, words: list[str]) -> list[str]:
        return classify_words(self.spec, words)[0]

    def _names(self, words: list[str]) -> list[str]:
        return [word for word in self._plain(words) if not word.replace(",", "").isdecimal()]

    def _is_action(self, command: str, words: list[str]) -> bool:
        """`heal Mira` is the action where a system has one; `heal Mira 5` is always the command."""
        first, *rest = words
        specs = specs_of(command).values()
        plain, keys, _ = classify_words(self.spec, rest)
        is_french = first.lower() != command
        if (
            command == "fight"
            or not any(spec.writes for spec in specs)
            or set(HELP_FLAGS) & set(rest)
        ):
            return False
        if exact_word(first, self.verbs(self.frame.moves)):
            if is_french:
                return not any(DICE.match(word) or lookup.is_party(word) for word in plain)
            is_whole = plain[1:] or (plain and command == "test")
            return not (is_whole and self._is_someone(plain[0]))
        if self._own_verb(first):
            return (bool(keys) and command != "test") or (is_french and not _parses(command, rest))
        if is_french and self.state.named(first) and self._verb(rest, self.frame.moves):
            return True
        if not (self.rules.any_verb and plain and self.fighters_named(plain[0])):
            return False
        # Where any word is an action, what the command could not take tells the two apart.
        forms = " ".join(str(argument.metavar) for spec in specs for argument in spec.arguments)
        own = labels_of(self.rules.any_verb.parameters)
        has_keys = any(exact_word(key.partition("=")[0], own) for key in keys)
        if command == "roll":
            return is_french and not DICE.match(plain[0])
        if is_french and command in specs_of(command) and not _parses(command, rest):
            return True
        return has_keys and not any(blank in forms for blank in ("=", "TEXT", "REASON"))

    def _is_someone(self, text: str) -> bool:
        with suppress(Refusal):
            lookup.many(self.state, text)
            return True
        return False

    def _verb(self, words: list[str], moves: list[Move]) -> tuple[list[Move], list[str]] | None:
        """The moves that the first words name, and the words with that name as one."""
        labels = self.verbs(moves)
        choices = spelled(labels)
        length = spelling_length(words, choices)
        text = " ".join(words[:length])
        fits = [id for _, id in candidates(text, choices)]
        saved = [(id, id) for id in labels if not self._own_verb(id)]
        if not (fits := fits or [id for _, id in by_later_word(text, saved)]):
            return None
        acting = {move.verb for move in moves if move.command == "act"}
        fits = (
            [id for id in fits if self._own_verb(id) == "attack"][:1]
            or [id for id in fits if id in acting and self._own_verb(id)]
            or [id for id in fits if id in acting]
            or fits
        )
        if fits[1:]:
            shown = as_typed({id: labels[id] for id in fits})
            raise Refusal("input.ambiguous", what=Message("word.action"), text=text, fits=shown)
        verb = text if exact_word(text, labels) else fits[0]
        return [move for move in moves if move.verb == fits[0]], [verb, *words[length:]]

    def _own_verb(self, verb: str) -> str | None:
        """The system's action of that name, if there is one."""
        return exact_word(verb, self.own_verbs)

    def _by_whoever_can(self, moves: list[Move], words: list[str]) -> list[str]:
        """For the one whose turn it is or, failing that, the only one who can do it."""
        own = [move for move in moves if move.command == "act"][:1] or moves
        able = list(dict.fromkeys(move.who or "" for move in own))
        if able[1:]:
            raise Usage("play.who", names=able)
        return self._declared(own[0].command, able[0], words)

    def _by_name(self, name: str, fits: list[str], words: list[str]) -> list[str]:
        moves = [move for move in self.frame.moves if move.who in fits]
        own, words = self._verb(words, moves) or ([], words)
        able = list({move.who or "" for move in own}) if fits[1:] else fits
        who = able[0] if len(able) == 1 else name
        if (word := exact_word(words[0], FIGHT_WORDS)) in ("pass", "wait", "leave"):
            return self._fight_command(word, [who, *words[1:]])
        command = own[0].command if own else "act" if who in self.frame.may_act else "react"
        return self._declared(command, who, words)

    def _other(self, words: list[str]) -> list[str] | None:
        """An action that is not among the usual moves, or a mistake."""
        first, *rest = words
        known = spelled(self.own_verbs)
        known += (
            (n, n) for who in self.frame.may_act[:1] for n in lookup.one(self.state, who).actions
        )
        length = spelling_length(words, known)
        words = [" ".join(words[:length]), *words[length:]]
        if not candidates(words[0], known):
            self._refuse_out_of_turn([first, *rest])
        legal = self.verbs(self.frame.moves) | FIGHT_WORDS
        if self.rules.any_verb:
            aimed = "=" in "".join(rest) or (rest and self._target("", rest[0]))
            mistyped = not first_word(first) and _is_mistyped(first, legal)
            is_action = bool(aimed) and not mistyped
        else:
            is_action = bool(candidates(words[0], known))
        if is_action and self.frame.may_act:
            return self._declared("act", self.frame.may_act[0], words)
        if is_action:
            raise Usage("play.nobody-acts")
        # The legal actions come first, unless a command is plainly meant.
        commands = command_labels(first_words())
        near = nearest_word(first, legal, _MISTYPED)
        if not (near or nearest_word(first, commands, _MISTYPED)):
            near = nearest_word(first, legal) or nearest_word(first, self.own_verbs)
        if near:
            raise Usage("play.unknown-near", text=first, near=near)
        return None

    def _refuse_out_of_turn(self, words: list[str]) -> None:
        """The named action of someone who is not to act: the turn is not where the GM thinks."""
        saved = [
            (action, (action, name))
            for name, _ in self.fighters
            for action in lookup.one(self.state, name).actions
        ]
        fits, _ = saved_actions(words, saved)
        owners = list(dict.fromkeys(name for _, name in fits))
        if owners and self.frame.may_act and self.frame.may_act[0] not in owners:
            who = self.frame.may_act[0]
            raise Usage("play.not-theirs", action=fits[0][0], owners=owners, who=who)

    def _fight_command(self, word: str, rest: list[str]) -> list[str]:
        spec = specs_of("fight")[f"fight {word}"]
        return ["fight", word, *(spelled_out(spec, rest) if spec.dice else rest)]

    def _declared(self, command: str, who: str, words: list[str]) -> list[str]:
        verb, *rest = words
        parameters = keys_of(self.state, who, verb)
        aimed = partial(self._target, who, verb=verb)
        return ["fight", command, who, verb, *spelled_out(self.spec, rest, parameters, aimed)]

    def _target(self, who: str, text: str, verb: str = "") -> str | None:
        """Of several that a beginning fits, the only one that the action is usually aimed at."""
        if not all(map(self.fighters_named, text.split(","))):
            return None
        own = [move for move in self.frame.moves if move.who == who]
        id = exact_word(verb, self.verbs(own))
        usual = {name for move in own if move.verb == id for name in move.targets}
        fits = self.fighters_named(text)
        narrowed = [name for name in fits if name in usual]
        return narrowed[0] if fits[1:] and len(narrowed) == 1 else text


def _parses(command: str, words: list[str]) -> bool:
    with suppress(Usage):
        [spec], rest = find_command(take_universal([command, *words])[0])
        read_parameters(spec, rest)
        return True
    return False


def _is_mistyped(word: str, legal: dict[str, str]) -> bool:
    """Where any word names an action, a slip must not be recorded as one. `lance` is no slip."""
    known = spelled(legal | command_labels(first_words()))
    alike = [command for command in first_words() if command[0] == word[:1].lower()]
    others = [name for name, _ in known if not normalise(name).startswith(normalise(word))]
    return bool(nearest(word, alike) or nearest(word, others, _MISTYPED))
