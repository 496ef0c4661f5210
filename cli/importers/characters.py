"""Character sheets, from a spreadsheet or from TOML, for any system."""

from edad.cli.files.reading import Source
from edad.cli.files.tables import read_table
from edad.cli.importers.columns import Columns
from edad.cli.importers.layout import Hints, Layout
from edad.cli.importers.plan import MOST_LISTED, Listing, Plan, check_size
from edad.cli.importers.sheets import COLUMNS, SheetReader
from edad.cli.importers.toml_sheets import is_toml, toml_tables
from edad.ledger.already_imported import earlier_commands
from edad.ledger.campaign import Campaign
from edad.ledger.core.names import normalise
from edad.ledger.imports.commands import ImportCharacters
from edad.ledger.messages import Message, first_few
from edad.ledger.reading import Reader


def plan_characters(campaign: Campaign, source: Source, name: str, hints: Hints) -> Plan:
    layout, state = Layout("characters", COLUMNS, hints), campaign.state()
    if is_toml(source):
        tables = list(toml_tables(source, layout))
    else:
        tables = [read_table(source, layout.score, hints.sheet)]
    rows = sum(len(table.rows) for table in tables)
    check_size(rows, source.label)
    seen: set[str] = set()
    readers = (SheetReader(Columns(table, layout), state, seen) for table in tables)
    sheets = [sheet for reader in readers for sheet in reader.sheets()]
    # One who was imported and then renamed is still the same character.
    earlier = earlier_commands(Reader(campaign), ImportCharacters)
    taken = {normalise(sheet.name) for command in earlier for sheet in command.sheets}
    taken |= {normalise(character.name) for character in state.everyone()}
    new = tuple(sheet for sheet in sheets if normalise(sheet.name) not in taken)
    warnings = list(dict.fromkeys(warning for table in tables for warning in table.warnings))
    if kept := [sheet.name for sheet in sheets if normalise(sheet.name) in taken]:
        warnings.append(Message("import.sheets-kept", names=first_few(kept, MOST_LISTED)))
    listed = [(s.name, s.player or Message(f"word.{s.role}")) for s in new]
    return Plan(
        ImportCharacters(file=name, sheets=new),
        len(new),
        rows - len(new),
        [Listing.cut(listed)],
        {"characters": [sheet.name for sheet in new]},
        warnings,
    )
