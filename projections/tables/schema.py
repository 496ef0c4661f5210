from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

from edad.projections.tables.sums import SUMS

# Raise it with any change to a table or to its rows: the tables are then made again.
TABLES_VERSION = 14
metadata = MetaData()

checkpoint = Table(
    "read_checkpoint",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("version", Text),
    Column("position", BigInteger),
    Column("chain", Text),
)
# For each table below, the checksums of all its rows.
checksums = Table(
    "read_checksums",
    metadata,
    Column("name", Text, primary_key=True),
    Column("sums", Text),
)


def _of_event(name: str, *columns: Column[Any]) -> Table:
    """`place` is the entry in whose place the event folds, from position `start` to `stop`."""
    return Table(
        name,
        metadata,
        Column("position", BigInteger, index=True),
        Column("entry", Text),
        Column("audience", Text),
        Column("place", Text),
        Column("start", BigInteger),
        Column("stop", BigInteger),
        *columns,
    )


def _of_block(name: str, *columns: Column[Any]) -> Table:
    """A row for each audience in a block of entries, which goes from `start` to `position`."""
    return Table(
        name,
        metadata,
        Column("position", BigInteger, index=True),
        Column("start", BigInteger),
        Column("audience", Text),
        *columns,
        info={"of_blocks": True},
    )


# For each name of `log --kind`, the first and the last position of each entry that comes under it.
kinds = _of_block("read_kinds", Column("kind", Text, index=True), Column("spans", Text))
# Each roll, whatever became of it. They are many, and always read all together, so a column has
# a line for each: its place, its position, entry and name, and its roller and dice.
dice = _of_block("read_dice", *(Column(name, Text) for name in ("places", "written", "shown")))
# The dice of an import that are alike share a row. `rolls` counts those that begin a roll.
imported_dice = Table(
    "read_imported_dice",
    metadata,
    Column("position", BigInteger, index=True),
    Column("entry", Text),
    Column("audience", Text),
    Column("speaker", Text),
    Column("shown", Text),
    Column("times", Integer),
    Column("rolls", Integer),
)
# From this position on, the outcome of `place` is the one that `writer` wrote.
NOBODY = ""
writers = Table(
    "read_writers",
    metadata,
    Column("position", BigInteger, index=True),
    Column("place", Text),
    Column("writer", Text),
)
Index("read_writers_by_place", writers.c.place, writers.c.position)
# Kinds: undo, restate, reroll, amend, reveal, and open for each entry of a revealed fight.
# A reroll names its `roll`, `who` made it, and its `success` until then.
links = _of_event(
    "read_links",
    Column("kind", Text),
    Column("target", Text, index=True),
    Column("roll", Text),
    Column("who", Text),
    Column("success", Boolean),
)
# Each roll of a new outcome, and each `detail` that follows one.
new_rolls = _of_event(
    "read_new_rolls", Column("roll", Text), Column("detail", Boolean), Column("success", Boolean)
)
# What was given with `--reason`.
reasons = _of_event("read_reasons", Column("reason", Text))
# Books: karma, providence, affinity, against.
movements = _of_event(
    "read_movements",
    Column("book", Text),
    Column("who", Text),
    Column("subject", Text),
    Column("kind", Text),
    Column("amount", BigInteger),
    Column("hidden", Boolean),
    Column("reason", Text),
    Column("date", Text),
    # Whether it is older than its entry, as an imported one may be.
    Column("backdated", Boolean),
)
Index("read_movements_by_character", movements.c.who, movements.c.book)
Index("read_movements_by_place", movements.c.start, movements.c.position)
# Where each fight, session and adventure opens and closes.
chapters = _of_event(
    "read_chapters",
    Column("kind", Text),
    Column("number", Integer),
    Column("opens", Boolean),
    Column("name", Text),
    Column("date", Text),
)
Index("read_chapters_by_number", chapters.c.kind, chapters.c.number)
Index("read_chapters_by_place", *chapters.c["kind", "start", "position"])
# The events that end an adventure and account for its award, as JSON.
awards = _of_event("read_awards", Column("type", Text), Column("data", Text))
# Kinds: added, retired, returned, absent, joined.
presence = _of_event("read_presence", Column("who", Text), Column("kind", Text))
names = _of_event("read_names", Column("who", Text), Column("name", Text))
Index("read_names_by_character", *names.c["who", "name", "position", "audience"])
notes = _of_event("read_notes", Column("session", Integer, index=True))
Index("read_notes_by_place", notes.c.start, notes.c.position)
goods = _of_event(
    "read_goods", Column("who", Text), Column("thing", Text), Column("amount", BigInteger)
)
# Whom an event of this kind concerns, the subject that it is filed under, and its words.
mentions = _of_event(
    "read_mentions",
    Column("kind", Text),
    Column("who", Text, index=True),
    Column("subject", Text, index=True),
    Column("words", Text),
)
# The events that may change a sheet: one that cites nobody has an empty `who`.
changes = _of_event("read_changes", Column("who", Text), Column("fact", Text))
Index("read_changes_by_character", changes.c.who, changes.c.fact, changes.c.start)
words = _of_block("read_words", Column("words", Text))
counts = _of_block("read_counts", Column("entries", Integer), Column("events", Integer))
# For a backup: the checksums of the stored rows of the block that ends at `position`.
sums = Table(SUMS, metadata, Column("position", BigInteger, index=True), Column("sums", Text))
# Earlier releases made it. It goes when the tables are made again.
DISUSED = Table("read_entries", MetaData())

EVENT_TABLES = (
    kinds,
    dice,
    imported_dice,
    changes,
    writers,
    links,
    new_rolls,
    reasons,
    movements,
    chapters,
    awards,
    presence,
    names,
    notes,
    goods,
    mentions,
    words,
    counts,
    sums,
)
