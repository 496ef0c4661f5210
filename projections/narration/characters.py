from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from edad.ledger.core.frozen import kind_of
from edad.ledger.core.state.characters import NamedAction
from edad.ledger.core.system import System
from edad.ledger.messages import Joined, Message
from edad.projections.narration.context import (
    is_batch_twin,
    is_handover,
    is_import,
    is_new,
    with_balance,
)
from edad.projections.narration.narrator import Narrator, aside, narrates, sentence

if TYPE_CHECKING:
    from edad.ledger.characters import belonging_events, events
    from edad.ledger.health.events import (
        ConditionAdded,
        ConditionRemoved,
        HitPointsChanged,
        TempHitPointsChanged,
    )


@narrates("character.added")
def _added(t: Narrator, event: events.CharacterAdded) -> object:
    if is_batch_twin(t, event.who):
        return None
    if is_import(t):
        t.new_line()
    names = [added.name for added in ([event] if is_import(t) else t.all_of("character.added"))]
    key = f"told.character.added-{event.role}"
    added = Message(key, names=names, count=len(names))
    return sentence(aside(added, event.player and t.message("told.character.played-by", event)))


@narrates("character.granted")
def _granted(t: Narrator, event: events.SheetGranted) -> object:
    name = t.system.words.name
    parts: list[object] = [
        *(Joined([name("stat", key), value]) for key, value in event.stats.items()),
        *(Joined([name("skill", key), value]) for key, value in event.ranks.items()),
        *(name("feat", feat) for feat in event.feats),
        *(Message("told.character.loses", feat=name("feat", feat)) for feat in event.lost_feats),
    ]
    if not parts or is_batch_twin(t, event.who):
        return None
    key = "told.character.sheet" if is_new(t, event.who) else "told.character.sheet-of"
    return t.message(key, event, parts=parts)


@narrates("character.bought")
def _bought(t: Narrator, event: events.Bought) -> object:
    t.new_line()
    what = t.system.words.name("stat" if event.kind == "attribute" else event.kind, event.what)
    return t.message(f"told.character.bought-{event.kind}", event, what=what)


def _is_fetched(t: Narrator, event: belonging_events.ItemEquipped) -> bool:
    """An item that comes onto the sheet only so that an action can name it is told by that."""
    if not t.all_of("fight.declared"):
        return False
    pairs = pairwise(other for _, other in t.events)
    return any(one is event and kind_of(after) == "fight.declared" for one, after in pairs)


@narrates("character.item-equipped")
def _equipped(t: Narrator, event: belonging_events.ItemEquipped) -> object:
    if is_batch_twin(t, event.who) or _is_fetched(t, event) or is_handover(t):
        return None
    item = aside(
        t.system.words.name("item", event.item), *t.system.descriptions.trait_names(event.traits)
    )
    key = t.system.descriptions.equip_sentence(event.traits)
    if key == "told.character.equips" and is_new(t, event.who):
        key = "told.character.with-item"
    return t.message(key, event, item=item)


@narrates("character.item-removed")
def _removed(t: Narrator, event: belonging_events.ItemRemoved) -> object:
    if is_handover(t):
        return None
    return t.message("told.character.unequips", event, item=t.system.words.name("item", event.item))


@narrates("character.item-repaired")
def _repaired(t: Narrator, event: belonging_events.ItemRepaired) -> object:
    return t.message("told.character.repairs", event, item=t.system.words.name("item", event.item))


@narrates("character.item-damaged")
def _damaged(t: Narrator, event: belonging_events.ItemDamaged) -> object:
    if is_handover(t):
        return None
    now = None
    if t.now and t.is_last(event, "who", "item"):
        owner = t.now.character(event.who)
        if event.item in owner.items:
            now = t.system.descriptions.item_facts(t.now, owner, event.item).numbers.get("hp")
    item = t.system.words.name("item", event.item)
    change = t.message("told.character.item-hp", event, item=item, amount=-event.amount)
    return sentence(with_balance(change, now))


@narrates("character.hp-changed")
def _hit_points(t: Narrator, event: HitPointsChanged) -> object:
    now = None
    if t.now and t.is_last(event, "who") and t.now.character(event.who).known:
        now = t.system.sheets.hp(t.now, t.now.character(event.who))
    return sentence(with_balance(t.message("told.character.hp", event), now))


@narrates("character.temp-hp-changed")
def _temp_hit_points(t: Narrator, event: TempHitPointsChanged) -> object:
    sheet = t.now.character(event.who) if t.now and t.is_last(event, "who") else None
    now = sheet.temp_hp if sheet and sheet.known else None
    return sentence(with_balance(t.message("told.character.temp-hp", event), now))


def saved_keys(system: System, action: NamedAction) -> Joined:
    """A named action as it is typed after its name."""
    words, is_own = system.words, action.verb in system.fights.signatures
    keys = (
        Joined(
            [
                words.name("key", key),
                Message("word.yes") if value == "yes" else words.value_name(value),
            ],
            "=",
        )
        for key, value in action.keys.items()
    )
    return Joined([*([words.name("action", action.verb)] if is_own else []), *keys])


@narrates("character.action-saved")
def _action_saved(t: Narrator, event: events.ActionSaved) -> object:
    if is_batch_twin(t, event.who):
        return None
    if is_new(t, event.who):
        return t.message("told.character.with-action", event)
    keys = saved_keys(t.system, NamedAction(event.verb, event.keys))
    action = aside(event.name, keys.parts and keys)
    return t.message("told.character.learns", event, action=action)


@narrates("character.retired")
def _retired(t: Narrator, event: events.CharacterRetired) -> object:
    return t.message("told.character.dies" if event.dead else "told.character.retires", event)


@narrates("character.condition-added")
def _afflicted(t: Narrator, event: ConditionAdded) -> object:
    lasting = event.rounds and t.message(t.system.words.label("length", "told"), event)
    condition = aside(t.system.words.name("condition", event.condition), lasting)
    return t.message("told.character.condition", event, condition=condition)


@narrates("character.condition-removed")
def _relieved(t: Narrator, event: ConditionRemoved) -> object:
    condition = t.system.words.name("condition", event.condition)
    return t.message("told.character.condition-ends", event, condition=condition)
