"""What a command that records says back."""

from typing import TYPE_CHECKING, NamedTuple

from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM, Audience, widest
from edad.ledger.core.names import EntryId
from edad.ledger.core.system import load_system
from edad.ledger.dice.events import Roll
from edad.ledger.entries.writing import Receipt
from edad.ledger.messages import Joined, Message
from edad.ledger.reading import Reader
from edad.projections.narration.narrator import Narrator, narrated_events
from edad.projections.narration.rolls import roll_json
from edad.projections.play.balances import in_all, moved_balances

if TYPE_CHECKING:
    from edad.projections.fights.frames import Frame

_LONGEST_QUOTED = 50


class Answer(NamedTuple):
    entry: EntryId
    audience: Audience
    lines: list[Joined]
    warnings: list[Message]
    narrator: Narrator
    # The fight as it now stands, when the entry moved it or hurt someone in it.
    frame: "Frame | None"
    # What can be done next, when the entry moved a fight.
    prompt: list[Message]

    def to_json(self) -> dict[str, object]:
        narrator = self.narrator
        data: dict[str, object] = {
            "entry": self.entry,
            "rolls": [roll_json(roll, narrator.name) for roll in narrator.rolls],
            "warnings": self.warnings,
            "text": Joined(self.lines, "\n"),
        }
        if roll := _main_roll(narrator):
            shown = roll_json(roll, narrator.name)
            data |= {key: shown[key] for key in ("total", "success", "margin") if key in shown}
        return data | (self.frame.to_json() if self.frame else {})


def answer(campaign: Campaign, receipt: Receipt, viewer: Audience = GM) -> Answer:
    reader = Reader(campaign, viewer)
    state = receipt.state if viewer == GM else reader.state
    before = receipt.before if viewer == GM else None
    system = load_system(state.system)

    def name(who: str) -> str:
        return (state.find(who) or (before or state).character(who)).name

    def recall(entry: EntryId) -> list[Joined]:
        _, first, last = reader.locate(entry)
        records = reader.records(first - 1, min(last, first + _LONGEST_QUOTED))
        return Narrator(narrated_events(records), system, name).lines()

    events = narrated_events(record for record in receipt.records if reader.sees(record.audience))
    narrator = Narrator(events, system, name, now=state, recall=recall)
    if narrator.is_correction:
        # Beside an old blow, today's balance would read as its effect.
        narrator.now = None
    lines = narrator.lines()
    if before and (moved := moved_balances(before, state, system, narrator)):
        lines.append(Joined([in_all(moved)] if narrator.is_correction else moved))
    frame = None
    fought = any(event.of_fight for _, event in events)
    fought = fought or (before is not None and before.fight != state.fight)
    hurt = before is not None or any(event.bodily for _, event in events)
    if state.fight and (fought or (hurt and state.open_fight)):
        # Imported late, so that a command outside a fight starts without it.
        from edad.projections.fights.frames import frame_of

        frame = frame_of(state)
    prompt = frame.prompt() if frame and fought else []
    audience = widest(audience for audience, _ in events)
    return Answer(receipt.entry, audience, lines, receipt.warnings, narrator, frame, prompt)


def _main_roll(narrator: Narrator) -> Roll | None:
    for reroll in narrator.all_of("entry.rerolled"):
        key = reroll.key
        return next((roll for roll in narrator.rolls if roll.key == key), None)
    return narrator.rolls[0] if narrator.rolls else None
