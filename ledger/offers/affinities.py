"""What describes a character, and what they feel for others."""

from collections.abc import Iterable, Iterator
from functools import partial

from edad.ledger.affinity.commands import SetFactor, SetGrudge, ShiftAffinity
from edad.ledger.affinity.factors import written
from edad.ledger.characters.commands import SetCharacter
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import REASON, Parameter, field, suggestions
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Message
from edad.ledger.offers.forms import CHANGE, in_play, named

_SCORES = tuple((str(score), f"{score:+}" if score else "0") for score in range(-2, 3))


def _values(state: State, factor: str) -> tuple[tuple[str, object], ...]:
    """Those already written, as two spellings of a word would count as different."""
    found = (written(character.temper, factor) for character in state.on_stage())
    return suggestions(dict.fromkeys(one.value for one in found if one))


def temper_offers(state: State, character: Character, usual: Iterable[str]) -> Iterator[Offer]:
    """`usual` names the usual factors in the GM's language. A factor is its offers' `what`."""
    who, temper = character.id, character.temper
    about = partial(Offer, who=who, fields={"who": who})
    if blank := [name for name in usual if not written(temper, name)]:
        word = partial(Parameter, kind="text", usual=True)
        words = [
            word(f"offer.feeling.factor.{name}", name=name, options=_values(state, name))
            for name in blank
        ]
        describe = Message("offer.feeling.describe")
        yield about(SetCharacter, "character set", name=describe, parameters=words)
    value = field("value", "text", required=True)
    score = field("score", "choice", options=_SCORES, default="0")
    new = [field("factor", "text", required=True), value, score]
    yield about(SetFactor, "affinity factor", name=Message("offer.feeling.add"), parameters=new)
    for factor in temper.factors.values():
        fields = {"who": who, "factor": factor.name}
        own = partial(about, fields=fields, what=factor.name, details=[factor.name])
        known = value._replace(options=_values(state, factor.name))
        now = [known._replace(default=factor.value), score._replace(default=str(factor.score))]
        yield own(SetFactor, "affinity factor", name=Message("offer.feeling.set"), parameters=now)
        times = field("times", "number", required=True, default="2", least=0, most=100)
        against = [known._replace(name=Message("offer.feeling.against")), times]
        grudge = Message("offer.feeling.grudge")
        yield own(SetGrudge, "affinity grudge", name=grudge, parameters=against)


def shift_offers(state: State, pair: tuple[Character, Character] | None) -> Iterator[Offer]:
    """For this pair, or else for any two in play."""
    shift = Offer(ShiftAffinity, "affinity shift", None, Message("offer.feeling.shift"))
    if pair:
        who, toward = pair
        yield shift._replace(
            who=who.id,
            fields={"who": who.id, "toward": toward.id},
            details=[Message("offer.feeling.for", name=toward.name)],
            parameters=[CHANGE, REASON],
        )
    elif len(everyone := named(in_play(state))) > 1:
        two = [field(id, "choice", options=everyone, required=True) for id in ("who", "toward")]
        yield shift._replace(parameters=[*two, CHANGE, REASON])
