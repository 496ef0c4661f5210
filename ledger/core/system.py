"""What a rule system must say. The defaults suit a game whose sheets are only a few numbers."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from edad.ledger.characters.events import Bought, ItemEquipped, ItemRemoved, Purchase
from edad.ledger.core.figures import Listing, Offer, Part
from edad.ledger.core.keys import read_keys
from edad.ledger.core.names import (
    candidates,
    clean_label,
    exact_word,
    normalise,
    pick,
    pick_word,
    spelled,
)
from edad.ledger.core.numbers import Amount, whole
from edad.ledger.dice.rolling import Throw, terms_of
from edad.ledger.dice.trials import settle_trial
from edad.ledger.messages import Joined, Message, has, word
from edad.ledger.refusal import Refusal

if TYPE_CHECKING:
    from edad.ledger.core.decision import Decision
    from edad.ledger.core.fight_rules import FightRules
    from edad.ledger.core.options import Option
    from edad.ledger.core.state.campaign import State
    from edad.ledger.core.state.characters import Character, Stat

SKILL_PRICE = 1
FEAT_PRICE = 5
ATTRIBUTE_PRICE = 5
# Karma, providence and affinity need these in every system.
SHARED_STATS: dict[str, Stat] = {"wis": 10, "aur": 10}
_NUMBERED = re.compile(r"(.+)-([0-9]+)")


class Trial(NamedTuple):
    """A `test` command, with its characters found and its rule words still as typed."""

    who: Character
    skill: str
    dc: int | None
    opponent: Character | None
    opposing_skill: str
    bonus: int
    using: str | None
    take: int | None
    toward: Character | None
    keys: dict[str, str]


class System(ABC):
    id: ClassVar[str]
    options: ClassVar[tuple[Option, ...]] = ()
    # Each stat with its default, in the sheet's order.
    stats: ClassVar[Mapping[str, Stat]] = {"hp": 10, **SHARED_STATS}
    # The stats whose points above 10 count in an NPC's worth.
    attributes: ClassVar[tuple[str, ...]] = tuple(SHARED_STATS)
    # Whether a sheet shows each attribute's bonus, as tests add that and not the value.
    attribute_bonuses: ClassVar[bool] = False
    # The conditions that have an effect. Any other word is a label.
    conditions: ClassVar[tuple[str, ...]] = ()
    # The keys of `condition add`: "rounds" where conditions run out.
    condition_keys: ClassVar[tuple[str, ...]] = ()

    @property
    @abstractmethod
    def fights(self) -> FightRules:
        """Import it here, so that a command outside a fight does not pay for it."""

    # Words

    def label(self, kind: str, id: str) -> str:
        """The catalogue key of a rule word: the system's own, else one that all systems share."""
        own, shared = f"{self.id}.{kind}.{id}", f"rule.{kind}.{id}"
        return shared if has(shared) and not has(own) else own

    def labels(self, kind: str, *ids: str) -> dict[str, str]:
        return {id: self.label(kind, id) for id in ids}

    def name(self, kind: str, id: str) -> Message | str:
        return word(self.label(kind, id))

    def purpose_name(self, purpose: str) -> Message | str:
        if not has(shared := f"rule.purpose.{purpose}"):
            if found := _NUMBERED.fullmatch(purpose):
                return Message("rule.numbered", name=self.purpose_name(found[1]), nth=int(found[2]))
            return self.name("purpose", purpose)
        return Message(shared)

    def names_purpose(self, text: str, purpose: str) -> bool:
        """Whether what was typed after `--roll` means this purpose."""
        typed, stored = _NUMBERED.fullmatch(text), _NUMBERED.fullmatch(purpose)
        if (typed and typed[2]) != (stored and stored[2]):
            return False
        spellings = spelled(self.labels("purpose", stored[1] if stored else purpose))
        return bool(candidates(typed[1] if typed else text, spellings))

    # Sheets

    def read_sheet(
        self, state: State, keys: Mapping[str, str]
    ) -> tuple[dict[str, Stat], dict[str, int]]:
        """The stats and the skill ranks that some KEY=VALUE arguments grant."""
        typed = read_keys(keys, self.labels("stat", *self.stats, "worth"))
        return {key: self.read_stat(key, value) for key, value in typed.items()}, {}

    def read_stat(self, key: str, value: str) -> Stat:
        return whole(value, key, 0)

    def read_feat(self, state: State, text: str) -> str:
        return exact_word(text, self.labels("feat", "gambler")) or clean_label(text)

    def read_condition(self, character: Character, text: str) -> str:
        label = clean_label(text)
        held = next(
            (name for name in character.conditions if normalise(name) == normalise(label)), label
        )
        return exact_word(label, self.labels("condition", *self.conditions)) or held

    def stat(self, character: Character, key: str) -> int:
        return int(character.stats.get(key, self.stats.get(key, 0)))

    def bonus(self, character: Character, key: str) -> int:
        return self.stat(character, key) - 10

    def shown_stats(self, state: State, character: Character) -> dict[str, Stat]:
        return {**self.stats, **character.stats}

    def skills(self, state: State, character: Character) -> dict[str, Amount]:
        """Each skill's score."""
        return dict(character.ranks)

    def max_hp(self, state: State, character: Character) -> int:
        return self.stat(character, "hp")

    def hp(self, state: State, character: Character) -> int:
        return self.max_hp(state, character) - character.wounds

    def is_down(self, state: State, character: Character) -> bool:
        return self.hp(state, character) <= 0

    def wounded(self, d: Decision, character: Character) -> None:  # noqa: B027
        """What else happens to one who has just lost hit points."""

    def worth(self, state: State, character: Character) -> int:
        """The karma that an NPC stands for: as stated, or else what its sheet would cost."""
        if "worth" in character.stats:
            return self.stat(character, "worth")
        above = sum(max(0, self.bonus(character, key)) for key in self.attributes)
        ranks, feats = sum(character.ranks.values()), len(character.feats)
        return ranks * SKILL_PRICE + feats * FEAT_PRICE + above * ATTRIBUTE_PRICE

    def purchase(
        self, d: Decision, character: Character, kind: Purchase, text: str, points: int
    ) -> tuple[Bought, int]:
        """Checks a purchase, and gives its event and its price."""
        who = character.id
        if kind == "feat":
            feat = self.read_feat(d.state, text)
            owned = feat in character.feats
            d.require(
                not owned, "character.feat-owned", name=character.name, feat=self.name(kind, feat)
            )
            return Bought(who=who, kind=kind, what=feat), FEAT_PRICE
        if kind == "skill":
            label = clean_label(text)
            skill = next(
                (name for name in character.ranks if normalise(name) == normalise(label)), label
            )
            return Bought(who=who, kind=kind, what=skill, points=points), points * SKILL_PRICE
        stats = {**self.stats, **character.stats}
        numeric = [key for key, value in stats.items() if isinstance(value, int) and key != "worth"]
        stat = pick_word("stat", text, self.labels("stat", *numeric))
        base = int(self.stats.get(stat, 0))
        bought = Bought(who=who, kind=kind, what=stat, points=points, base=base)
        return bought, points * ATTRIBUTE_PRICE

    def offers(self, state: State, character: Character) -> list[Offer]:
        """What `purchase` would accept now, among what has a name already."""
        feats = [] if "gambler" in character.feats else [Offer("feat", "gambler", FEAT_PRICE)]
        return [
            *(Offer("skill", skill, SKILL_PRICE) for skill in character.ranks),
            *(Offer("attribute", key, ATTRIBUTE_PRICE) for key in self.attributes),
            *feats,
        ]

    def feat_meaning(self, state: State, feat: str) -> object:
        """What a feat does, in a few words, or None."""
        return Message("sheet.gambler") if feat == "gambler" else None

    # The parts of each number, for `why`. What they leave out is put down to the system's rules.

    def stat_parts(self, state: State, character: Character, key: str) -> list[Part]:
        value = character.stats.get(key, self.stats.get(key))
        if not isinstance(value, int):
            return []
        return [Part(self.label("stat", key), value, (("stat", key),))]

    def skill_parts(self, state: State, character: Character, skill: str) -> list[Part]:
        if skill not in character.ranks:
            return []
        return [Part("sheet.term.ranks", character.ranks[skill], (("rank", skill),))]

    def max_hp_parts(self, state: State, character: Character) -> list[Part]:
        return self.stat_parts(state, character, "hp")

    def figures(self, state: State, character: Character) -> dict[str, list[Part]]:
        """The sheet's other numbers, by the ids of the system's `figure` words."""
        return {}

    def item_parts(self, state: State, character: Character, item: str, fact: str) -> list[Part]:
        """For one of the numbers in `item_facts`."""
        value = self.item_facts(state, character, item)[fact]
        label = self.label("item", item)
        return [Part(label, value, (("item", item),))] if isinstance(value, int) else []

    # The catalogue

    def catalogue(self, state: State) -> list[Listing]:
        """The skills, feats and items that the system knows by name."""
        return []

    def extend_catalogue(self, d: Decision, text: str) -> None:
        """Records what a GM's TOML file adds or changes."""
        raise Refusal("catalogue.none")

    # Items

    def equip(
        self,
        d: Decision,
        character: Character,
        text: str,
        keywords: tuple[str, ...],
        keys: Mapping[str, str],
    ) -> None:
        if keywords:
            raise Refusal("input.no-keys", key=keywords[0])
        read_keys(keys, {})
        item = clean_label(text)
        d.emit(ItemEquipped(who=character.id, item=item, kind=item), character.audience)

    def unequip(self, d: Decision, character: Character, item: str) -> None:
        d.emit(ItemRemoved(who=character.id, item=item), character.audience)

    def stow(self, d: Decision, character: Character, item: str) -> None:
        """Keeps an item on the sheet, though no longer held or worn."""
        raise Refusal("dice.not-in-system", what="--stow")

    def equip_sentence(self, traits: Mapping[str, Stat]) -> str:
        """The catalogue key that tells of an item equipped with these traits."""
        return "told.character.equips"

    def find_item(self, character: Character, text: str) -> str:
        """One of the character's own."""
        choices = spelled(self.labels("item", *character.items))
        if not candidates(text, choices):
            held = [self.name("item", item) for item in character.items] or Message("word.nothing")
            raise Refusal("character.no-item", name=character.name, item=text, held=held)
        return pick("item", text, choices)

    def trait_names(self, traits: Mapping[str, Stat]) -> list[object]:
        """How an item's traits read beside its name."""
        return [
            Joined([self.name("key", key), self.name("value", str(value))])
            for key, value in traits.items()
        ]

    def item_facts(self, state: State, character: Character, item: str) -> dict[str, object]:
        """What a sheet shows of an item, as JSON values: `hp` and `max_hp` if it has them."""
        return dict(character.items[item].traits)

    def item_notes(self, state: State, character: Character, item: str) -> list[object]:
        """How an item reads on a sheet, beside its traits and its hit points."""
        return []

    # Tests

    def test(self, d: Decision, trial: Trial) -> None:
        """A d20, plus the skill or stat of that name."""
        read_keys(trial.keys, {})
        if trial.using is not None:
            raise Refusal("dice.not-in-system", what="--using")

        def throw(who: Character, text: str, expression: str = "1d20") -> tuple[Throw, str]:
            label, score = self.score(d, who, text)
            return Throw(d, "test", expression, who, terms=terms_of((label, score))), label

        own, subject = throw(trial.who, trial.skill, str(trial.take or "1d20"))
        settle_trial(d, trial, own, subject, lambda other: throw(other, trial.opposing_skill))

    def score(self, d: Decision, character: Character, text: str) -> tuple[str, int]:
        """The label and value of what a test names. An unknown word counts for 0."""
        stats = {
            k: v for k, v in self.shown_stats(d.state, character).items() if isinstance(v, int)
        }
        if skill := exact_word(text, self.labels("skill", *character.ranks)):
            return self.label("skill", skill), character.ranks[skill]
        if stat := exact_word(text, self.labels("stat", *stats)):
            return self.label("stat", stat), stats[stat]
        skill = exact_word(text, self.labels("skill", "diplomacy"))
        if skill is None:
            d.warn("dice.no-such-score", name=character.name, skill=text)
        return self.label("skill", skill or clean_label(text)), 0
