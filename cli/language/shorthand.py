"""The short forms of the prompt: `2d6+3`, and in a fight `attack G2`, `J2 parry` or `next`."""

import re

from edad.cli.language.registry import first_word, first_words
from edad.ledger.core.names import (
    abbreviated,
    candidates,
    exact_word,
    labelled,
    nearest,
    normalise,
    spelled,
)
from edad.ledger.core.state.campaign import State
from edad.ledger.messages import spellings
from edad.projections.fights.frames import Frame, Move, frame_of

_DICE = re.compile(r"\(*[0-9]*(?:[dD][0-9%fF]|[rR][0-9])")
_FACES = re.compile(r"[0-9]+(?:,[0-9]+)*")
# What `fight` may be left out of.
FIGHT_WORDS = labelled("play.word", ("next", "show", "pass", "wait", "join", "leave", "end"))


def expand(words: list[str], state: State) -> list[str]:
    """The command in full. Words that are no short form come back as they are."""
    first = words[0]
    frame = frame_of(state) if state.open_fight else None
    is_command = first.lower() in (*first_words(), "help", "aide") or first.startswith("-")
    if frame and (short := _in_fight(words, frame, is_command=is_command)):
        return short
    return ["roll", *words] if not is_command and _DICE.match(first) else words


def _in_fight(words: list[str], frame: Frame, *, is_command: bool) -> list[str] | None:
    first, *rest = words
    if is_command:
        # `heal Mira` is the action where a system has one; `heal Mira 5` is always the command.
        moves = _moves_named(frame, first, exactly=True)
        return _act(frame, moves, first, rest) if moves and len(_plain(rest)) <= 1 else None
    if word := exact_word(first, FIGHT_WORDS):
        names_actor = word in ("pass", "wait") and not _plain(rest)
        return ["fight", word, *(frame.may_act[:1] if names_actor else []), *_with_faces(rest)]
    fighters = [(name, name) for name, fighter in frame.fighters.items() if fighter.present]
    named = _fighters_named(first, fighters)
    is_name = any(normalise(name) == normalise(first) for name, _ in named)
    if not is_name and (moves := _moves_named(frame, first)):
        return _act(frame, moves, first, rest)
    if named and _plain(rest[:1]):
        who, verb = named[0][0] if len(named) == 1 else first, rest[0]
        if (word := exact_word(verb, FIGHT_WORDS)) in ("pass", "wait", "leave"):
            return ["fight", word, who, *rest[1:]]
        own = [move for move in _moves_named(frame, verb) if move.who == who]
        command = own[0].command if own else "act" if who in frame.may_act else "react"
        return ["fight", command, who, verb, *_with_faces(rest[1:])]
    # Where any word names an action, a mistyped command must not be recorded as one.
    aimed = "=" in "".join(rest) or (rest and _fighters_named(rest[0], fighters))
    if (
        frame.may_act
        and aimed
        and not _DICE.match(first)
        and not (first_word(first) or nearest(first, first_words()))
    ):
        return ["fight", "act", frame.may_act[0], first, *_with_faces(rest)]
    return None


def _fighters_named(word: str, fighters: list[tuple[str, str]]) -> list[tuple[str, str]]:
    # `d6` is a die, even beside Dragon6.
    return candidates(word, fighters) or ([] if _DICE.match(word) else abbreviated(word, fighters))


def _moves_named(frame: Frame, verb: str, *, exactly: bool = False) -> list[Move]:
    labels = frame.system.words.labels("action", *(move.verb for move in frame.moves if move.verb))
    fits = (
        [exact_word(verb, labels)]
        if exactly
        else [id for _, id in candidates(verb, spelled(labels))]
    )
    return [move for move in frame.moves if move.verb and move.verb in fits]


def _act(frame: Frame, moves: list[Move], verb: str, rest: list[str]) -> list[str] | None:
    """For the one whose turn it is or, failing that, the only one who can do it."""
    own = [move for move in moves if move.command == "act"] or moves
    who = own[0].who
    if who is None or (own[0].command != "act" and any(move.who != who for move in own)):
        return None
    return ["fight", own[0].command, who, verb, *_with_faces(rest)]


def _plain(words: list[str]) -> list[str]:
    """The words before the first option that are not KEY=VALUE."""
    end = next((i for i, word in enumerate(words) if word.startswith("--")), len(words))
    return [word for word in words[:end] if "=" not in word]


def _with_faces(words: list[str]) -> list[str]:
    """`attack G2 14,5` gives the faces of real dice."""
    if words and _FACES.fullmatch(words[-1]) and not any(w.startswith("--") for w in words):
        return [*words[:-1], "--dice", words[-1]]
    return words


def is_goodbye(words: list[str]) -> bool:
    return len(words) == 1 and normalise(words[0]) in map(normalise, spellings("play.word.quit"))
