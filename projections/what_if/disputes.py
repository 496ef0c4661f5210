"""A supposition put as a question, with the odds that the real roll had."""

from dataclasses import dataclass, field

from edad.ledger.core.audience import GM
from edad.ledger.core.state.campaign import State
from edad.ledger.dice.events import Roll
from edad.ledger.entries.history import Entry
from edad.ledger.entries.rerolls import seen_rolls
from edad.ledger.messages import Message
from edad.projections.story.revealed import Revealed
from edad.projections.view import View
from edad.projections.what_if.odds import Odds, true_odds
from edad.projections.what_if.suppositions import Supposition


@dataclass
class Dispute:
    """`odds` holds those of the roll as it was made, then with the bonus if one is supposed."""

    supposed: Supposition
    question: Message
    odds: list[tuple[Message, Odds]] = field(default_factory=list)
    remarks: list[Message] = field(default_factory=list)

    def to_json(self) -> dict[str, object]:
        supposed = self.supposed
        roll = supposed.roll or supposed.made
        plain, favoured, *_ = [*(odds.to_json() for _, odds in self.odds), None, None]
        return {
            "entry": supposed.place or supposed.cited,
            "by": supposed.name,
            "purpose": roll.purpose if roll else supposed.purpose,
            "faces": supposed.faces,
            "bonus": supposed.bonus,
            "used": supposed.made is not None,
            "odds": plain,
            "odds_with_bonus": favoured,
        }


def _rests_on_public_figures(seen: Roll, whole: Roll, state: State) -> bool:
    """Judged by who rolls against whom. Whether an NPC has armour or a parry must not decide it."""
    if not (seen.sum and seen.checks):
        return False
    if all(check.who == whole.by for check in whole.checks):
        # A roll under one's own chance.
        return True
    opponents = filter(None, [whole.against, *(check.who for check in whole.checks)])
    return all(state.character(who).audience != GM for who in opponents)


def dispute(view: View, supposed: Supposition, entries: list[Entry], revealed: Revealed) -> Dispute:
    """The odds are the true ones, whoever is told them."""
    found = Dispute(supposed, supposed.question(view.system))
    if supposed.made is None:
        found.remarks.append(Message("whatif.unused"))
    roll = supposed.roll
    if roll is None or not (roll.dice and roll.for_success) or roll.success is None:
        return found
    entry = next(entry for entry in entries if entry.id == supposed.place)
    before = view.as_seen_by(GM).state_at(entry.first - 1)
    [whole] = (r for r in seen_rolls(entry, GM) if r.key == roll.key)
    opened = view.viewer == GM or revealed.opens(entry.outcome)
    if not (opened or _rests_on_public_figures(roll, whole, before)):
        found.remarks.append(Message("whatif.odds.secret"))
        return found
    counted = [
        true_odds(before, entry, whole, bonus) for bonus in dict.fromkeys([0, supposed.bonus])
    ]
    labels = ("exact", "with-penalty" if supposed.bonus < 0 else "with-bonus")
    if all(counted):
        found.odds = [
            (Message(f"whatif.odds.{label}"), odds)
            for label, odds in zip(labels, filter(None, counted), strict=False)
        ]
    else:
        found.remarks.append(Message("whatif.odds.countless"))
    return found
