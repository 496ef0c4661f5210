"""One offer for each roll and each way of paying to make it again."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from edad.ledger.core.audience import GM, Audience, sees
from edad.ledger.core.decision import Decision
from edad.ledger.core.lookup import characters_of
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Offer, why_not
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import System, load_system
from edad.ledger.dice.events import Roll
from edad.ledger.dice.offers import dice_of
from edad.ledger.entries.history import Entry, History
from edad.ledger.entries.rerolls import NEVER_REROLLED, Reroll, check_in_time, seen_rolls
from edad.ledger.karma.commands import ForceReroll, RerollWithKarma
from edad.ledger.messages import Message, word
from edad.ledger.players.disclosure import foresee
from edad.ledger.providence.commands import RerollByGod


class Payment(NamedTuple):
    """A way to pay for a reroll. `fields` are what the command needs to name it."""

    kind: type[Reroll]
    who: CharacterId
    name: str
    fields: dict[str, str]


def payments(state: State, viewer: Audience) -> list[Payment]:
    """Those that the viewer may use."""
    own = [kind for kind in load_system(state.system).rerolls if issubclass(kind, Reroll)]
    kinds: list[type[Reroll]] = [RerollWithKarma, *own, RerollByGod, ForceReroll]
    payers = state.player_characters() if viewer == GM else characters_of(state, viewer)
    return [
        Payment(kind, payer.id, payer.name, fields)
        for kind in kinds
        if viewer == GM or kind.players_fill
        for payer in payers
        for fields in kind.payments(payer)
    ]


def _named(system: System, roll: Roll) -> list[object]:
    about = roll.text or (roll.subject and word(roll.subject))
    if roll.purpose == "test" and roll.subject and not roll.text:
        return [Message("offer.play.answer", skill=about)]
    return [system.words.purpose_name(roll.purpose), *([about] if about else [])]


def rerolls_of(
    system: System, entry: str, roll: Roll, roller: str, held: Iterable[Payment]
) -> Iterator[Offer]:
    """It reads no state and no history, so it does not tell whether they are still possible."""
    if roll.by is None or roll.purpose in NEVER_REROLLED:
        return
    for kind, who, payer, own in held:
        if (fields := kind.reaching(who, roll)) is not None:
            yield Offer(
                kind,
                kind.deed,
                who,
                Message(kind.offered_as, name=roller, of=payer, **own),
                {"who": who, "entry": entry, "purpose": roll.purpose, **own, **fields},
                what=roll.purpose,
                details=_named(system, roll),
                price=[kind.price],
                dice=[dice_of(system.words, roll)],
            )


def reroll_offers(
    state: State, viewer: Audience, history: History, entry: Entry
) -> Iterator[Offer]:
    """For the rolls of an entry as it now stands. `state` is the viewer's."""
    if entry.undone_by or not sees(viewer, entry.audience):
        return
    # An entry may resolve several actions of one fighter, each cited by its own declaration.
    rolls = {
        (r.declared or entry.id, r.by, r.purpose): r for r in seen_rolls(entry, viewer) if r.dice
    }
    if not rolls:
        return
    d, held = Decision.rehearsal(state), payments(state, viewer)
    late = why_not(partial(check_in_time, d, history, entry))
    for (cited, by, _), roll in rolls.items():
        for offer in rerolls_of(d.system, cited, roll, state.character(by or "").name, held):
            command = offer.command()
            assert isinstance(command, Reroll)
            refused = why_not(partial(command.allow, d, roll)) or late
            yield offer._replace(
                details=[*offer.details, Message("offer.play.of-entry", entry=entry.id)],
                why_not=refused or foresee(state, viewer, command).refusal,
            )
