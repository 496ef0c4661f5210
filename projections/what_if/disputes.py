"""A supposition put as a question, with the odds that the real roll had."""

from dataclasses import dataclass, field

from edad.ledger.core.audience import GM
from edad.ledger.entries.history import Entry
from edad.ledger.messages import Message
from edad.projections.view import View
from edad.projections.what_if.odds import Odds, apparent_odds, true_odds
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


def dispute(view: View, supposed: Supposition, entries: list[Entry]) -> Dispute:
    found = Dispute(supposed, supposed.question(view.system))
    if supposed.made is None:
        found.remarks.append(Message("whatif.unused"))
    roll = supposed.roll
    if roll is None or not (roll.dice and roll.for_success):
        return found
    bonuses = dict.fromkeys([0, supposed.bonus])
    if view.viewer == GM:
        if roll.success is None:
            return found
        entry = next(entry for entry in entries if entry.id == supposed.place)
        before = view.state_at(entry.first - 1)
        counted = [true_odds(before, entry, roll, bonus) for bonus in bonuses]
    elif roll.sum and roll.checks:
        counted = [apparent_odds(roll, bonus) for bonus in bonuses]
    else:
        # The true odds would give away an NPC's armour or skill.
        found.remarks.append(Message("whatif.odds.secret"))
        return found
    labels = ("exact" if view.viewer == GM else "public", "with-bonus")
    if all(counted):
        found.odds = [
            (Message(f"whatif.odds.{label}"), odds)
            for label, odds in zip(labels, filter(None, counted), strict=False)
        ]
    else:
        found.remarks.append(Message("whatif.odds.countless"))
    return found
