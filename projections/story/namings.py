"""Names as they were at each position, so that an old entry still reads as it did."""

from typing import NamedTuple

from sqlalchemy import func, select

from edad.projections.tables.queries import seen
from edad.projections.tables.schema import NOBODY, names, writers
from edad.projections.view import View

# A reader who asks for one name goes on to those given within this many records of it.
_NEAR = 5000
_MOST_AT_ONCE = 500


class _Naming(NamedTuple):
    position: int
    name: str
    undone_at: int | None = None


class Namings:
    def __init__(self, view: View) -> None:
        self._view = view
        self._of: dict[str, list[_Naming]] = {}

    def name(self, position: int, who: str) -> str:
        if who not in self._of:
            self._read([who, *self._unread_near(position)[:_MOST_AT_ONCE]])
        undone = None
        for at, name, undone_at in reversed(self._of[who]):
            if at <= position:
                if undone_at is None or undone_at > position:
                    return name
                undone = name if undone is None else undone
        return "?" if undone is None else undone

    def _unread_near(self, position: int) -> list[str]:
        near = names.c.position.between(position - _NEAR, position + _NEAR)
        query = select(names.c.who).where(near).order_by(func.abs(names.c.position - position))
        found = dict.fromkeys(who for (who,) in self._view.tables.rows(query))
        return [who for who in found if who not in self._of]

    def _read(self, ids: list[str]) -> None:
        # Each fight names its fighters again, and most were never called anything else.
        firsts = select(names.c.who, func.min(names.c.position), names.c.name)
        firsts = firsts.where(seen(self._view, names), names.c.who.in_(ids))
        found: dict[str, list[_Naming]] = {who: [] for who in ids}
        for who, at, name in self._view.tables.rows(firsts.group_by(names.c.who, names.c.name)):
            found[who].append(_Naming(at, name))
        self._of |= {who: self._all_of(who) if own[1:] else own for who, own in found.items()}

    def _all_of(self, who: str) -> list[_Naming]:
        undone = (writers.c.place == names.c.entry) & (writers.c.writer == NOBODY)
        query = select(names.c.position, names.c.name, writers.c.position.label("undone"))
        query = query.outerjoin(writers, undone).where(seen(self._view, names), names.c.who == who)
        return [_Naming(*row) for row in self._view.tables.rows(query.order_by(names.c.position))]
