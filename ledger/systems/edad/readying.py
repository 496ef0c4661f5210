"""Drawing, reloading and putting on armour in the course of a fight."""

from edad.ledger.core.audience import GM
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import candidates, pick, spelled
from edad.ledger.core.parts.fights import Intent
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.fights.steps import counted, mark, remark
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad import outfit
from edad.ledger.systems.edad.attacks import unloaded
from edad.ledger.systems.edad.catalogue import PLACE
from edad.ledger.systems.edad.events import laid_aside
from edad.ledger.systems.edad.hands import HELD, in_the_way
from edad.ledger.systems.edad.options import DRAW
from edad.ledger.systems.edad.plans import Plan, named_in_hand
from edad.ledger.systems.edad.sheet import Sheet
from edad.ledger.systems.edad.turn import COMPLEX, FREE, SIMPLE
from edad.ledger.systems.edad.weapons import Wielded

KINDS = {"draw": HELD, "don": ("armour",)}


def donning(item: str) -> str:
    """The mark that counts the complex actions spent on putting an armour on."""
    return f"donning:{item}"


def put_away(sheet: Sheet, verb: str) -> list[str]:
    """The items, stowed or thrown, that could be drawn or put on."""
    items = sheet.character.items.items()
    return [id for id, i in items if PLACE in i.traits and sheet.gear(id).kind in KINDS[verb]]


def to_reload(fight: Fight, sheet: Sheet) -> list[str]:
    who = sheet.character.id
    return [item for item in sheet.ready("weapon") if counted(fight, who, unloaded(item))]


def _wanted(d: Decision, intent: Intent, sheet: Sheet) -> str:
    """A name on the sheet or, for what is not there yet, a kind in the catalogue."""
    actor, verb, reach = intent.actor, intent.verb, put_away(sheet, intent.verb)
    names = [d.system.words.name("item", item) for item in reach]
    if (text := intent.keys.get("with")) is None:
        if len(reach) != 1:
            key = "edad.which-item" if reach else "edad.nothing-stowed"
            raise Refusal(key, name=actor.name, items=names)
        return reach[0]
    spellings = outfit.own_spellings(actor)
    if candidates(text, reachable := [pair for pair in spellings if pair[1] in reach]):
        return pick("item", text, reachable)
    if not candidates(text, spellings):
        # A player takes only what was theirs. The GM may hand over anything.
        theirs = {item.kind for item in laid_aside(actor)}
        kinds = [
            (name, kind)
            for name, kind in spelled(outfit.kind_labels(sheet.catalogue))
            if sheet.gear(kind).kind in KINDS[verb] and (d.sender == GM or kind in theirs)
        ]
        if candidates(text, kinds):
            return pick("item", text, kinds)
    item, name = d.system.items.find(actor, text), d.system.words.name
    why = "edad.in-use" if sheet.gear(item).kind in KINDS[verb] else "edad.unfit"
    cause = Message(why, item=name("item", item), action=name("action", verb))
    raise Refusal("edad.not-stowed", cause=cause)


def plan_draw(d: Decision, intent: Intent, sheet: Sheet) -> Plan:
    item = _wanted(d, intent, sheet)
    held = intent.actor.items.get(item)
    cost = FREE if Wielded(sheet, item).is_handled else DRAW.value(d.state)
    if held and held.traits[PLACE] == "thrown" and cost == FREE:
        cost = SIMPLE
    return Plan("draw", cost, keys={"with": item})


def plan_don(d: Decision, intent: Intent, sheet: Sheet) -> Plan:
    item = _wanted(d, intent, sheet)
    outfit.check_layers(d, sheet, item)
    return Plan("don", COMPLEX, keys={"with": item})


def plan_reload(d: Decision, intent: Intent, sheet: Sheet) -> Plan:
    empty = to_reload(d.fight, sheet)
    if "with" in intent.keys:
        named = named_in_hand(d, sheet, intent.keys["with"], "weapon").item
        empty = [item for item in empty if item == named]
    if not empty:
        raise Refusal("edad.nothing-to-reload", name=intent.actor.name)
    left = counted(d.fight, intent.actor.id, unloaded(empty[0]))
    return Plan("reload", SIMPLE if left == 1 else COMPLEX, keys={"with": empty[0]})


def fetch(d: Decision, sheet: Sheet, item: str) -> None:
    """Brings what is to be drawn or put on onto the sheet, if it is not there."""
    if item not in sheet.character.items:
        kept = [old.traits for old in laid_aside(sheet.character) if old.kind == item]
        outfit.add(d, sheet.character, item, kept[-1] if kept else {}, stowed=True)


def draw(d: Decision, action: Action, sheet: Sheet) -> None:
    item = action.keys["with"]
    for other in in_the_way(sheet, item):
        outfit.place(d, sheet.character, other, "stowed")
    outfit.place(d, sheet.character, item, None)


def don(d: Decision, action: Action, sheet: Sheet) -> None:
    actor, item = sheet.character, action.keys["with"]
    done = counted(d.fight, actor.id, donning(item)) + 1
    left = (1 if sheet.keyword(item, "handy") else sheet.gear(item).don) - done
    mark(d, actor.id, {donning(item): done if left > 0 else None}, actor.audience)
    if left > 0:
        remark(d, "edad.did.donning", actor, audience=actor.audience, left=left)
    else:
        outfit.place(d, actor, item, None)


def reload(d: Decision, action: Action, sheet: Sheet) -> None:
    actor, key = sheet.character, unloaded(action.keys["with"])
    spent = 2 if action.keys["cost"] == COMPLEX else 1
    left = max(0, counted(d.fight, actor.id, key) - spent)
    mark(d, actor.id, {key: left or None}, actor.audience)
    told = "edad.did.reloading" if left else "edad.did.reload"
    remark(d, told, actor, audience=actor.audience, left=left)
