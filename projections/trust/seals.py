"""The seals that a campaign has made."""

from typing import NamedTuple

from edad.ledger.core.frozen import kind_of
from edad.ledger.entries.events import SecretsPinned
from edad.ledger.entries.seals import Seal
from edad.projections.story.chapters import Chapter, chapters
from edad.projections.view import View


class SealMade(NamedTuple):
    seal: Seal
    # The one whose end made it, if the GM did not ask for it.
    session: Chapter | None


def seals_made(view: View) -> list[SealMade]:
    ended = {session.end_entry: session for session in chapters(view, "session")}
    return [
        SealMade(Seal.of(record.entry, record.table_hash), ended.get(record.entry))
        for record in view.records_of([kind_of(SecretsPinned)])
    ]
