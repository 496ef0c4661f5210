"""Points that a fighter spends in a fight, and whose full stock is a stat of the sheet."""

from collections.abc import Iterable, Mapping

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount
from edad.ledger.core.offers import Price
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Fight
from edad.ledger.fights.steps import change_resource, counted, mark


def left(fight: Fight, who: CharacterId, pool: str) -> int:
    return int(fight.fighters[who].resources.get(pool, 0))


def full(fight: Fight, who: CharacterId, pool: str) -> int:
    return counted(fight, who, f"full.{pool}")


def shown(fight: Fight, who: Character, pools: Iterable[str]) -> dict[str, Amount | None]:
    return {pool: left(fight, who.id, pool) if who.known else None for pool in pools}


def follow_sheets(d: Decision, stats: Mapping[str, str]) -> None:
    """Fills a newcomer's pools, and moves a pool by as much as its stat has moved since.

    `stats` gives the stat behind each pool.
    """
    fight = d.fight
    changes: dict[str, dict[CharacterId, Amount]] = {pool: {} for pool in stats}
    for character in map(d.state.character, fight.present()):
        who = character.id
        stocks = {pool: d.system.sheets.stat(character, stat) for pool, stat in stats.items()}
        for pool, stock in stocks.items():
            changes[pool][who] = max(stock - full(fight, who, pool), -left(fight, who, pool))
        mark(d, who, {f"full.{pool}": n or None for pool, n in stocks.items()}, character.audience)
    for pool in stats:
        change_resource(d, pool, changes[pool])


def read_prices(keys: dict[str, str], pools: Iterable[Parameter]) -> dict[str, int]:
    """What an action's keys ask of each pool. The keys are left in their plain spelling."""
    prices = {pool.id: pool.number(keys[pool.id]) for pool in pools if pool.id in keys}
    keys.update((pool, str(price)) for pool, price in prices.items())
    return prices


def priced(d: Decision, prices: Mapping[str, int]) -> list[Price]:
    return [Price(d.system.words.label("resource", pool), n) for pool, n in prices.items() if n]


def require_enough(d: Decision, who: Character, prices: Mapping[str, int], key: str) -> None:
    for pool, price in prices.items():
        held, name = left(d.fight, who.id, pool), d.system.words.name("resource", pool)
        d.require(price <= held, key, name=who.name, price=price, held=held, pool=name)


def pay(d: Decision, who: CharacterId, prices: Mapping[str, int]) -> dict[str, int]:
    """Takes what there is, and gives what is still owed."""
    owed = {}
    for pool, price in prices.items():
        paid = min(price, left(d.fight, who, pool))
        change_resource(d, pool, {who: -paid})
        if paid < price:
            owed[pool] = price - paid
    return owed


def refill(d: Decision, who: CharacterId, pools: Iterable[str]) -> None:
    for pool in pools:
        change_resource(d, pool, {who: full(d.fight, who, pool) - left(d.fight, who, pool)})
