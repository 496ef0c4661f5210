"""The turn in which something was chosen, so that it is not played in a later one."""

from collections.abc import Iterator

from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import TABLE
from edad.ledger.core.command import Command
from edad.ledger.core.names import CharacterId
from edad.ledger.entries.history import Entry
from edad.ledger.fights.commands import Act, Next, PassTurn, StartFight, WaitTurn
from edad.ledger.refusal import Refusal


def turn_of(campaign: Campaign) -> str:
    """The latest entry that moved the fight on. The whole table knows it."""
    return next((entry.id for entry, _ in _moves(campaign)), "")


def check_turn(campaign: Campaign, turn: str, who: CharacterId | None) -> None:
    """Another fighter's move leaves one's turn standing, as several may act at once."""
    for entry, command in _moves(campaign):
        if entry.id == turn:
            return
        if not isinstance(command, Act | PassTurn | WaitTurn) or who is None:
            break
        if [who] == list(entry.header.resolved.get(f"one:{command.who}", ())):
            break
    else:
        if not turn:
            return
    raise Refusal("offer.turn-passed")


def _moves(campaign: Campaign) -> Iterator[tuple[Entry, Command]]:
    for entry in campaign.timeline.history().standing():
        if any(r.audience == TABLE and r.kind.startswith("fight.") for r in entry.records):
            command = entry.header.to_command()
            acts = isinstance(command, Act) and not command.reaction
            if acts or isinstance(command, StartFight | Next | PassTurn | WaitTurn):
                yield entry, command
