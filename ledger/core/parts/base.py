"""What the parts of a system have in common: each can reach the others."""

from edad.ledger.core.system import System


class SystemPart:
    def __init__(self, system: System) -> None:
        self.system = system
        self.words = system.words
