"""Karma, providence and affinity."""

from __future__ import annotations

import datetime
from typing import TYPE_CHECKING

from edad.ledger.messages import Message
from edad.projections.narration.characters import is_batch_twin, is_import, with_balance
from edad.projections.narration.narrator import Narrator, aside, narrates, sentence

if TYPE_CHECKING:
    from edad.ledger.affinity.events import AffinityShifted, FactorSet, GrudgeSet
    from edad.ledger.karma.events import AwardReckoned, KarmaMoved, WagerSettled
    from edad.ledger.providence.events import CultAdded, ProvidenceMoved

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
_SELF_EVIDENT_PROVIDENCE = ("offering", "power", "reroll", "intervention", "award")


def _why(book: str, kind: str, reason: str | None) -> object:
    name = Message(f"{book}.kind.{kind}")
    return Message("told.labelled", label=name, text=reason) if reason else name


@narrates("karma.moved")
def _karma(t: Narrator, event: KarmaMoved) -> object:
    if event.kind == "start":
        return None if is_batch_twin(t, event.who) else t.message("told.karma.start", event)
    now = t.now.character(event.who).karma if t.now and t.is_last(event, "who") else None
    why = None if event.kind in _SELF_EVIDENT else _why("karma", event.kind, event.reason)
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


@narrates("providence.moved")
def _providence(t: Narrator, event: ProvidenceMoved) -> object:
    now = None
    if t.now and (pool := t.now.character(event.who).pools.get(event.cult)):
        now = pool.hidden if event.hidden else pool.known
    evident = event.kind in _SELF_EVIDENT_PROVIDENCE
    why = None if evident else _why("providence", event.kind, event.reason)
    key = "told.providence.hidden-change" if event.hidden else "told.providence.change"
    return sentence(aside(with_balance(t.message(key, event), now), why))


@narrates("providence.cult-added")
def _cult(t: Narrator, event: CultAdded) -> object:
    return t.message(
        "told.providence.exclusive" if event.exclusive else "told.providence.cult", event
    )


@narrates("affinity.factor-set")
def _factor(t: Narrator, event: FactorSet) -> object:
    if is_batch_twin(t, event.who):
        return None
    return sentence(aside(t.message("told.affinity.factor", event), event.reason))


@narrates("affinity.grudge-set")
def _grudge(t: Narrator, event: GrudgeSet) -> object:
    if is_batch_twin(t, event.who):
        return None
    return sentence(aside(t.message("told.affinity.grudge", event), event.reason))


@narrates("affinity.shifted")
def _shift(t: Narrator, event: AffinityShifted) -> object:
    from edad.ledger.affinity.score import affinity

    now = None
    if t.now and (toward := t.now.character(event.toward)).known:
        now = affinity(t.now, t.now.character(event.who), toward)
    return sentence(aside(with_balance(t.message("told.affinity.shift", event), now), event.reason))
