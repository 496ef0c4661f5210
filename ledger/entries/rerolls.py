"""A roll made again, whatever pays for it, with its consequences carried through."""

from typing import ClassVar, NamedTuple

from edad.ledger.core.audience import TABLE, Audience, narrower, sees
from edad.ledger.core.decision import Decision
from edad.ledger.core.faces import Dice
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Price
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import Roll, rolls_in
from edad.ledger.entries.events import RollRerolled
from edad.ledger.entries.history import Entry, History, events_in
from edad.ledger.entries.revision import Revising, Revision
from edad.ledger.health.wounds import settle_fight
from edad.ledger.refusal import Refusal
from edad.ledger.store.snapshots import copy_state
from edad.ledger.story.events import SessionEnded

# These rolls give hidden karma and providence, and may not be made again.
NEVER_REROLLED = ("gamble", "offering")


class Found(NamedTuple):
    entry: Entry
    roll: Roll


class Reroll(Revising):
    """Subclasses say what it costs, and which rolls it may be used on."""

    decided_again: ClassVar[bool] = True
    # The catalogue key that tells who rerolls, and by what right.
    power: ClassVar[str]
    # As an offer: its name in the language, the catalogue key of its label, and its price.
    deed: ClassVar[str]
    offered_as: ClassVar[str]
    price: ClassVar[Price]

    who: str
    entry: str | None = None
    purpose: str | None = None

    @classmethod
    def payments(cls, payer: Character) -> list[dict[str, str]]:
        """For each way in which a character may pay, the fields that name it."""
        return [{}]

    @classmethod
    def reaching(cls, payer: CharacterId, roll: Roll) -> dict[str, str] | None:
        """The fields that aim it at a roll, or None if the payer has no say in that roll."""
        return {} if roll.by == payer else None

    def roller(self, d: Decision) -> Character:
        return d.character(self.who)

    def allow(self, d: Decision, roll: Roll) -> None:
        """Refuses a roll that this kind of reroll cannot be used on."""

    def pay(self, d: Decision, who: Character, audience: Audience) -> None:
        """Emits the cost. `audience` is that of the roll's entry."""
        raise NotImplementedError

    def decide(self, d: Decision) -> None:
        who = d.character(self.who)
        self.pay(d, who, narrower(Audience(d.resolved["audience"][0]), who.audience))
        # The new outcome has folded in the old one's place, under whatever the GM did since.
        settle_fight(d)

    def revise(self, revision: Revision) -> None:
        d = revision.d
        entry, roll = self._find(revision, self.roller(d))
        d.resolve("entry", lambda: [entry.id])
        d.resolve("audience", lambda: [entry.audience])
        # Everything that could refuse comes before the die, or a refusal would be a free try.
        self.allow(d, roll)
        check_in_time(d, revision.history, entry)
        rehearsal = Decision(
            copy_state(d.state), self, Dice(), entry=d.entry, request=d.request, resolved=d.resolved
        )
        self.decide(rehearsal)
        assert roll.by is not None
        rerolled = RollRerolled(
            target=entry.id,
            power=self.power,
            by=roll.by,
            purpose=roll.purpose,
            declared=roll.declared,
            before=tuple(die.face for die in roll.dice),
            had_succeeded=roll.success if roll.outcome_is_public else None,
        )
        revision.add(rerolled, narrower(entry.audience, roll.audience))

        revision.rewrite({entry.id: revision.rolling_afresh(roll.key)}, subject=None)
        if d.dice.queue:
            d.warn("entry.one-roll-only")

    def _find(self, revision: Revision, roller: Character) -> Found:
        d, history = revision.d, revision.history
        cited = history.entry(self.entry) if self.entry else None
        if cited:
            cited.check_stands()
        ids = {cited.id, *cited.targets} if cited else set()
        others: list[Found] = []
        for entry in history.standing():
            if cited and entry.last < cited.last and ids == {cited.id}:
                break
            for roll in reversed(seen_rolls(entry, d.sender)):
                if roll.by != roller.id or roll.purpose in NEVER_REROLLED:
                    continue
                if cited and not {entry.id, roll.declared} & ids:
                    continue
                if self._is_wanted(d, roll):
                    return Found(entry, roll)
                others.append(Found(entry, roll))
        if others and cited and not self.purpose:
            return others[0]
        if others:
            purposes = sorted({found.roll.purpose for found in others})
            raise Refusal("entry.which-roll", name=roller.name, purposes=purposes)
        key = "entry.no-roll-there" if cited else "entry.no-roll"
        raise Refusal(key, name=roller.name, entry=cited and cited.id)

    def _is_wanted(self, d: Decision, roll: Roll) -> bool:
        if self.purpose is None:
            return roll.for_success
        return d.system.words.names_purpose(self.purpose, roll.purpose)


def seen_rolls(entry: Entry, viewer: Audience) -> list[Roll]:
    seen = (r for r in entry.outcome if r.kind.startswith("dice.") and sees(viewer, r.audience))
    return rolls_in((record.audience, record.event) for record in seen)


def check_in_time(d: Decision, history: History, rolled: Entry) -> None:
    later = history.since(rolled)
    if not any(record.event.of_fight for record in rolled.outcome):
        ended = next((e for e in later if events_in(e.outcome, SessionEnded)), None)
        d.require(not ended, "entry.session-closed", entry=rolled.id, later=ended and ended.id)
        return
    fighters = d.state.fight.fighters if d.state.fight else {}
    for entry in later:
        if entry.audience != TABLE or rolled.id in entry.targets:
            continue
        for event in (record.event for record in entry.outcome):
            if event.of_fight or (event.bodily and getattr(event, "who", None) in fighters):
                raise Refusal("entry.too-late", entry=rolled.id, later=entry.id)
