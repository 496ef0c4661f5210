"""The cults, with the price of their powers and who practises them."""

from dataclasses import dataclass

from edad.projections.view import View


@dataclass(frozen=True)
class CultListing:
    name: str
    exclusive: bool
    prices: dict[str, int]
    faithful: list[str]

    def to_json(self) -> dict[str, object]:
        return {"exclusive": self.exclusive, "powers": self.prices, "faithful": self.faithful}


def cults(view: View) -> list[CultListing]:
    state = view.state
    return [
        CultListing(
            name,
            cult.exclusive,
            dict(cult.prices),
            [character.name for character in state.on_stage() if name in character.cults],
        )
        for name, cult in state.cults.items()
    ]
