"""An import from the other copy, less the rows that were imported here too."""

from collections.abc import Iterable

from edad.ledger.already_imported import already_in, earlier_commands, earlier_rolls
from edad.ledger.core.audience import TABLE, Audience
from edad.ledger.core.command import Command
from edad.ledger.imports.commands import ImportKarma, ImportRolls
from edad.ledger.imports.events import RollImported
from edad.ledger.reading import Reader
from edad.ledger.refusal import Refusal

Rolls = list[tuple[Audience, RollImported]]


def only_new(reader: Reader, command: Command, rolls: Rolls) -> tuple[Command, Rolls]:
    """Any other command comes back as it is."""
    if isinstance(command, ImportKarma):
        earlier = earlier_commands(reader, ImportKarma)
        known = _known(
            {movement.fingerprint: movement.date for movement in command.movements},
            ([movement.fingerprint for movement in c.movements] for c in earlier),
        )
        movements = tuple(m for m in command.movements if m.fingerprint not in known)
        return command.model_copy(update={"movements": movements}), rolls
    if isinstance(command, ImportRolls):
        known = _known({roll.fingerprint: roll.time for _, roll in rolls}, earlier_rolls(reader))
        rolls = [(audience, roll) for audience, roll in rolls if roll.fingerprint not in known]
        public = [roll.by for audience, roll in rolls if audience == TABLE]
        characters = tuple(who for who in command.characters if who in public)
        counts = {"public": len(public), "hidden": len(rolls) - len(public)}
        return command.model_copy(update={**counts, "characters": characters}), rolls
    return command, rolls


def _known(dates: dict[str, str | None], earlier: Iterable[list[str]]) -> set[str]:
    known = already_in(list(dates), {row for row, date in dates.items() if not date}, earlier)
    if len(known) == len(dates):
        raise Refusal("merge.already-imported")
    return known
