"""Karma as the GM moves it, and the adventure whose end awards it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from edad.ledger.core.offers import Offer
from edad.ledger.core.options import KARMA_FRACTION
from edad.ledger.core.parameters import REASON, field
from edad.ledger.core.state.campaign import State
from edad.ledger.karma import commands
from edad.ledger.karma.award import EndAdventure, Precept
from edad.ledger.messages import Message
from edad.ledger.offers.forms import CHANGE, in_play, named, targets
from edad.ledger.story.commands import StartAdventure

_AMOUNT = field("amount", "number", required=True, least=1, name=Message("offer.unit.karma"))
_PRECEPTS = tuple(
    (points, Message(f"offer.karma.precepts.{kept}"))
    for points, kept in (("-1", "broken"), ("0", "usual"), ("1", "honoured"))
)


def adventure_offers(state: State) -> Iterator[Offer]:
    if state.open_adventure is None:
        name, title = Message("offer.karma.start"), field("name", "text", required=True)
        yield Offer(StartAdventure, "adventure start", None, name, parameters=[title])
        return
    against = Offer(commands.UseAgainstParty, "karma against", None, Message("offer.karma.against"))
    details = [Message("offer.karma.against-means")]
    yield against._replace(details=details, parameters=[_AMOUNT, REASON])
    yield _award(state)


def _award(state: State) -> Offer:
    party = state.player_characters()
    faithful = {f"precepts:{c.id}:{cult}": (c, cult) for c in party for cult in c.cults}

    def arrange(fields: dict[str, Any]) -> dict[str, Any]:
        precepts = [
            Precept(who=character.id, cult=cult, points=int(fields.pop(id)))
            for id, (character, cult) in faithful.items()
            if id in fields
        ]
        return fields | {"precepts": precepts}

    everyone = ",".join(character.id for character in party)
    sharers = field("party", "several", options=named(party), default=everyone, required=True)
    parameters = [
        *([sharers] if party else []),
        field("fraction", "text", default=KARMA_FRACTION.value(state)),
        field("by_attendance", "yes-no"),
        *(
            field(id, "choice", options=_PRECEPTS, default="0")._replace(
                name=Message("offer.karma.precepts-of", name=character.name, cult=cult)
            )
            for id, (character, cult) in faithful.items()
        ),
        REASON._replace(required=False, rare=True),
    ]
    name, asks = Message("offer.karma.end"), Message("offer.karma.ask-end")
    return Offer(
        EndAdventure, "adventure end", None, name, parameters=parameters, asks=asks, arrange=arrange
    )


def movement_offers(state: State) -> Iterator[Offer]:
    if not (everyone := targets(in_play(state))):
        return
    aimed = partial(Offer, who=None, aim="several", targets=everyone, aimed_by="who")
    for kind, deed, parameters in (
        (commands.GiveBonus, "bonus", [REASON]),
        (commands.BuyFavour, "favour", [_AMOUNT, REASON]),
        (commands.StrikeDisaster, "disaster", [_AMOUNT, REASON]),
        (commands.Gamble, "gamble", [field("expression", "dice", required=True)]),
        (commands.AdjustKarma, "adjust", [CHANGE, REASON, field("secret", "yes-no")]),
    ):
        name, means = Message(f"offer.karma.{deed}"), Message(f"offer.karma.means.{deed}")
        yield aimed(kind, f"karma {deed}", name=name, details=[means], parameters=parameters)
    yield _wager(state)


def _wager(state: State) -> Offer:
    everyone = in_play(state)
    stakes = [
        field(c.id, "number", least=1, rare=c.role != "pc")._replace(
            name=Message("karma.stake-of", name=c.name)
        )
        for c in everyone
    ]
    winners = (*named(everyone), ("house", Message("word.house")))

    def arrange(fields: dict[str, Any]) -> dict[str, Any]:
        return {"winner": fields.pop("winner"), "stakes": fields}

    return Offer(
        commands.Wager,
        "karma wager",
        None,
        Message("offer.karma.wager"),
        details=[Message("offer.karma.means.wager")],
        parameters=[*stakes, field("winner", "choice", options=winners, required=True)],
        arrange=arrange,
    )
