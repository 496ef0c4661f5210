from collections.abc import Sequence

from edad.cli.language.output import Columns, Figure, Output, heading
from edad.cli.language.screens import columns
from edad.ledger.messages import Joined, Message
from edad.projections.characters import wording
from edad.projections.characters.purse import Purse
from edad.projections.characters.roster import Member
from edad.projections.characters.sheet import Sheet
from edad.projections.characters.wording import Row, standing_of
from edad.projections.narration.narrator import aside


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


def sheet_screen(sheet: Sheet, *, shopping: bool = True) -> list[object]:
    vitals = (_labelled(row.name, aside(row.value, row.notes)) for row in wording.vitals(sheet))
    trained, untrained = wording.skills(sheet, trained=True), wording.skills(sheet, trained=False)
    skills: list[object] = [_table(trained)] if trained else []
    if untrained:
        skills.append(Columns([[_labelled(Message("sheet.untrained"), _inline(untrained))]]))
    feats, items, actions = wording.feats(sheet), wording.items(sheet), wording.actions(sheet)
    lists = [_labelled(row.name, row.value) for row in wording.lists(sheet)]
    # An NPC with no karma has nothing to spend, and its sheet is read in the thick of a fight.
    shopping &= sheet.character.role == "pc" or sheet.character.karma > 0
    offers = (
        [[_labelled(row.name, row.value)] for row in wording.purchases(sheet)] if shopping else []
    )
    breaches = [[breach.text] for breach in sheet.breaches]
    return [
        heading(aside(sheet.character.name, *wording.identity(sheet))),
        Joined(vitals, " · "),
        _labelled(Message("screen.label.stats"), _inline(wording.stats(sheet))),
        *lists,
        *_section("sheet.breaches", breaches and [Columns(breaches)]),
        *_section("screen.label.skills", skills),
        *_section("screen.label.feats", feats and [_table(feats)]),
        *_section("screen.label.items", items and [_table(items)]),
        *_section("sheet.actions", actions and [_table(actions)]),
        *_section("sheet.can-buy", offers and [Columns(offers)]),
    ]


def purse_screen(purse: Purse) -> list[object]:
    if not (purse.goods or purse.items):
        return [Message("sheet.empty-purse")]
    goods = Columns(list(purse.goods.items()))
    # What an item is worth in a fight depends on who holds it.
    items = [row._replace(notes=None) for row in wording.items(purse)]
    title = heading(Message("sheet.capital", text=Message("belongings.purse")))
    return [title, goods, *_section("screen.label.items", items and [_table(items)])]


def roster_screen(members: list[Member]) -> Output:
    rows, has_worth = [], any(member.worth is not None for member in members)
    for member in members:
        c = member.character
        health = Figure(Joined([member.hp, member.max_hp], "/") if c.known else "?")
        karma = Figure(member.karma if c.role == "pc" else "")
        figures = [health, karma, *[Figure(member.worth)] * has_worth]
        rows.append((c.name, c.player or Message(f"word.{c.role}"), *figures, standing_of(c)))
    table = Columns(
        rows, columns("name", "player", "hp", "karma", *["worth"] * has_worth), indent=0
    )
    data = {member.character.name: member.to_json() for member in members}
    return Output({"characters": data}, [table if rows else Message("screen.no-characters")])
