"""What a correction would change, from a rehearsal of it."""

from typing import NamedTuple

from edad.ledger.core.names import EntryId
from edad.ledger.entries.deciding import recorded_dice
from edad.ledger.entries.writing import Receipt
from edad.ledger.messages import Joined, Message
from edad.projections.play.balances import moved_balances
from edad.projections.story.log import Log
from edad.projections.view import View


class Restatement(NamedTuple):
    entry: EntryId
    before: list[Joined]
    after: list[Joined]


class Preview(NamedTuple):
    restated: list[Restatement]
    balances: list[Message]
    # Whether it needs a die that was neither recorded nor typed, and so may end otherwise.
    draws_dice: bool


def preview(view: View, receipt: Receipt) -> Preview:
    log, restated, draws_dice = Log(view), [], False
    for id in dict.fromkeys(record.replaces for record in receipt.records if record.replaces):
        _, first, last = view.locate(id)
        [entry] = view.entries_with_secrets(first - 1, last)
        outcome = [record for record in receipt.records if record.replaces == id]
        restated.append(Restatement(id, log.tell(entry.outcome).lines, log.tell(outcome).lines))
        old = recorded_dice(entry.outcomes).recorded
        draws_dice |= any(
            source != "typed"
            for key, faces in recorded_dice([outcome]).recorded.items()
            for _, source in faces[len(old.get(key, ())) :]
        )
    return Preview(restated, moved_balances(view.state, receipt.state, view.system), draws_dice)
