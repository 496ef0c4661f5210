"""An offer as it is being filled in: the dice that it would roll, its price, and what stops it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from edad.ledger.characters.sheet_commands import Buy
from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.faces import Chance, Dice, RollKey, Source, Wanted
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import whole
from edad.ledger.core.offers import Offer, Price
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import load_system
from edad.ledger.dice.events import is_card
from edad.ledger.dice.expression import fixed_dice
from edad.ledger.dice.notation import parse
from edad.ledger.entries.revision import Revising
from edad.ledger.fights.commands import Act, Next
from edad.ledger.fights.offers import action
from edad.ledger.messages import Message
from edad.ledger.players.disclosure import foresee
from edad.ledger.refusal import Refusal, RuleBroken
from edad.ledger.store.snapshots import copy_state


class Box(NamedTuple):
    """Where the face of one real die is given. Its id is the same whatever else is rolled."""

    id: str
    name: object
    by: CharacterId | None
    # Its lowest and highest face, when they are known.
    range: tuple[int, int] | None
    # In a correction, the face that was recorded.
    face: int | None = None
    # The name of a roller whom the command itself makes, and who has no id yet.
    newcomer: str | None = None


class Outlook(NamedTuple):
    boxes: list[Box]
    price: Iterable[Price]
    why_not: Message | None
    # Whether what stops it is a rule, which the GM may overrule.
    is_rule: bool = False


def outlook(
    state: State, viewer: Audience, offer: Offer, command: Command | None, faces: Mapping[str, str]
) -> Outlook:
    """`command` is None while something is missing. Only the GM gives faces, by box."""
    price = offer.price if command is None else _price(state, offer, command)
    if command is None or isinstance(command, Revising):
        return Outlook(_declared_boxes(offer) if viewer == GM else [], price, offer.why_not)
    if viewer != GM:
        return Outlook([], price, foresee(state, viewer, command).refusal)
    d = Decision.rehearsal(copy_state(state), command)
    d.dice = dice = _Noting(Chance(0), state=state, faces=faces)
    try:
        command.decide(d)
    except Refusal as refusal:
        boxes = [*dice.boxes.values()] or _declared_boxes(offer)
        return Outlook(boxes, price, refusal.message, isinstance(refusal, RuleBroken))
    return Outlook([_unowned(box, state, d.state) for box in dice.boxes.values()], price, None)


def _unowned(box: Box, before: State, after: State) -> Box:
    """One whom the command itself makes has no id yet, so their face is given by its place."""
    if box.by is None or before.find(box.by):
        return box
    return box._replace(by=None, newcomer=after.character(box.by).name)


def given_ahead(state: State, offer: Offer) -> list[Message]:
    """The faces typed with the actions that this offer resolves. They get no box."""
    if offer.kind is not Next or state.open_fight is None:
        return []
    words, given = load_system(state.system).words, []
    for slots in state.open_fight.typed.values():
        for slot, faces in slots.items():
            by, _, purpose = slot.partition(" ")
            who, roll = state.character(by).name, words.purpose_name(purpose)
            given.append(Message("offer.play.given", who=who, roll=roll, faces=list(faces)))
    return given


def typed_dice(boxes: Iterable[Box], faces: Mapping[str, str]) -> str | None:
    """As `--dice` has them. Faces are taken in order, so a gap would give one to another die."""
    given = [(box, faces.get(box.id, "").strip()) for box in boxes]
    while given and given[-1][1] in ("", str(given[-1][0].face)):
        given.pop()
    typed: list[str] = []
    skipped: list[Box] = []
    for box, face in given:
        if not face:
            skipped.append(box)
        elif gap := next((other for other in skipped if box.by in (other.by, None)), None):
            die = [gap.newcomer, gap.name] if gap.newcomer else gap.name
            raise Refusal("offer.die-skipped", die=die)
        else:
            typed.append(f"{box.by or ''}={whole(face, box.name)}".lstrip("="))
    return ",".join(typed) or None


def _price(state: State, offer: Offer, command: Command) -> Iterable[Price]:
    d = Decision.rehearsal(state)
    if isinstance(command, Act):
        targets = command.target.split(",") if command.target else ()
        aimed = action(d, command.who, offer.what, targets, command.keys, reaction=command.reaction)
        return aimed.price or offer.price
    if isinstance(command, Buy) and offer.possible:
        buyer, purchases = state.character(command.who), d.system.purchases
        quote = purchases.quote(d, buyer, command.kind, command.what, command.points)
        return [offer.price[0]._replace(amount=quote.price)]
    return offer.price


def _box_id(by: CharacterId | None, purpose: str, ordinal: int) -> str:
    return f"{by or ''}:{purpose}:{ordinal}"


def _declared_boxes(offer: Offer) -> list[Box]:
    boxes = []
    for dice in offer.dice:
        ranges = fixed_dice(parse(dice.expression)) if dice.expression else []
        by = dice.by or offer.who
        for ordinal in range(max(len(ranges), len(dice.faces), 1)):
            known = ranges[ordinal] if ordinal < len(ranges) else None
            face = dice.faces[ordinal] if dice.faces else None
            id = _box_id(by, dice.purpose, ordinal)
            boxes.append(Box(id, dice.name, dice.by, known, face))
    return boxes


@dataclass(kw_only=True)
class _Noting(Dice):
    """Notes each die that a face could be given for, in the order in which they are asked."""

    state: State
    faces: Mapping[str, str]
    boxes: dict[str, Box] = field(default_factory=dict)

    def unrecorded(self, key: RollKey, ordinal: int, die: Wanted) -> tuple[int, Source]:
        if is_card(key.purpose):
            return super().unrecorded(key, ordinal, die)
        # A good face that is not the best brings out the dice that follow a success, and no more.
        given = self._note(key, ordinal, die)
        return (max(die.low, die.high - 1) if given is None else given), "typed"

    def fill_slot(self, key: RollKey, dice: list[Wanted]) -> tuple[int, ...]:
        for ordinal, die in enumerate(dice):
            self._note(key, ordinal, die)
        return ()

    def _note(self, key: RollKey, ordinal: int, die: Wanted) -> int | None:
        purpose = key.purpose
        # A fighter may have declared several actions that are resolved at once.
        while (id := _box_id(key.by, purpose, ordinal)) in self.boxes and key.declared > "0":
            purpose += "+"
        name: Message | str = load_system(self.state.system).words.purpose_name(key.purpose)
        self.boxes.setdefault(id, Box(id, name, key.by, (die.low, die.high)))
        face = self.faces.get(id, "").strip()
        return die.checked(whole(face, name)) if face else None
