"""A character's sheet."""

from dataclasses import dataclass

from edad.ledger.characters.state import Character, Stat
from edad.ledger.numbers import Amount
from edad.ledger.state import State
from edad.ledger.system import System


@dataclass(frozen=True)
class Sheet:
    system: System
    character: Character
    hp: int
    max_hp: int
    stats: dict[str, Stat]
    skills: dict[str, Amount]
    items: dict[str, dict[str, object]]

    def to_json(self) -> dict[str, object]:
        character = self.character
        return {
            "name": character.name,
            "role": character.role,
            "player": character.player,
            "status": character.status,
            "hp": self.hp,
            "max_hp": self.max_hp,
            "down": character.down,
            "karma": character.karma,
            "stats": self.stats,
            "skills": self.skills,
            "ranks": dict(character.ranks),
            "feats": list(character.feats),
            "items": self.items,
            "goods": dict(character.goods),
            "providence": {cult: pool.total for cult, pool in character.pools.items()},
            "cults": list(character.cults),
            "powers": list(character.powers),
            "conditions": list(character.conditions),
        }


def sheet_of(state: State, system: System, character: Character) -> Sheet:
    return Sheet(
        system,
        character,
        system.hp(state, character),
        system.max_hp(state, character),
        system.shown_stats(state, character),
        system.skills(state, character),
        {item: system.item_facts(state, character, item) for item in character.items},
    )
