"""What the party holds in common."""

from dataclasses import dataclass

from edad.ledger.core.state.characters import Character
from edad.projections.characters.sheet import Item, item_of
from edad.projections.view import View


@dataclass
class Purse:
    goods: dict[str, int]
    items: list[Item]

    def to_json(self) -> dict[str, object]:
        return {
            "goods": self.goods,
            "items": {item.id: item.facts.to_json() for item in self.items},
        }


def purse_of(view: View) -> Purse:
    return holdings_of(view, view.state.purse)


def holdings_of(view: View, holder: Character) -> Purse:
    items = [item_of(view.state, view.system, holder, id) for id in holder.items]
    return Purse(dict(holder.goods), items)
