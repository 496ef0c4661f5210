"""The numbers on an Edad sheet. Each is a list of parts, which a roll and `why` both read."""

from decimal import Decimal
from functools import lru_cache

from edad.ledger.core.figures import Fact, Part, counting, sum_of
from edad.ledger.core.numbers import Amount, exact
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import SHARED_STATS
from edad.ledger.systems.edad.catalogue import PLACE, WEAPON_EFFECTS, Gear, catalogue_of, rule_key
from edad.ledger.systems.edad.options import INITIATIVE_FEAT

# The stat that holds a racial or other bonus: `bonus.stealth`.
OWN_BONUS = "bonus."
_SHORT_LABELS = {"weapon-handling": "edad.term.handling", "weapon-mastery": "edad.term.mastery"}
_LIGHT_OR_HEAVY_LOAD, _LIGHT_OR_HEAVY_HP = 20, 50
_OBJECT = Gear()


def stat_label(key: str) -> str:
    return f"rule.stat.{key}" if key in SHARED_STATS else f"edad.stat.{key}"


@lru_cache(maxsize=1024)
def _stat_part(key: str, amount: int, label: str = "") -> Part:
    """Each roll asks for several, and they recur."""
    return Part(label or stat_label(key), amount, (("stat", key),))


class Sheet:
    """It keeps no number, so it stays true while a decision moves the state on."""

    def __init__(self, state: State, character: Character) -> None:
        self.state = state
        self.character = character
        self.catalogue = catalogue_of(state)

    def attribute(self, key: str) -> int:
        return int(self.character.stats.get(key, 10))

    def bonus(self, key: str) -> int:
        return self.attribute(key) - 10

    def bonus_part(self, key: str) -> Part:
        return _stat_part(key, self.bonus(key))

    def stat_part(self, key: str, default: int = 0, label: str = "") -> Part:
        return _stat_part(key, int(self.character.stats.get(key, default)), label)

    def has(self, feat: str, skill: str | None = None) -> bool:
        return (feat if skill is None else f"{feat}:{skill}") in self.character.feats

    def feat_parts(self, effect: str, skill: str = "") -> list[Part]:
        """What feats add to something. `skill` is that of the weapon in use."""
        parts, feats = [], self.character.feats
        for id in dict.fromkeys(feats):
            name, _, weapon = id.partition(":")
            feat = self.catalogue.feats.get(name)
            if feat is None or effect not in feat.bonus:
                continue
            if not weapon or weapon == skill or effect not in WEAPON_EFFECTS:
                amount = feat.bonus[effect] * (feats.count(id) if feat.repeatable else 1)
                facts = (("feat", id), ("rule", rule_key("feat", name)))
                parts.append(Part(_SHORT_LABELS.get(name, f"edad.feat.{name}"), amount, facts))
        return parts

    def max_hp(self) -> list[Part]:
        own = counting(self.stat_part("racial-hp"), *self.feat_parts("hp"))
        return [self.stat_part("con", 10), *own]

    def initiative(self, *, surprised: bool = False) -> list[Part]:
        attributes = [] if surprised else [self.bonus_part("dex"), self.bonus_part("int")]
        each, times = INITIATIVE_FEAT.number(self.state), self.character.feats.count("initiative")
        facts = (("feat", "initiative"), ("option", INITIATIVE_FEAT.key))
        return counting(
            *attributes,
            Part("edad.feat.initiative", each * times, facts if times else ()),
            *self.feat_parts("initiative"),
            self.stat_part(f"{OWN_BONUS}initiative", label="edad.term.own-bonus"),
        )

    # Skills

    def ranks(self, skill: str) -> int:
        return self.character.ranks.get(skill, 0)

    def rank_cap(self, skill: str) -> int:
        feats = self.catalogue.feats.items()
        raised = (feat.cap for id, feat in feats if feat.cap and self.has(id, skill))
        return max([self.catalogue.skills[skill].cap, *raised])

    def training(self, skill: str, using: str | None = None) -> list[Part]:
        """A score before load. Half a neighbour's ranks stand in when asked for, or when better."""
        rule = self.catalogue.skills[skill]
        ranks = Part("sheet.term.ranks", self.ranks(skill), (("rank", skill),))
        if neighbour := using or max(rule.neighbours, key=self.ranks, default=None):
            half = exact(Decimal(self.ranks(neighbour)) / 2)
            if using or half > ranks.amount:
                ranks = Part("edad.term.neighbour", half, (("rank", neighbour),))
        own = self.stat_part(OWN_BONUS + skill, label="edad.term.own-bonus")
        return counting(ranks, self.bonus_part(rule.attribute), own, *self.feat_parts(skill))

    def score(self, skill: str) -> list[Part]:
        return [*self.training(skill), *self.overload()]

    # Load

    def load(self) -> list[Part]:
        items = (
            Part(
                f"edad.item.{self.character.items[id].kind}",
                sum_of(parts := self.item_load(id)),
                tuple(dict.fromkeys(fact for part in parts for fact in part.facts)),
            )
            for id in self._carried()
        )
        return counting(*items, *self._burdens())

    def _carried(self) -> list[str]:
        return [id for id, i in self.character.items.items() if i.traits.get(PLACE) != "thrown"]

    def _burdens(self) -> list[Part]:
        return [self.stat_part("pack"), self.stat_part("fatigue")]

    def overload(self) -> list[Part]:
        """What carrying more than one's Strength takes off every skill."""
        # Every roll asks, and few are overloaded: the facts are gathered only for them.
        parts = [part for item in self._carried() for part in self.item_load(item)]
        if (excess := sum_of([*parts, *self._burdens()]) - self.attribute("str")) <= 0:
            return []
        load = self.load()
        facts = dict.fromkeys([("stat", "str"), *(fact for part in load for fact in part.facts)])
        return [Part("edad.term.overload", -excess, tuple(facts))]

    # Items, by their names on the sheet

    def gear(self, item: str) -> Gear:
        held = self.character.items.get(item)
        return self.catalogue.items.get(held.kind if held else item, _OBJECT)

    def keyword(self, item: str, key: str) -> int:
        """A keyword's number, which is 1 for one that is only there or not."""
        held = self.character.items.get(item)
        value = held.traits.get(key, 0) if held else 0
        return value if isinstance(value, int) else 1

    def of_keyword(self, item: str, key: str, each: Amount) -> Part:
        return Part(f"edad.key.{key}", self.keyword(item, key) * each, (("item", item),))

    def of_keywords(self, item: str, **each: Amount) -> list[Part]:
        """Those that the item has, at so much each."""
        held = self.character.items.get(item)
        return [self.of_keyword(item, k, n) for k, n in each.items() if held and k in held.traits]

    def of_item(self, item: str, amount: Amount) -> Part:
        held = self.character.items.get(item)
        kind = held.kind if held else item
        facts: tuple[Fact, ...] = (("item", item), ("rule", rule_key("item", kind)))
        return Part(f"edad.item.{kind}", amount, facts)

    def item_load(self, item: str) -> list[Part]:
        gear, traits = self.gear(item), self.character.items[item].traits
        base = int(traits.get("load", gear.load))
        changes = self.of_keywords(item, short=-1, long=1)
        if gear.kind == "armour":
            percents = [
                *self.of_keywords(item, light=-_LIGHT_OR_HEAVY_LOAD, heavy=_LIGHT_OR_HEAVY_LOAD),
                *self.feat_parts("armour-load"),
            ]
            changes += [
                part._replace(amount=exact(Decimal(base) * part.amount / 100))
                for part in counting(*percents)
            ]
        elif gear.kind != "object":
            changes += self.feat_parts(f"{gear.kind}-load", gear.skill)
        return _not_below_zero([self.of_item(item, base), *counting(*changes)])

    def item_max_hp(self, item: str) -> list[Part]:
        gear = self.gear(item)
        half = gear.hp * _LIGHT_OR_HEAVY_HP // 100
        return counting(
            self.of_item(item, gear.hp),
            *self.of_keywords(item, light=-half, heavy=half),
            self.of_keyword(item, "magic", 100 if gear.kind == "armour" else 10),
        )

    def item_hp(self, item: str) -> list[Part]:
        wear = Part("sheet.term.wear", -self.character.items[item].wear, (("wear", item),))
        return _not_below_zero([*self.item_max_hp(item), wear])

    def is_broken(self, item: str) -> bool:
        return bool(self.character.items[item].wear) and not sum_of(self.item_hp(item))

    def in_use(self, *kinds: str) -> list[str]:
        """What is held or worn, in the order in which it was equipped."""
        items = self.character.items.items()
        return [id for id, i in items if PLACE not in i.traits and self.gear(id).kind in kinds]

    def ready(self, *kinds: str) -> list[str]:
        """What is in use, and is not broken."""
        return [item for item in self.in_use(*kinds) if not self.is_broken(item)]


def _not_below_zero(parts: list[Part]) -> list[Part]:
    lack = -sum_of(parts)
    return [*parts, Part("edad.term.not-below-zero", lack)] if lack > 0 else parts
