"""A line that is typed at the prompt, at the web console or to a program, and its reply."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from edad.cli.language.call import Call
from edad.cli.language.context import Context
from edad.cli.language.dispatch import check_language
from edad.cli.language.output import Output, Style, layout
from edad.cli.language.shorthand import expand
from edad.cli.language.shorthand.sequences import NEXT, forms_of, prepare_forms
from edad.cli.language.shorthand.slips import prepare_form
from edad.cli.language.shorthand.undoing import is_bare_undo, last_line
from edad.cli.language.usage import Usage
from edad.cli.language.words import split_words
from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM
from edad.ledger.core.lookup import sender_of
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal


@dataclass(frozen=True)
class Reply:
    """`data` is the object that `--json` prints. `ok` is false when a check has failed."""

    data: dict[str, Any]
    text: str
    ok: bool


def prepare_typed(context: Context, line: str) -> Call:
    """As `prepare`, with the short forms. They are read on what the sender knows."""
    context.campaign.refresh()
    state = context.campaign.state(context.sender)
    first, *others = forms = forms_of(line, state)
    if others or first is NEXT:
        return prepare_forms(context, forms)
    if context.sender == GM and is_bare_undo(first) and expand(first, state) == first:
        entries = last_line(context.campaign)
        if entries[1:]:
            return prepare_forms(context, [[first[0], entry, *first[1:]] for entry in entries])
    return prepare_form(context, first, state)


def reply_lines(call: Call, output: Output) -> Iterator[tuple[str, Style]]:
    if call.json:
        return iter([(output.to_json(call.language), "plain")])
    return layout(output.lines, call.language)


def warning_lines(call: Call, output: Output) -> Iterator[str]:
    warnings = (Message("usage.warning", text=warning) for warning in output.warnings)
    return (text for text, _ in layout(warnings, call.language))


def run_for(campaign: Campaign, line: str, sender: str, language: str) -> Reply:
    """`edad.cli.language.run`."""
    language = check_language(language)
    if not split_words(line):
        raise Usage("usage.empty-line")
    try:
        campaign.refresh()
        context = Context(language, campaign.database.label, confined=True, opened=campaign)
        context.by_program = True
        context.sender = sender_of(campaign.state(), sender)
        call = prepare_typed(context, line)
        output = call.run()
        said = [*(text for text, _ in reply_lines(call, output)), *warning_lines(call, output)]
        return Reply(json.loads(output.to_json(call.language)), "\n".join(said), not output.status)
    except Refusal as refusal:
        if refusal.is_of_storage and sender != GM:
            raise Refusal("player.not-stored") from None
        raise
