"""The entries of the log that answer a question."""

from collections.abc import Iterator
from itertools import chain, islice

from edad.ledger.core.names import normalise
from edad.ledger.messages import Message
from edad.ledger.store.record import Record
from edad.projections.story.chapters import Chapter
from edad.projections.story.log import Log, LogEntry
from edad.projections.story.narrowing import Narrowing, Stretch
from edad.projections.view import View

# They cite characters whom the entry is not about.
_UNTOLD = ("entry.recorded", "fight.turn")


def filtered_log(
    view: View,
    language: str,
    *,
    session: Chapter | None = None,
    character: str | None = None,
    kind: str | None = None,
    grep: str | None = None,
    last: int | None = None,
) -> Iterator[LogEntry]:
    """Oldest first. `grep` looks in the text as it reads in `language`."""

    def cite(records: list[Record]) -> bool:
        told = (record for record in records if not record.kind.startswith(_UNTOLD))
        return not character or any(character in record.cited for record in told)

    def sieve(records: list[Record]) -> bool:
        position = records[0].position
        advance(position - after if last is None else upto - position)
        return cite(records) and narrowing.admits(records)

    def matches(entry: LogEntry) -> bool:
        text = Message("told.text", text=entry.lines)
        return cite(entry.records) and (
            not grep or normalise(grep) in normalise(text.render(language))
        )

    def keeps(entry: LogEntry) -> bool:
        if kind and not entry.is_listed_as(kind):
            return False
        if (rolls := entry.imported) and (character or grep):
            entry.imported = lambda: filter(matches, rolls())
        return any(map(matches, entry.parts()))

    def read(stretch: Stretch) -> Iterator[LogEntry]:
        if kind:
            return log.of_kind(kind, *stretch, sieve, backward=last is not None)
        return (log.forward if last is None else log.backward)(*stretch, sieve)

    log = Log(view)
    narrowing = Narrowing(view, log.revealed, language, grep or "")
    after, upto = (session.after, session.upto) if session else (0, view.position)
    recaps = log.recaps([session], upto) if session else []
    stretches = narrowing.stretches(after, upto)
    # Only a search shows progress, because it may read for long without printing anything.
    with view.progress(upto - after, shown=bool(character or kind or grep)) as advance:
        entries = chain.from_iterable(map(read, stretches if last is None else stretches[::-1]))
        if last is None:
            yield from filter(keeps, chain(entries, recaps))
            return
        latest = chain(reversed(recaps), entries)
        found = list(islice(filter(keeps, latest), last))
    yield from reversed(found)
