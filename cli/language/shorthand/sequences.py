"""Several short forms on a line, and the full stop that moves a fight on."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import cast

from edad.cli.language.call import Call
from edad.cli.language.context import Context
from edad.cli.language.dispatch import take_universal
from edad.cli.language.output import Output, Styled, layout
from edad.cli.language.registry import first_word
from edad.cli.language.shorthand import expand
from edad.cli.language.shorthand.fights import FightWords
from edad.cli.language.shorthand.slips import prepare_form, yet_to_play
from edad.cli.language.shorthand.undoing import request_of
from edad.cli.language.usage import Usage
from edad.cli.language.words import split_words, unquoted
from edad.ledger.core.audience import GM
from edad.ledger.core.names import command_word, exact_word, labelled, normalise
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.messages import Joined, Message
from edad.ledger.refusal import Refusal

Form = list[str]
NEXT: Form = ["fight", "next"]
_MOST_FORMS = 50
# A semicolon that is not between two faces, as in `--dice 14;5`.
_SEMICOLON = re.compile(r"(?<![0-9]);|;(?![0-9]+(?![0-9dD]))")
_FULL_STOP = re.compile(r"(?<!\.)\.(?=\s*$|\s+--)")
_FREE_TEXT = ("--reason", "--force", "--for")


def forms_of(line: str, state: State) -> list[Form]:
    """A line that does not begin with a short form is one command, whatever signs it holds."""
    words = split_words(line)
    if not words or (";" not in line and "." not in line):
        return [words]
    bare = unquoted(line)
    cuts = [-1, *(found.start() for found in _SEMICOLON.finditer(bare)), len(line)]
    parts = [line[start + 1 : end] for start, end in pairwise(cuts)]
    forms = [form for part in parts for form in _with_stop(part, state) if form]
    if not forms or not (forms[0] is NEXT or expand(forms[0], state) != forms[0]):
        return [words]
    if len(forms) > _MOST_FORMS:
        raise Usage("usage.too-many-forms", most=_MOST_FORMS)
    return forms


def _with_stop(part: str, state: State) -> list[Form]:
    stop = _FULL_STOP.search(unquoted(part))
    if not stop or _owns_its_stop(split_words(part[: stop.end()]), state):
        return [split_words(part)]
    form = split_words(part[: stop.start()] + part[stop.end() :])
    return [form, NEXT] if state.open_fight else [form]


def _owns_its_stop(words: list[str], state: State) -> bool:
    """A free text may end with one, and so may a name."""
    key, equals, _ = words[-1].partition("=") if words else ("", "", "")
    flag = key if equals else "".join(words[-2:-1])
    return bool(
        command_word(flag, _FREE_TEXT)
        or (equals and exact_word(key, labelled("rule.key", ["text"])))
        or (
            not equals
            and normalise(key) in (normalise(c.name).split()[-1] for c in state.on_stage())
        )
    )


def prepare_forms(context: Context, forms: list[Form]) -> Call:
    """A call that records them all, or none. Each is read on what the one before it left."""
    _, flags, language = take_universal([word for form in forms for word in form])

    def play(call: Call) -> Output:
        waiting = list(forms)
        outputs: list[Output] = []
        line = call.request or os.urandom(12).hex()
        while waiting:
            state = context.campaign.state(context.sender)
            if waiting[0] is NEXT and _has_moved_on(context, alone=not outputs):
                waiting.pop(0)
                continue
            form = waiting.pop(_first_in_turn(waiting, state))
            own = replace(context, confined=True, hints=context.hints and not waiting)
            step = prepare_form(own, form, state)
            step.request = request_of(line, len(outputs))
            head = context.campaign.stream.head
            output = step.run()
            # Laid out now, as the next form moves the state on.
            output.lines = [Styled(*line) for line in layout(output.lines, call.language)]
            output.data = output.to_data()
            outputs.append(output)
            # An undo that is sent again must not go on to the line before.
            if context.campaign.stream.head == head and first_word(form[0]) == "undo":
                break
            # A player could have the rest refused unless the dice were good, and try again.
            if context.sender != GM and waiting and output.to_data().get("rolls"):
                raise Refusal("play.roll-ends-line")
        return _as_one(outputs)

    def handle(call: Call) -> Output:
        try:
            return context.campaign.batch(lambda: play(call))
        except Refusal as refusal:
            if forms[1:]:
                refusal.place = refusal.place or Message("usage.line-dropped")
            raise

    return Call(context, handle, language or context.language, json="--json" in flags)


def _has_moved_on(context: Context, *, alone: bool) -> bool:
    """A full stop never skips a fighter, as it would after a pass that has ended the turn."""
    campaign = context.campaign
    names = yet_to_play(campaign) if context.sender == GM else []
    if names and alone:
        raise Refusal("play.yet-to-play", names=names, count=len(names))
    return bool(names) or not (alone or campaign.state().open_fight)


def _first_in_turn(forms: list[Form], state: State) -> int:
    """Which form comes next, where the rules want declarations in the order of the fight."""
    fight = state.open_fight
    if not (forms[1:] and fight and load_system(state.system).fights.reacts_in_order):
        return 0
    places = {state.character(who).name: place for place, who in enumerate(fight.order)}

    short = FightWords(state)

    def place(form: Form) -> int | None:
        with suppress(Refusal):
            match short.expand(form):
                case ["fight", "act" | "react", who, *_]:
                    return places.get(who)
        return None

    declared = [p or 0 for p in takewhile(lambda p: p is not None, map(place, forms))]
    return declared.index(min(declared)) if declared else 0


def _as_one(outputs: list[Output]) -> Output:
    """The data are the latest of each key, with all the entries, rolls, warnings and texts."""
    parts = [output.to_data() for output in outputs]
    recorded = [part for part, output in zip(parts, outputs, strict=True) if output.recorded]
    warnings = [warning for output in outputs for warning in output.warnings]
    data = {key: value for part in parts for key, value in part.items()}
    if recorded:
        data["entries"] = [part["entry"] for part in recorded]
        data["rolls"] = [roll for part in recorded for roll in cast(list[object], part["rolls"])]
        data["text"] = Joined((part.get("text") for part in recorded), "\n")
        data["warnings"] = warnings
    lines = [line for output in outputs for line in output.lines]
    return Output(data, lines, warnings, max(output.status for output in outputs))
