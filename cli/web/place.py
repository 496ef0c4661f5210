"""A live page: its panels, which follow the campaign, and its cards, which open on a tap.

Each is a function that gives values, and a macro of the same name in `templates/places/PLACE.html`
that takes `page` and those values.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import Any, TypeVar

from edad.cli.web.page_context import PageContext
from edad.cli.web.rendering import macros
from edad.ledger.core.names import CharacterId
from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record

Values = dict[str, Any]
Panel = Callable[[PageContext], Values]
Card = Callable[[PageContext, str], Values]
# Whether a record may change a panel, given the viewer's own characters.
Follows = Callable[[Record, Container[CharacterId]], bool]
P = TypeVar("P", bound=Panel)
C = TypeVar("C", bound=Card)
_CARDS: dict[str, tuple["Place", Card, bool]] = {}
_SLOW: set[str] = set()


def the_state(record: Record, own: Container[CharacterId]) -> bool:
    return record.changes_state


def all_but_the_fight(record: Record, own: Container[CharacterId]) -> bool:
    return record.changes_state and not record.event.of_fight


def every_entry(record: Record, own: Container[CharacterId]) -> bool:
    return True


@dataclass(eq=False)
class Place:
    """Its macro `page(panel)` lays it out, and `panel(name, class)` sets a panel there."""

    name: str
    has_log: bool = False
    panels: dict[str, tuple[Panel, Follows]] = field(default_factory=dict)

    def panel(self, follows: Follows = the_state) -> Callable[[P], P]:
        """A panel whose values hold `follows` goes by that instead, until it is next drawn."""

        def register(values: P) -> P:
            self.panels[values.__name__] = values, follows
            return values

        return register

    def card(self, *, players: bool = False, slow: bool = False) -> Callable[[C], C]:
        """Any page can open it, with `c.card(name, subject, label)` or by a `form.query`.

        That form's fields are the page's query. A `slow` card is drawn where it holds up nobody.
        """

        def register(values: C) -> C:
            assert values.__name__ not in _CARDS
            _CARDS[values.__name__] = self, values, players
            _SLOW.update([values.__name__] if slow else [])
            return values

        return register

    def macro(self, name: str, language: str) -> Callable[..., str]:
        found: Callable[..., str] = getattr(macros(f"places/{self.name}.html", language), name)
        return found

    def draw(self, panel: str, page: PageContext) -> tuple[str, Follows]:
        give_values, follows = self.panels[panel]
        values = give_values(page)
        follows = values.pop("follows", follows)
        return str(self.macro(panel, page.language)(page, **values)).strip(), follows


def is_slow(card: str) -> bool:
    return card.partition("/")[0] in _SLOW


def draw_card(page: PageContext, address: str) -> str:
    name, _, subject = address.partition("/")
    if name not in _CARDS:
        raise Refusal("web.not-offered")
    place, values, for_players = _CARDS[name]
    if not (page.is_gm or for_players):
        raise Refusal("player.gm-only")
    return str(place.macro(name, page.language)(page, **values(page, subject)))
