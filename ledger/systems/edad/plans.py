"""An action that has been checked, and what its checks share."""

from typing import NamedTuple

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import exact_word, labelled, pick_word
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Typed
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad.catalogue import BARE_HANDS
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.turn import COMPLEX, SIMPLE
from edad.ledger.systems.edad.weapons import Wielded


class Plan(NamedTuple):
    """`slots` are the rolls that faces can be typed for, each a purpose and an expression."""

    verb: str
    cost: str
    target: Character | None = None
    keys: dict[str, str] = {}
    slots: tuple[tuple[str, str], ...] = ()


def stated_cost(keys: dict[str, str], usual: str) -> str:
    return pick_word("value", keys.pop("cost", usual), labelled("edad.value", (SIMPLE, COMPLEX)))


def named_in_hand(d: Decision, sheet: Sheet, text: str, *kinds: str) -> Wielded:
    """What `with=` names, which must be fit for use now."""
    if "hands" in kinds and exact_word(text, labelled("edad.item", [BARE_HANDS])):
        return Wielded(sheet, BARE_HANDS)
    held = Wielded(sheet, d.system.items.find(sheet.character, text))
    name = d.system.words.name("item", held.item)
    if held.gear.kind not in kinds:
        raise Refusal("edad.not-a-weapon", item=name)
    if sheet.is_broken(held.item):
        raise Refusal("edad.broken", item=name)
    if not held.is_ready:
        id = Typed(f"edad.item.{held.item}", held.item)
        raise Refusal("edad.not-in-hand", name=sheet.character.name, item=name, id=id)
    return held
