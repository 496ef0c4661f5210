"""What was imported. Each roll has a line."""

from edad.ledger.imports.events import RollImported, RollsImported, RowsImported
from edad.ledger.messages import Joined, Message
from edad.projections.narration.narrator import Narrator, aside, narrates


@narrates("import.rows-imported")
def _rows(t: Narrator, event: RowsImported) -> object:
    return Message(f"import.told.{event.what}")


@narrates("import.rolls-imported")
def _announced(t: Narrator, event: RollsImported) -> object:
    key = "import.told.hidden-rolls" if event.hidden else "import.told.rolls"
    return Message(key, count=event.count, origin=Message(f"import.origin.{event.origin}"))


@narrates("import.roll")
def _roll(t: Narrator, event: RollImported) -> object:
    t.new_line()
    who = roller(t, event) or Message("import.told.someone")
    key = "told.lead.roll-for" if event.text else "told.lead.roll"
    lead = Message(key, who=who, what=event.text)
    mark = Message("import.told.mark")
    working = aside(_arithmetic(event), mark, event.time and _readable(event.time))
    t.say(Message("told.roll.plain", lead=lead, working=working))
    t.new_line()
    return None


def roller(t: Narrator, event: RollImported) -> str:
    """The character, or the speaker for a viewer who has never met that character."""
    name = t.name(event.by) if event.by else "?"
    return event.speaker if name == "?" else name


def _arithmetic(event: RollImported) -> object:
    faces: list[object] = [
        *(d.face if d.kept else Message("told.roll.dropped", face=d.face) for d in event.dice),
        *event.loose,
    ]
    rolled: object = event.formula
    if faces:
        rolled = aside(event.formula or Message("import.told.dice", count=len(faces)), faces)
    if event.total is None:
        return rolled or Message("import.told.no-result")
    return Joined([rolled, "=", event.total]) if rolled else event.total


def _readable(time: str) -> str:
    is_iso = time[10:11] == "T" and time[:4].isdigit()
    return f"{time[:10]} {time[11:16]}{' UTC' * time.endswith('Z')}" if is_iso else time
