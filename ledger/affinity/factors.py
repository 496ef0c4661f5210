"""The usual factors, which are the same whatever word names them: "race" is "people"."""

from collections.abc import Mapping

from edad.ledger.core.names import exact_word, labelled, normalise
from edad.ledger.core.numbers import is_whole
from edad.ledger.core.state.affinity import Factor, Grudge, Temper

USUAL = labelled("affinity.factor", ("people", "trade", "faith", "origin", "allegiance"))
_ANY_OTHER = {"factor": "typed.word.factor"}


def sense_of(factor: str) -> str:
    return exact_word(factor, USUAL) or normalise(factor)


def written(temper: Temper, factor: str) -> Factor | None:
    """That factor of a character's, under this name or else under another."""
    alike = (f for f in temper.factors.values() if sense_of(f.name) == sense_of(factor))
    return temper.factors.get(normalise(factor)) or next(alike, None)


def grudges_against(temper: Temper, factor: str, value: str) -> list[Grudge]:
    subject = (sense_of(factor), normalise(value))
    return [g for g in temper.grudges if (sense_of(g.factor), normalise(g.value)) == subject]


def descriptive(keys: Mapping[str, str]) -> dict[str, str]:
    """Which keys of a sheet are factors, each with its name: `people`, or `factor.clan`."""
    found = {}
    # A number is for a stat or a skill, which may bear the same name.
    for key in (key for key, value in keys.items() if not is_whole(value)):
        prefix, _, name = key.partition(".")
        if exact_word(prefix, _ANY_OTHER if name else USUAL):
            found[key] = name or key
    return found
