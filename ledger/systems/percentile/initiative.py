"""Initiative, which is rolled once, and the usual order that it gives."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId, normalise
from edad.ledger.core.numbers import whole
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Fight
from edad.ledger.dice.rolling import Throw, terms_of
from edad.ledger.fights.steps import mark, marked
from edad.ledger.fights.turns import outranks
from edad.ledger.refusal import Refusal
from edad.ledger.systems.percentile import sheet


def usual_order(fight: Fight) -> list[CharacterId]:
    """What the order goes back to after a round in which someone waited."""
    return list(marked(fight.marks, "usual"))


def score(fight: Fight, who: CharacterId) -> int | None:
    """None when the GM gave the place, or when the viewer may not know."""
    rolled = fight.fighters[who].marks.get("initiative")
    return rolled if isinstance(rolled, int) else None


def read_modifiers(d: Decision, text: str) -> dict[CharacterId, int]:
    """Reads `Ana:2,bandits:-3`, where a name is a side's or a combatant's."""
    fighters = d.fight.fighters
    modifiers: dict[CharacterId, int] = {}
    for part in text.split(","):
        name, _, amount = map(str.strip, part.rpartition(":"))
        if not name:
            raise Refusal("percentile.whose-modifier", text=part)
        side = [
            who for who, fighter in fighters.items() if normalise(fighter.side) == normalise(name)
        ]
        for who in side or [character.id for character in d.actors(name)]:
            if who not in fighters:
                raise Refusal("fight.not-in", name=d.state.character(who).name)
            modifiers[who] = modifiers.get(who, 0) + whole(amount, "bonus")
    return modifiers


def roll(d: Decision, character: Character, modifier: int) -> int:
    dexterity = sheet.number(character, "dex")
    terms = terms_of(("percentile.stat.dex", dexterity), ("rule.term.bonus", modifier))
    throw = Throw(d, "initiative", "1d6", character, terms=terms)
    throw.record()
    mark(d, character.id, {"initiative": int(throw.total)}, character.audience)
    return int(throw.total)


def rank(d: Decision, who: CharacterId) -> list[CharacterId]:
    """Puts a newcomer in the usual order, and gives those who come after."""
    fight, order = d.fight, usual_order(d.fight)
    own = score(fight, who)

    def yields(other: CharacterId) -> bool:
        theirs = score(fight, other)
        if own is None or theirs is None:
            return False
        return outranks(fight, who, other, own - theirs)

    index = next((i for i, other in enumerate(order) if yields(other)), len(order))
    mark(d, None, {"usual": (*order[:index], who, *order[index:])})
    return order[index:]
