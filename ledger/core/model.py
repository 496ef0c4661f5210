"""Forwards to the modules that replace it."""

from edad.ledger.core.command import Command
from edad.ledger.core.event import Event, TableEvent
from edad.ledger.core.frozen import Frozen, kind_of
from edad.ledger.core.names import CharacterId, EntryId

__all__ = ["CharacterId", "Command", "EntryId", "Event", "Frozen", "TableEvent", "kind_of"]
