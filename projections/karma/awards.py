"""An adventure's award, as a review shows it."""

from dataclasses import dataclass
from fractions import Fraction

from edad.ledger.core.audience import GM
from edad.ledger.core.numbers import Amount, exact
from edad.ledger.core.options import KARMA_FRACTION
from edad.ledger.core.state.campaign import State
from edad.ledger.karma.award import reckon, share_of
from edad.ledger.karma.events import AwardReckoned
from edad.ledger.messages import Message
from edad.ledger.story.events import AdventureEnded
from edad.projections.characters.statements import Movement, movements_within
from edad.projections.story.chapters import Chapter
from edad.projections.tables.queries import standing
from edad.projections.tables.schema import chapters as chapter_rows
from edad.projections.view import View


def rounded(value: Fraction) -> Amount:
    """To four decimal places, for showing a third."""
    return exact(round(value, 4))


@dataclass(frozen=True)
class Award:
    """Players know the share, and not the `reckoning`. Until the end, it is a forecast."""

    adventure: Chapter
    party: tuple[str, ...]
    share: int | None
    reckoning: AwardReckoned | None
    # What the GM recorded with `karma against`.
    stated: list[Movement]

    @property
    def pot(self) -> Fraction:
        found = self.reckoning
        return found.against * Fraction(found.fraction) if found else Fraction(0)

    @property
    def rounding(self) -> Fraction:
        return (self.share or 0) * len(self.party) - self.pot

    def sources(self, state: State) -> list[tuple[int, Message]]:
        """What was used against the party, as far as the viewer knows it."""
        found = []
        for foe in self.reckoning.foes if self.reckoning else ():
            name = state.character(foe.who).name
            key = "review.worth-stated" if foe.stated else "review.worth-computed"
            found.append((foe.worth, Message(key, name=name, fight=foe.fight)))
            if foe.spent:
                found.append((foe.spent, Message("review.spent-by", name=name)))
        for stated in self.stated:
            reason = Message("review.stated", reason=stated.reason, entry=stated.entry)
            found.append((stated.amount, reason))
        return found

    def working(self) -> Message | None:
        """How the share comes about or, for a player, what it is."""
        heads = len(self.party)
        if self.share is None or not heads:
            return None
        if self.reckoning is None:
            return Message("review.share", share=self.share, heads=heads)
        return Message(
            "review.sum",
            against=self.reckoning.against,
            fraction=self.reckoning.fraction,
            heads=heads,
            exact=rounded(self.pot / heads),
            share=self.share,
            rounding=rounded(self.rounding),
        )


def award_of(view: View, adventure: Chapter, closing: State) -> Award:
    within = movements_within(view, adventure.after, adventure.upto)
    stated = [movement for movement in within if movement.book == "against"]
    if not adventure.over:
        party = tuple(character.id for character in closing.player_characters())
        if view.viewer != GM or closing.adventure is None:
            return Award(adventure, party, None, None, stated)
        forecast = reckon(closing, closing.adventure, KARMA_FRACTION.value(closing))
        return Award(adventure, party, share_of(forecast, len(party)), forecast, stated)
    ending = (chapter_rows.c.kind == "adventure") & (chapter_rows.c.number == adventure.number)
    [row] = view.tables.rows(standing(view, chapter_rows, ending, ~chapter_rows.c.opens))
    # The reckoning is written just after the end.
    ended, *rest = (record.event for record in view.records(row.position - 1, row.position + 1))
    assert isinstance(ended, AdventureEnded)
    reckoning = next((event for event in rest if isinstance(event, AwardReckoned)), None)
    return Award(adventure, ended.party, ended.share, reckoning, stated)
