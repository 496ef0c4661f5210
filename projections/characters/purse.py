"""What the party holds in common."""

from dataclasses import dataclass

from edad.projections.characters.sheet import Item, item_of
from edad.projections.view import View


@dataclass(frozen=True)
class Purse:
    goods: dict[str, int]
    items: list[Item]

    def to_json(self) -> dict[str, object]:
        return {"goods": self.goods, "items": {item.id: item.facts for item in self.items}}


def purse_of(view: View) -> Purse:
    state, purse = view.state, view.state.purse
    return Purse(dict(purse.goods), [item_of(state, view.system, purse, id) for id in purse.items])
