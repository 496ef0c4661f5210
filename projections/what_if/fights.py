"""The real fight as it stands, and beside it the other one.

The other fight is decided on the GM's state. A viewer is shown the events of it that they would
have seen, folded into a state of their own, and where the fights part is judged by those alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from edad.ledger.core.audience import GM
from edad.ledger.core.event import Event
from edad.ledger.core.faces import RollKey
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import EntryId
from edad.ledger.core.state.campaign import State
from edad.ledger.dice.events import rolls_in
from edad.ledger.entries.deciding import decide_again, outcome_of
from edad.ledger.entries.history import Entry, decided_events
from edad.ledger.entries.ids import number_of
from edad.ledger.messages import Message
from edad.ledger.players.disclosure import readable_refusal
from edad.ledger.refusal import Refusal
from edad.projections.fights.choices import LaterMoves, shows_a_change
from edad.projections.fights.frames import frame_of
from edad.projections.fights.replay import Step
from edad.projections.fights.revealed import with_hit_points
from edad.projections.narration.narrator import NarratedEvents, Narrator, knows_all
from edad.projections.story.chapters import Chapter, chapters, find_chapter
from edad.projections.story.log import Log, LogEntry
from edad.projections.view import View
from edad.projections.what_if.comparison import Pair, WhatIf
from edad.projections.what_if.dice import ImpossibleFace, Origins, OtherDice, dice_of_actions
from edad.projections.what_if.disputes import dispute
from edad.projections.what_if.suppositions import Rolls, Supposition, cited_entry

DEFAULT_SEED = 1


def fight_of(view: View, typed: str) -> Chapter:
    """The fight that a supposition is about: the last to have begun by its entry."""
    position = view.locate(cited_entry(typed))[1]
    begun = [fight for fight in chapters(view, "fight") if fight.after < position]
    return begun[-1] if begun else find_chapter(view, "fight")


class _Course:
    """One of the two fights, as the viewer sees it go by."""

    def __init__(self, view: View, log: Log, fight: Chapter) -> None:
        self.view, self.log = view, log
        self._start = partial(view.fresh_state, fight.after)
        self.state = self._start()
        # The events of each step so far.
        self._seen: list[list[Event]] = []
        self._moves = LaterMoves(self._walk)

    def _walk(self) -> Iterator[tuple[int, State]]:
        state = self._start()
        for step, events in enumerate(self._seen):
            for event in events:
                event.apply(state)
            yield step, state

    def step(self, entry: Entry, events: NarratedEvents, known: State | None) -> Step:
        """`known` is the GM's state after the entry, where the NPCs' hit points are revealed."""
        self._seen.append([event for audience, event in events if self.view.sees(audience)])
        for event in self._seen[-1]:
            event.apply(self.state)
        opened = self.log.revealed.opens(entry.outcome)
        seen, name = self.log.revealed.shown(events, opened=opened), self.log.namer(entry.last)
        knows = knows_all if opened else None
        narrator = Narrator(seen, self.view.system, name, self.state, knows=knows)
        records = [record for record in entry.records if self.view.sees(record.audience)]
        # An entry that was secret may fell someone in the other fight. Its number stays secret.
        id = entry.id if records else EntryId(str(number_of(entry.id)))
        frame = frame_of(self.state, partial(self._moves.at, len(self._seen) - 1))
        frame = with_hit_points(frame, known) if known else frame
        return Step(LogEntry(id, records, narrator.lines(), narrator), frame)


@dataclass
class _Decider:
    """Decides the other fight's entries, until one is refused."""

    view: View
    entries: list[Entry]
    suppositions: list[Supposition]
    seed: int
    state: State
    # Until the fights part, an entry with no supposed roll is taken from the record.
    parted: bool = False
    refusal: Refusal | None = None
    origins: Origins = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._of_actions = dice_of_actions(self.entries)
        self._disputed = {supposed.place for supposed in self.suppositions}

    def decide(self, entry: Entry, real: NarratedEvents) -> NarratedEvents | None:
        self.origins = {}
        if self.refusal:
            return None
        in_doubt = self.parted or entry.id in self._disputed
        if not (in_doubt and entry.header.to_command().decided_again):
            for _, event in real:
                event.apply(self.state)
            return real
        dice = OtherDice(entry, self._of_actions, self.suppositions, self.view.system, self._seed)
        try:
            events = outcome_of(decide_again(self.state, entry, dice), entry.audience)
        except ImpossibleFace as impossible:
            raise impossible.refusal from None
        except Refusal as refusal:
            self.refusal = refusal
            return None
        for roll in rolls_in(pair for pair in events if self.view.sees(pair[0])):
            for supposed in dice.about(roll.key):
                supposed.made = supposed.made or roll
            _check_faces(dice.about(roll.key), len(roll.dice), entry)
        self.origins = dice.origins
        self.parted = self.parted or _consequences(events) != _consequences(real)
        return events

    def cause(self) -> Message | None:
        return readable_refusal(self.refusal, self.view.viewer) if self.refusal else None

    def _seed(self, key: RollKey) -> str:
        return f"{self.seed} {self.state.character(key.by).name if key.by else ''} {key.purpose}"


def _check_faces(suppositions: list[Supposition], dice: int, entry: Entry) -> None:
    given = [supposed for supposed in suppositions if supposed.faces]
    if given[1:]:
        raise Refusal("whatif.twice", name=given[0].name, entry=entry.id)
    if given and (faces := len(given[0].faces)) > dice:
        raise Refusal("whatif.too-many-faces", name=given[0].name, count=dice, given=faces)


def _consequences(events: NarratedEvents) -> list[object]:
    """What came of an entry, whatever the faces and sums that led there."""
    results = [(roll.key, roll.success) for roll in rolls_in(events) if roll.success is not None]
    rest = [e for _, e in events if not kind_of(e).startswith("dice.")]
    return [*results, *rest]


def what_if(view: View, fight: Chapter, typed: list[str], seed: int = DEFAULT_SEED) -> WhatIf:
    """Each of `typed` is `ENTRY:NAME[.PURPOSE]=FACE` or `=+BONUS`."""
    every = view.entries_with_secrets(fight.after, fight.upto)
    rolls = Rolls(view, fight, every)
    suppositions = [rolls.read(text) for text in typed]
    entries = [entry for entry in every if not entry.undone_by]

    log = Log(view)
    real, other = (_Course(view, log, fight) for _ in range(2))
    really, otherwise = (view.as_seen_by(GM).fresh_state(fight.after) for _ in range(2))
    decider = _Decider(view, entries, suppositions, seed, otherwise)
    until = log.revealed.hit_points_until(fight)
    pairs: list[Pair] = []
    stop_shown = False
    for entry in entries:
        recorded = decided_events(entry.outcome)
        decided = decider.decide(entry, recorded)
        known = really if entry.last <= until else None
        for _, event in recorded if known else ():
            event.apply(really)
        step = real.step(entry, recorded, known)
        instead = None if decided is None else other.step(entry, decided, known and otherwise)
        pair = Pair(step, instead, decider.origins)
        # A secret entry that is refused stops the other fight at the next one that is seen.
        stops = instead is None and not stop_shown and bool(step.told.records)
        if stops or not pairs or _is_worth_showing(pair, pairs[-1]):
            seen = [shown.told.narrator.events for shown in (step, instead or step)]
            parts = _consequences(seen[0]) != _consequences(seen[1])
            pairs.append(replace(pair, differs=parts))
            stop_shown = instead is None
    log.link([pair.real.told for pair in pairs if pair.real.told.records])
    for supposed in suppositions:
        if not (supposed.roll or supposed.made or decider.refusal):
            raise rolls.missing(supposed)
    disputes = [dispute(view, supposed, entries, log.revealed) for supposed in suppositions]
    return WhatIf(disputes, pairs, seed, decider.cause(), for_gm=view.viewer == GM)


def _is_worth_showing(pair: Pair, last: Pair) -> bool:
    """The fight's own entries, any roll made during it, and whatever changed how it looked."""
    for step, before in ((pair.real, last.real), (pair.other, last.other)):
        if step and (events := [event for _, event in step.told.narrator.events]):
            if step.told.narrator.rolls or any(event.of_fight for event in events):
                return True
            if before and shows_a_change(step.frame, before.frame, events):
                return True
    return False
