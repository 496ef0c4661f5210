"""A player's command, from its permission to what they are told of it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from edad.ledger.core.audience import Audience, sees
from edad.ledger.core.command import Command
from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.entries.ids import audience_of, locate
from edad.ledger.entries.writing import Receipt
from edad.ledger.players.disclosure import foresee, readable_refusal, readable_warnings
from edad.ledger.players.permissions import allowed
from edad.ledger.refusal import Refusal
from edad.ledger.store.stream import Stream


def seen_entry(stream: Stream, viewer: Audience, text: str) -> EntryId:
    """An entry that is hidden from a viewer does not exist for them."""
    id = locate(stream, text)[0]
    if not sees(viewer, audience_of(id)):
        raise Refusal("entry.unknown", entry=text)
    return id


def send_as_player(
    stream: Stream,
    known: State,
    player: Audience,
    command: Command,
    stage: Callable[[Command], Receipt],
) -> Receipt:
    """`known` is the player's state before the command, and `stage` decides it on the GM's."""
    command = allowed(known, player, command, partial(seen_entry, stream, player))
    foresight = partial(foresee, known, player, command)
    try:
        receipt = stage(command)
    except Refusal as refusal:
        if refusal.is_of_storage:
            raise
        # A plain Refusal, with no offer to overrule, which a player cannot do.
        cause = readable_refusal(refusal, player, foresight)
        raise (
            Refusal(cause.key, **cause.values) if cause else Refusal("player.ask-the-gm")
        ) from None
    return replace(receipt, warnings=readable_warnings(receipt.warnings, foresight))
