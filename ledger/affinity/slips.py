"""Warnings of a factor that would not match what the GM means it to: words must be the same."""

from collections.abc import Collection, Iterable

from edad.ledger.affinity.factors import sense_of, written
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import normalise
from edad.ledger.core.state.characters import Character


def _close_to(text: str, used: Iterable[str]) -> list[str]:
    """Such as another gender, number or spelling. "Mage" and "sage" are two words."""
    from difflib import get_close_matches

    own, spelt = normalise(text), {normalise(other): other for other in used}
    others = [other for other in spelt if other != own and other[0] == own[0]]
    return [spelt[other] for other in get_close_matches(own, others, cutoff=0.75)]


def warn_if_close(d: Decision, factor: str, value: str, rewritten: Collection[Character]) -> None:
    """The factor of those who are being `rewritten` no longer counts as in use."""
    key, skipped = sense_of(factor), {character.id for character in rewritten}
    names: list[str] = []
    values: list[str] = []
    for character in d.state.on_stage():
        temper = character.temper
        names += (one.name for one in temper.factors.values() if sense_of(one.name) != key)
        values += (grudge.value for grudge in temper.grudges if sense_of(grudge.factor) == key)
        if character.id not in skipped and (own := written(temper, factor)):
            values.append(own.value)
    for text, used in ((factor, names), (value, values)):
        if close := _close_to(text, used):
            d.warn("affinity.close-word", text=text, close=close)


def warn_if_other_faith(d: Decision, character: Character) -> None:
    """A faith may be part of its cult's name, or the reverse: "Aube" and "Ordre de l'Aube"."""
    cults = [_words(cult) for cult in character.cults]
    for factor in character.temper.factors.values():
        own = _words(factor.value)
        if (
            cults
            and sense_of(factor.name) == "faith"
            and not any(own <= c or c <= own for c in cults)
        ):
            names = {"name": character.name, "factor": factor.name, "value": factor.value}
            d.warn("affinity.other-faith", cults=list(character.cults), **names)


def _words(name: str) -> set[str]:
    return set(normalise(name).replace("'", " ").split())
