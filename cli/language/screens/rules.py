from edad.cli.language.output import Columns, Output, faint, heading
from edad.cli.language.screens import columns
from edad.ledger.messages import Joined, Message
from edad.projections.characters.wording import priced
from edad.projections.rules.catalogue import Catalogue
from edad.projections.rules.cults import CultListing
from edad.projections.rules.options import Setting


def cults_screen(cults: list[CultListing]) -> Output:
    rows = [
        (c.name, Message("word.exclusive") if c.exclusive else "", priced(c.prices), c.faithful)
        for c in cults
    ]
    table = Columns(rows, columns("cult", "", "powers", "faithful"), indent=0)
    data = {cult.name: cult.to_json() for cult in cults}
    return Output({"cults": data}, [table if rows else Message("screen.no-cults")])


def options_screen(settings: list[Setting]) -> Output:
    rows = [(*s.shown, s.meaning) for s in settings]
    table = Columns(rows, columns("option", "value", "default", "meaning"), indent=0)
    return Output({"options": {setting.key: setting.to_json() for setting in settings}}, [table])


def catalogue_screen(catalogue: Catalogue, *, ids: bool) -> Output:
    """`ids` adds a column of ids, which are English words and so of use only in English."""
    lines: list[object] = []
    for section in catalogue.sections:
        rows = [
            (each.id + "*" * each.changed, name, each.details)
            if ids
            else (Joined([name, "*" * each.changed], ""), each.details)
            for name, each in section.listings
        ]
        lines += [heading(section.title), Columns(rows), ""]
    if catalogue.changed:
        lines += [faint(Message("catalogue.changed")), ""]
    shown = [Message("catalogue.none")] if catalogue.is_empty else lines[:-1]
    return Output(catalogue.to_json, shown)
