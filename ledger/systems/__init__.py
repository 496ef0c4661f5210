"""The rule systems. Each is a folder whose `system` module holds its `SYSTEM`."""

from edad.ledger.core.system import SYSTEMS as SYSTEMS
