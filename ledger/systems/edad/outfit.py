"""Items come onto a sheet, move between hand and pack, and leave it."""

from collections.abc import Iterator, Mapping

from edad.ledger.characters.belonging_events import ItemEquipped, ItemRemoved
from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Breach, sum_of
from edad.ledger.core.names import (
    candidates,
    clean_name,
    labelled,
    normalise,
    pick_word,
    spelled,
)
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character, Item, Stat
from edad.ledger.messages import Joined, Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.common.items import PlainItems, free_name
from edad.ledger.systems.edad.catalogue import (
    BARE_HANDS,
    PLACE,
    Catalogue,
    catalogue_of,
    keywords_of,
)
from edad.ledger.systems.edad.events import (
    ItemLaidAside,
    ItemTakenBack,
    laid_aside,
)
from edad.ledger.systems.edad.hands import HELD, allowances, grip, takes_both
from edad.ledger.systems.edad.keywords import (
    as_parameters,
    check_keywords,
    keywords_for,
    read_keywords,
    split_item,
)
from edad.ledger.systems.edad.sheet import Sheet

MOST_ARMOURS = 2


def own_spellings(character: Character) -> list[tuple[str, str]]:
    """Each way to type each of the character's items."""
    return [
        (name + id.removeprefix(item.kind), id)
        for id, item in character.items.items()
        for name, _ in spelled(labelled("edad.item", [item.kind]))
    ]


def kind_labels(catalogue: Catalogue) -> dict[str, str]:
    return labelled("edad.item", (kind for kind in catalogue.items if kind != BARE_HANDS))


def add(
    d: Decision,
    character: Character,
    kind: str,
    traits: dict[str, Stat],
    *,
    stowed: bool,
    new: bool = False,
) -> str:
    """Unless it is `new`, it is the like item that was last laid aside, with its damage."""
    item = free_name(character, kind)
    placed = traits | ({PLACE: "stowed"} if stowed else {})
    d.emit(ItemEquipped(who=character.id, item=item, kind=kind, traits=placed), character.audience)
    if not new and any((old.kind, old.traits) == (kind, traits) for old in laid_aside(character)):
        d.emit(ItemTakenBack(who=character.id, item=item), character.audience)
        if character.items[item].wear:
            left = sum_of(Sheet(d.state, character).item_hp(item))
            d.warn("edad.still-worn", item=d.system.words.name("item", item), hp=left)
    return item


def place(d: Decision, character: Character, item: str, where: str | None) -> None:
    """With no place, the item is held or worn. It keeps its damage."""
    held = character.items[item]
    traits = keywords_of(held) | ({PLACE: where} if where else {})
    moved = ItemEquipped(who=character.id, item=item, kind=held.kind, traits=traits)
    d.emit(moved, character.audience)


def check_layers(d: Decision, sheet: Sheet, item: str) -> None:
    worn = [d.system.words.name("item", other) for other in sheet.in_use("armour") if other != item]
    name = sheet.character.name
    d.require(len(worn) < MOST_ARMOURS, "edad.too-many-armours", name=name, worn=worn)


def _check_room(d: Decision, sheet: Sheet, item: str) -> None:
    character, kind = sheet.character, sheet.gear(item).kind
    if kind == "armour":
        check_layers(d, sheet, item)
    elif kind in HELD and grip(sheet, held := sheet.in_use(*HELD)) is None:
        _refuse_full_hands(d, sheet, item, [other for other in held if other != item])
    if (pull := sheet.keyword(item, "pull")) > max(0, sheet.bonus("str")):
        d.warn("edad.too-weak", name=character.name, pull=pull, bonus=sheet.bonus("str"))
    if kind != "object" and (fight := d.state.open_fight) and fight.holds(character.id):
        d.warn("edad.equipped-in-fight", action="don" if kind == "armour" else "draw")


def _refuse_full_hands(d: Decision, sheet: Sheet, item: str, others: list[str]) -> None:
    name, hands = d.system.words.name, grip(sheet, others) or {}
    holding = [
        Message(f"edad.holding.{hands.get(other, 'both')}", item=name("item", other))
        for other in others
    ]
    load, room = sum_of(sheet.item_load(item)), allowances(sheet)
    needs = Message("edad.needs-room", load=load, main=room["main"], off=room["off"])
    gears = [sheet.gear(held) for held in (item, *others)]
    ways = [Message(f"edad.both.{kind}") for kind in HELD if any(g.kind == kind for g in gears)]
    how = Message("edad.both.how", main=room["main"], off=room["off"], ways=Joined(ways))
    d.require(
        False,
        "edad.hands-full",
        how="" if any(gear.two_handed for gear in gears) else how,
        name=sheet.character.name,
        item=name("item", item),
        holding=holding,
        needs=Message("edad.needs-both-hands") if takes_both(sheet, item) else needs,
    )


class EdadItems(PlainItems):
    stows = True

    def equip(
        self,
        d: Decision,
        character: Character,
        text: str,
        keywords: tuple[str, ...],
        keys: Mapping[str, str],
    ) -> None:
        sheet = Sheet(d.state, character)
        labels = kind_labels(sheet.catalogue)
        names = (name for name, _ in (*spelled(labels), *own_spellings(character)))
        text, words = split_item(text, keywords, names)
        traits = read_keywords(words, keys)
        stowed, new = traits.pop("stowed", None), traits.pop("new", None)
        own = [id for name, id in own_spellings(character) if normalise(name) == normalise(text)]
        if own:
            kind = character.items[own[0]].kind
        elif "load" in traits and not candidates(text, spelled(labels)):
            kind = clean_name(text)
        else:
            kind = pick_word("item", text, labels)
        check_keywords(d, kind, sheet.gear(own[0] if own else kind), traits)
        at_hand = [
            id
            for id in [*own, *character.items]
            if (held := character.items[id]).kind == kind
            and PLACE in held.traits
            and traits in ({}, keywords_of(held))
        ]
        if at_hand and not (stowed or new):
            place(d, character, item := at_hand[0], None)
        else:
            item = add(d, character, kind, traits, stowed=bool(stowed), new=bool(new))
        if not stowed:
            _check_room(d, sheet, item)
        self.warn_of_load(d, character)

    def on_offer(self, state: State) -> list[tuple[str, list[object]]]:
        listed = (one for one in self.system.catalogue.listings(state) if one.kind == "item")
        return [(one.id, one.details) for one in listed if one.id != BARE_HANDS]

    def parameters(self, state: State, item: str | None) -> list[Parameter]:
        if item is None:
            return [key._replace(required=True, default="0") for key in as_parameters(["load"])]
        return as_parameters([*keywords_for(catalogue_of(state).items[item]), "stowed", "new"])

    def is_stowed(self, item: Item) -> bool:
        return PLACE in item.traits

    def receive(self, d: Decision, character: Character, name: str, item: Item) -> str:
        return add(d, character, item.kind, keywords_of(item), stowed=True, new=True)

    def is_catalogued(self, state: State, text: str) -> bool:
        names = (name for name, _ in spelled(kind_labels(catalogue_of(state))))
        return any(f"{normalise(text)} ".startswith(f"{normalise(name)} ") for name in names)

    def alike(self, character: Character, item: str) -> list[str]:
        sorts = {name: (held.kind, keywords_of(held)) for name, held in character.items.items()}
        return [name for name, sort in sorts.items() if sort == sorts[item]]

    def breaches(self, state: State, character: Character) -> Iterator[Breach]:
        sheet, name = Sheet(state, character), character.name
        if overload := sheet.overload():
            load, penalty = sum_of(sheet.load()), overload[0].amount
            yield Breach(
                "overloaded", Message("edad.overloaded", name=name, load=load, penalty=penalty)
            )
        if (held := sheet.in_use(*HELD)) and grip(sheet, held) is None:
            items = [self.words.name("item", item) for item in held]
            yield Breach("hands", Message("sheet.breach.hands", items=items))
        if len(worn := sheet.in_use("armour")) > MOST_ARMOURS:
            items = [self.words.name("item", item) for item in worn]
            yield Breach("armour", Message("sheet.breach.armour", most=MOST_ARMOURS, items=items))

    def unequip(self, d: Decision, character: Character, item: str) -> None:
        d.emit(ItemLaidAside(who=character.id, item=item), character.audience)
        d.emit(ItemRemoved(who=character.id, item=item), character.audience)

    def stow(self, d: Decision, character: Character, item: str) -> None:
        if character.items[item].traits.get(PLACE) == "stowed":
            raise Refusal("edad.already-stowed", item=d.system.words.name("item", item))
        place(d, character, item, "stowed")

    def spellings(self, character: Character) -> list[tuple[str, str]]:
        return own_spellings(character)
