"""What the offers of this folder are built from: usual fields, targets, and a rehearsal."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from edad.ledger.core.audience import GM, TABLE, Audience, player, player_name
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.offers import Offer, Target, why_not
from edad.ledger.core.parameters import Parameter, field
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import rolls_in
from edad.ledger.dice.offers import dice_of
from edad.ledger.messages import Message
from edad.ledger.store.snapshots import copy_state

HIT_POINTS = field("expression", "dice", required=True, name=Message("offer.field.hit-points"))
CHANGE = field("amount", "number", required=True, name=Message("offer.field.change"))


def named(characters: Iterable[Character]) -> tuple[tuple[str, object], ...]:
    """As the options of a choice."""
    return tuple((character.id, character.name) for character in characters)


def targets(characters: Iterable[Character]) -> list[Target]:
    return [Target(c.id, c.name, ally=c.role == "pc") for c in characters]


def for_several(offer: Offer, among: Sequence[Target]) -> Offer:
    """The GM ticks those whom it is for, and they are its command's `who`."""
    return offer._replace(aim="several", targets=among, aimed_by="who")


def in_play(state: State) -> list[Character]:
    """The player characters, then the NPCs."""
    return sorted((c for c in state.on_stage() if c.plays), key=lambda c: c.role != "pc")


def audience(state: State, default: Audience) -> Parameter:
    """Who sees it. The offer must arrange its fields with `hiding`."""
    options: list[tuple[str, object]] = [(id, Message(f"offer.seen.{id}")) for id in (TABLE, GM)]
    options += ((player(name), Message("offer.seen.player", name=name)) for name in state.players)
    return field("audience", "choice", options=tuple(options), default=default, required=True)


def hiding(fields: dict[str, Any]) -> dict[str, Any]:
    seen_by = fields.pop("audience")
    return fields | {"secret": seen_by == GM, "to": player_name(seen_by)}


def is_possible(state: State, command: Command) -> bool:
    return why_not(partial(command.decide, Decision.rehearsal(copy_state(state), command))) is None


def rehearsed(spare: State, offer: Offer) -> Offer:
    """With the dice that it rolls, or why it is refused. `spare` is a state that it may change."""
    d = Decision.rehearsal(spare, offer.command())
    refused = why_not(partial(d.command.decide, d))
    dice = [dice_of(d.system.words, roll) for roll in rolls_in(d.events)]
    return offer._replace(dice=dice, why_not=refused)
