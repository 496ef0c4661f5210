"""Opening a fight, adding to it, putting it in order and ending it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from edad.ledger.characters.commands import next_copies
from edad.ledger.core import lookup
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import Parameter, field, suggestions
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Fight
from edad.ledger.core.system import load_system
from edad.ledger.fights.commands import EndFight, JoinFight, Reorder, StartFight
from edad.ledger.messages import Message
from edad.ledger.offers.forms import in_play, is_possible, named, targets

_PLACE = "place:"


def muster_offers(state: State, ours: str, theirs: str) -> Iterator[Offer]:
    """Opens a fight between two sides of these names, or adds to the open one, or ends it.

    The table learns the name of whoever fights, so no NPC is chosen by default.
    """
    able = [character for character in in_play(state) if not character.down]
    if fight := state.open_fight:
        if outside := [c for c in able if not fight.holds(c.id)]:
            yield _joining(state, fight, outside)
        asks = Message("offer.ask.end-fight")
        yield Offer(EndFight, "fight end", None, Message("offer.end-fight"), asks=asks)
        return
    if not able[1:]:
        return

    def arrange(fields: dict[str, Any]) -> dict[str, Any]:
        sides = [(ours, fields.pop("ours")), (theirs, fields.pop("theirs"))]
        return opened(fields) | {"sides": sides}

    party = ",".join(c.id for c in lookup.party(state) if not c.down)
    foes = [c for c in able if c.role != "pc"] or able
    parameters = [
        field("ours", "several", options=named(able), default=party, required=True),
        field("theirs", "several", options=named(foes), required=True),
        field("name", "text", rare=True),
        *opening(state, (ours, theirs), able, ticked_in=("ours", "theirs")),
    ]
    name = Message("offer.start-fight")
    yield Offer(StartFight, "fight start", None, name, parameters=parameters, arrange=arrange)


def opening(
    state: State,
    sides: Sequence[str],
    cast: Sequence[Character],
    ticked_in: Sequence[str] = (),
    copies: Mapping[str, int] = {},
) -> Iterator[Parameter]:
    """Surprise, the system's own keys and a stated order. The offer arranges them with `opened`.

    All of `cast` fight, or those ticked in these parameters. A model stands for its `copies`,
    each of which has a place, under the name that it will get.
    """
    rules = load_system(state.system).fights
    cited = {c.name if c.role == "model" else c.id: c for c in cast}

    def has_a_place(who: str, values: Mapping[str, str]) -> bool:
        ticked = ",".join(values.get(id, "") for id in ticked_in).split(",")
        return values.get("stated") == "yes" and (who in ticked or not ticked_in)

    yield field("surprised", "several", options=suggestions(sides), rare=True)
    npcs = tuple((who, c.name) for who, c in cited.items() if c.role != "pc")
    keys = rules.start_parameters(suggestions(sides), npcs)
    yield from (key._replace(rare=True) for key in keys)
    if rules.has_an_order:
        yield field("stated", "yes-no", rare=True)
        placed: dict[str, str] = {}
        for c in cast:
            if c.role == "model":
                placed |= {name: name for name in next_copies(state, c.name, copies[c.id]).values()}
            else:
                placed[c.id] = c.name
        for who, shown in placed.items():
            place = field(_PLACE + who, "number", required=True, least=1, rare=True)
            name = Message("offer.play.place-of", name=shown)
            yield place._replace(name=name, applies=partial(has_a_place, who))


def opened(fields: dict[str, Any]) -> dict[str, Any]:
    fields.pop("stated", None)
    places = {id.removeprefix(_PLACE): fields.pop(id) for id in [*fields] if id.startswith(_PLACE)}
    keys: dict[str, list[str]] = {}
    for id, value in fields.get("keys", {}).items():
        key, _, whose = id.partition(":")
        keys.setdefault(key, []).append(f"{whose}:{value}" if whose else value)
    return fields | {
        "surprised": fields["surprised"].split(",") if "surprised" in fields else [],
        "order": ",".join(sorted(places, key=places.__getitem__)) or None,
        "keys": {key: ",".join(values) for key, values in keys.items()},
    }


def _joining(state: State, fight: Fight, outside: list[Character]) -> Offer:
    def arrange(fields: dict[str, Any]) -> dict[str, Any]:
        side = fields.pop("new_side", None) or fields["side"]
        return fields | {"side": side}

    sides = suggestions(dict.fromkeys(fighter.side for fighter in fight.fighters.values()))
    side = field("side", "choice", options=sides, required=True)
    keys = load_system(state.system).fights.join_parameters
    return Offer(
        JoinFight,
        "fight join",
        None,
        Message("offer.join"),
        aim="several",
        targets=targets(outside),
        aimed_by="who",
        parameters=[
            side._replace(applies=lambda values: not values.get("new_side")),
            field("new_side", "text", rare=True),
            *(key._replace(rare=True) for key in keys),
        ],
        arrange=arrange,
    )


def reorder_offers(state: State) -> Iterator[Offer]:
    """Each fighter's place, as a number, in the systems where the GM may change it."""
    order = state.open_fight.order if state.open_fight else []
    if not order[1:] or not is_possible(state, Reorder(order=",".join(reversed(order)))):
        return
    places = [
        field(who, "number", default=str(rank), required=True, name=state.character(who).name)
        for rank, who in enumerate(order, 1)
    ]

    def arrange(ranks: dict[str, Any]) -> dict[str, Any]:
        # One who is given another's number takes that place.
        moved = sorted(order, key=lambda who: (ranks[who], ranks[who] - order.index(who)))
        return {"order": ",".join(moved)}

    name = Message("offer.play.reorder")
    yield Offer(Reorder, "fight order", None, name, parameters=places, arrange=arrange)
