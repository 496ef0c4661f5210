import datetime

from edad.ledger.karma.events import AwardReckoned, KarmaMoved, WagerSettled
from edad.ledger.messages import Message
from edad.projections.narration.context import (
    is_batch_twin,
    is_import,
    movement_reason,
    with_balance,
)
from edad.projections.narration.narrator import Narrator, aside, narrates, sentence

# The sentence before these movements has already said what they are for.
_SELF_EVIDENT = (
    "skill",
    "feat",
    "attribute",
    "reroll",
    "forced-reroll",
    "gamble",
    "wager",
    "award",
)


@narrates("karma.moved")
def _karma(t: Narrator, event: KarmaMoved) -> object:
    if event.kind == "start":
        return None if is_batch_twin(t, event.who) else t.message("told.karma.start", event)
    now = t.now.character(event.who).karma if t.now and t.is_last(event, "who") else None
    why = (
        None if event.kind in _SELF_EVIDENT else movement_reason("karma", event.kind, event.reason)
    )
    change = with_balance(t.message("told.karma.change", event), now)
    if is_import(t):
        t.new_line()
    date = event.date and datetime.date.fromisoformat(event.date)
    return sentence(aside(change, date, why, event.hidden and Message("word.hidden")))


@narrates("karma.wagered")
def _wager(t: Narrator, event: WagerSettled) -> object:
    winner = t.name(event.winner) if event.winner else Message("word.house")
    return t.message("told.karma.wager", event, winner=winner)


@narrates("karma.reckoned")
def _reckoned(t: Narrator, event: AwardReckoned) -> object:
    t.say(t.message("told.karma.reckoning", event, against=event.against))
    t.new_line()
    return None
