"""Every number on a sheet, with its parts and the ways to name it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from edad.ledger.core.figures import Fact, Part, counting, sum_of
from edad.ledger.core.names import candidates, nearest, normalise
from edad.ledger.core.numbers import Amount
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import System, load_system
from edad.ledger.messages import Joined, Message, Typed, has, render, spellings, word
from edad.ledger.messages.catalogue import LANGUAGES
from edad.ledger.refusal import Refusal


class SheetFigure(NamedTuple):
    """`path` is where `sheet --json` has it, and its parts add up to its value."""

    path: str
    name: object
    spellings: list[str]
    value: Amount
    parts: list[Part]


def _spelled(id: str, label: str, name: object) -> list[str]:
    return [id, *spellings(label), *(render(name, language) for language in LANGUAGES)]


def _figure(
    path: str, name: object, names: Iterable[str], value: Amount, parts: list[Part]
) -> SheetFigure:
    rest = counting(Part("sheet.term.rules", value - sum_of(parts)))
    printed = (render(name, language) for language in LANGUAGES)
    return SheetFigure(
        path, name, list(dict.fromkeys([*names, *printed, path])), value, [*parts, *rest]
    )


def _balance(path: str, name: object, names: list[str], value: int, fact: Fact) -> SheetFigure:
    return _figure(path, name, names, value, [Part("sheet.term.rules", value, (fact,))])


def _figure_label(system: System, key: str) -> str:
    labels = (
        system.words.label("figure", key),
        f"sheet.figure.{key}",
        system.words.label("key", key),
    )
    return next(filter(has, labels), labels[0])


def worth_of(state: State, character: Character) -> int | None:
    """What an NPC or a model counts for in the award. Only the GM reads such a sheet."""
    has_one = character.role != "pc" and character.known
    return load_system(state.system).purchases.worth(state, character) if has_one else None


def figures_of(state: State, system: System, character: Character) -> Iterator[SheetFigure]:
    """Where two share a name, it means the first: a skill comes before the weapon named for it."""

    def own(key: str, value: Amount, parts: list[Part], path: str = "") -> SheetFigure:
        label = _figure_label(system, key)
        return _figure(path or key, word(label), [key, *spellings(label)], value, parts)

    def named(kind: str, key: str, value: Amount, parts: list[Part]) -> SheetFigure:
        name = system.words.name(kind, key)
        names = _spelled(key, system.words.label(kind, key), name)
        return _figure(f"{kind}s.{key}", name, names, value, parts)

    whole = system.explanations.max_hp_parts(state, character)
    wounds = Part("sheet.term.wound", -character.wounds, (("wounds", ""),))
    yield own("hp", system.sheets.hp(state, character), [*whole, wounds])
    yield own("max_hp", system.sheets.max_hp(state, character), whole)
    karma = Part("sheet.figure.karma", character.karma, (("karma", ""),))
    yield own("karma", character.karma, [karma])
    if (worth := worth_of(state, character)) is not None:
        yield own("worth", worth, system.purchases.worth_parts(state, character))
    for key, parts in system.explanations.figures(state, character).items():
        yield own(key, sum_of(parts), parts, f"figures.{key}")
    for key, stat in system.sheets.shown_stats(state, character).items():
        if isinstance(stat, int):
            yield named("stat", key, stat, system.explanations.stat_parts(state, character, key))
    for key, score in system.sheets.skills(state, character).items():
        yield named("skill", key, score, system.explanations.skill_parts(state, character, key))
    for item in character.items:
        yield from _item_figures(state, system, character, item)
    providence = Message("sheet.figure.providence")
    for cult, pool in character.pools.items():
        names = [cult, *(["providence"] if len(character.pools) == 1 else [])]
        name = Joined([providence, cult])
        yield _balance(f"providence.{cult}", name, names, pool.total, ("providence", cult))
    for thing, amount in character.goods.items():
        yield _balance(f"goods.{thing}", thing, [thing], amount, ("goods", thing))


def _item_figures(
    state: State, system: System, character: Character, item: str
) -> Iterator[SheetFigure]:
    name = system.words.name("item", item)
    names = _spelled(item, system.words.label("item", item), name)
    numbers = system.descriptions.item_facts(state, character, item).numbers
    for key, value in numbers.items():
        label = _figure_label(system, key)
        typed = [f"{one} {other}" for one in names for other in (key, *spellings(label))]
        alone = names if key == "hp" or len(numbers) == 1 else []
        shown = Message("told.aside", text=word(label), aside=name)
        parts = system.explanations.item_parts(state, character, item, key)
        yield _figure(f"items.{item}.{key}", shown, [*typed, *alone], value, parts)


def find_figure(figures: list[SheetFigure], character: Character, text: str) -> SheetFigure:
    wanted = text.replace(".", " ")
    names = [
        (name.replace(".", " "), index)
        for index, figure in enumerate(figures)
        for name in figure.spellings
    ]
    found = candidates(wanted, names)
    if len(found) == 1 or (found and normalise(found[0][0]) == normalise(wanted)):
        return figures[found[0][1]]
    known = [
        Typed(f.name.key, f.spellings[0])
        if isinstance(f.name, Message) and not f.name.values
        else f.name
        for f in figures
    ]
    places = dict(reversed(names))
    close = [index for _, index in found[:8]] or [places[n] for n in nearest(wanted, places)]
    if near := [known[index] for index in dict.fromkeys(close)]:
        raise Refusal("sheet.near-field", name=character.name, text=text, near=near)
    raise Refusal("sheet.unknown-field", name=character.name, text=text, known=known)
