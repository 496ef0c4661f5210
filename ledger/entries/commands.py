"""The commands about entries. Each adds to the record, and takes nothing out of it."""

from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.entries.correct import Correct, CorrectAndCarry
from edad.ledger.entries.reveal import Reveal, RevealFight
from edad.ledger.entries.undo import Undo

# Programs import them all from here, as the Python API promises.
__all__ = ["Correct", "CorrectAndCarry", "LeaveOut", "Reveal", "RevealFight", "Undo"]


class LeaveOut(Command):
    """Stands in for an entry that a merge left out, so that the next merge does not offer it."""

    stored_as = "entry.leave-out.v1"
    undoable = False
    decided_again = False

    def decide(self, d: Decision) -> None:
        pass
