"""What a rule system is, and the one door to them: each is loaded by its id."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar, cast

from edad.ledger.refusal import Refusal

if TYPE_CHECKING:
    from edad.ledger.core.command import Command
    from edad.ledger.core.options import Option
    from edad.ledger.core.parts.catalogue import CatalogueRules
    from edad.ledger.core.parts.descriptions import Descriptions
    from edad.ledger.core.parts.explanations import Explanations
    from edad.ledger.core.parts.fights import FightRules
    from edad.ledger.core.parts.items import Items
    from edad.ledger.core.parts.purchases import Purchases
    from edad.ledger.core.parts.sheets import Sheets
    from edad.ledger.core.parts.trials import Trials
    from edad.ledger.core.parts.words import Words
    from edad.ledger.core.state.characters import Stat

# The folders of `ledger/systems`. The first is the default.
SYSTEMS = ("edad", "event", "deck", "groups", "percentile", "classic")
# Karma, providence and affinity need these in every system.
SHARED_STATS: dict[str, Stat] = {"wis": 10, "aur": 10}


class System(ABC):
    id: ClassVar[str]
    options: ClassVar[tuple[Option, ...]] = ()
    # Each stat with its default, in the sheet's order.
    stats: ClassVar[Mapping[str, Stat]] = {"hp": 10, **SHARED_STATS}
    # The stats whose points above 10 count in an NPC's worth.
    attributes: ClassVar[tuple[str, ...]] = tuple(SHARED_STATS)
    # Whether a sheet shows each attribute's bonus, as tests add that and not the value.
    attribute_bonuses: ClassVar[bool] = False
    # The reactions that answer a blow. Its target is told why, when one is not possible.
    defences: ClassVar[tuple[str, ...]] = ()
    # The conditions that have an effect. Any other word is a label.
    conditions: ClassVar[tuple[str, ...]] = ()

    @property
    def rerolls(self) -> tuple[type[Command], ...]:
        """Its own kinds of `Reroll`, beside those that karma and providence pay for."""
        return ()

    # One part for each job. A system imports each on first use, to keep start-up short.

    @property
    @abstractmethod
    def words(self) -> Words: ...

    @property
    @abstractmethod
    def sheets(self) -> Sheets: ...

    @property
    @abstractmethod
    def purchases(self) -> Purchases: ...

    @property
    @abstractmethod
    def explanations(self) -> Explanations: ...

    @property
    @abstractmethod
    def descriptions(self) -> Descriptions: ...

    @property
    @abstractmethod
    def catalogue(self) -> CatalogueRules: ...

    @property
    @abstractmethod
    def items(self) -> Items: ...

    @property
    @abstractmethod
    def trials(self) -> Trials: ...

    @property
    @abstractmethod
    def fights(self) -> FightRules: ...


class SystemPart:
    """The base of a system's parts, by which each can reach the others."""

    def __init__(self, system: System) -> None:
        self.system = system
        self.words = system.words


@cache
def load_system(id: str) -> System:
    if id not in SYSTEMS:
        raise Refusal("store.unknown-system", name=id)
    return cast("System", import_module(f"edad.ledger.systems.{id}.system").SYSTEM)
