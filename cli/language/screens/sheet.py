from collections.abc import Sequence

from edad.cli.language.output import Columns, Figure, Output, heading
from edad.cli.language.screens import columns
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Joined, Message
from edad.projections.characters.sheet import Row, Sheet, pool_text, standing_of
from edad.projections.narration.narrator import aside
from edad.projections.view import View

__all__ = ["pool_text", "roster_screen", "sheet_screen", "standing_of"]


def _labelled(label: object, text: object) -> Message:
    return Message("told.labelled", label=Message("sheet.capital", text=label), text=text)


def _inline(rows: list[Row]) -> list[object]:
    return [aside(Joined([row.name, row.value]), row.notes) for row in rows]


def _table(rows: list[Row]) -> Columns:
    if all(row.value is None for row in rows):
        return Columns([(row.name, row.notes) for row in rows])
    return Columns([(row.name, Figure(row.value), row.notes) for row in rows])


def _section(title: str, body: Sequence[object]) -> list[object]:
    return ["", heading(Message(title)), *body] if body else []


def sheet_screen(sheet: Sheet) -> list[object]:
    vitals = (_labelled(row.name, aside(row.value, row.notes)) for row in sheet.vitals())
    trained, untrained = sheet.skill_rows(trained=True), sheet.skill_rows(trained=False)
    skills: list[object] = [_table(trained)] if trained else []
    if untrained:
        skills.append(Columns([[_labelled(Message("sheet.untrained"), _inline(untrained))]]))
    feats, items = sheet.feat_rows(), sheet.item_rows()
    lists = [_labelled(row.name, row.value) for row in sheet.lists()]
    # An NPC with no karma has nothing to spend, and its sheet is read in the thick of a fight.
    shopping = sheet.character.role == "pc" or sheet.character.karma > 0
    offers = [[_labelled(row.name, row.value)] for row in sheet.offer_rows()] if shopping else []
    return [
        heading(aside(sheet.character.name, *sheet.identity())),
        Joined(vitals, " · "),
        _labelled(Message("screen.label.stats"), _inline(sheet.stat_rows())),
        *lists,
        *_section("screen.label.skills", skills),
        *_section("screen.label.feats", feats and [_table(feats)]),
        *_section("screen.label.items", items and [_table(items)]),
        *_section("sheet.can-buy", offers and [Columns(offers)]),
    ]


def roster_screen(view: View, characters: list[Character]) -> Output:
    state, system = view.state, view.system
    data: dict[str, object] = {}
    rows = []
    for c in sorted(characters, key=lambda c: ("pc", "npc", "model").index(c.role)):
        hp, max_hp, karma = None, None, None
        if c.known:
            hp, max_hp, karma = system.sheets.hp(state, c), system.sheets.max_hp(state, c), c.karma
        facts = {"role": c.role, "player": c.player, "status": c.status, "down": c.down}
        data[c.name] = facts | {"hp": hp, "max_hp": max_hp, "karma": karma}
        health = Figure(Joined([hp, max_hp], "/") if c.known else "?")
        who = c.player or Message(f"word.{c.role}")
        rows.append((c.name, who, health, Figure(karma if c.role == "pc" else ""), standing_of(c)))
    table = Columns(rows, columns("name", "player", "hp", "karma"), indent=0)
    return Output({"characters": data}, [table if rows else Message("screen.no-characters")])
