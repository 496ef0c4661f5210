from edad.cli.language.output import Columns, Figure, heading
from edad.cli.language.screens import section
from edad.ledger.messages import Joined, Message
from edad.projections.characters import wording
from edad.projections.characters.purse import Purse
from edad.projections.characters.sheet import Sheet
from edad.projections.characters.wording import Row
from edad.projections.narration.narrator import aside


def _labelled(label: object, text: object) -> Message:
    return Message("told.labelled", label=Message("sheet.capital", text=label), text=text)


def _inline(rows: list[Row]) -> list[object]:
    return [aside(Joined([row.name, row.value]), row.notes) for row in rows]


def _table(rows: list[Row]) -> Columns:
    if all(row.value is None for row in rows):
        return Columns([(row.name, row.notes) for row in rows])
    return Columns([(row.name, Figure(row.value), row.notes) for row in rows])


def sheet_screen(sheet: Sheet, language: str, *, shopping: bool = True) -> list[object]:
    vitals = (_labelled(row.name, aside(row.value, row.notes)) for row in wording.vitals(sheet))
    trained, untrained = (wording.skills(sheet, language, trained=has) for has in (True, False))
    skills: list[object] = [_table(trained)] if trained else []
    if untrained:
        skills.append(Columns([[_labelled(Message("sheet.untrained"), _inline(untrained))]]))
    feats, items, actions = wording.feats(sheet), wording.items(sheet), wording.actions(sheet)
    lists = [_labelled(row.name, row.value) for row in wording.lists(sheet)]
    # An NPC with no karma has nothing to spend, and its sheet is read in the thick of a fight.
    shopping &= sheet.character.role == "pc" or sheet.character.karma > 0
    offers = (
        [[_labelled(row.name, row.value)] for row in wording.purchases(sheet, language)]
        if shopping
        else []
    )
    breaches = [[breach.text] for breach in sheet.breaches]
    return [
        heading(aside(sheet.character.name, *wording.identity(sheet))),
        Joined(vitals, " · "),
        _labelled(Message("screen.label.stats"), _inline(wording.stats(sheet))),
        *lists,
        *section(Message("sheet.breaches"), breaches and [Columns(breaches)]),
        *section(Message("screen.label.skills"), skills),
        *section(Message("screen.label.feats"), feats and [_table(feats)]),
        *section(Message("screen.label.items"), items and [_table(items)]),
        *section(Message("sheet.actions"), actions and [_table(actions)]),
        *section(Message("sheet.can-buy"), offers and [Columns(offers)]),
    ]


def purse_screen(purse: Purse) -> list[object]:
    if not (purse.goods or purse.items):
        return [Message("sheet.empty-purse")]
    goods = Columns(list(purse.goods.items()))
    # What an item is worth in a fight depends on who holds it.
    items = [row._replace(notes=None) for row in wording.items(purse)]
    title = heading(Message("sheet.capital", text=Message("belongings.purse")))
    return [title, goods, *section(Message("screen.label.items"), items and [_table(items)])]
