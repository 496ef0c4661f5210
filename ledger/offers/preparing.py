"""What the GM gets ready: notes for the next session, threads, and encounters."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from edad.ledger.core import lookup
from edad.ledger.core.audience import GM, TABLE
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import field, suggestions
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.fights import Encounter
from edad.ledger.encounters.commands import AddEncounter, RemoveEncounter, StartEncounter
from edad.ledger.fights.commands import MOST_COMBATANTS
from edad.ledger.messages import Message
from edad.ledger.offers.forms import audience, hiding, in_play
from edad.ledger.offers.muster import opened, opening
from edad.ledger.story.commands import FileNote
from edad.ledger.story.threads import CloseThread, OpenThread


def note_offers(state: State) -> Iterator[Offer]:
    known = dict.fromkeys([*(c.name for c in in_play(state)), *state.subjects.values()])
    parameters = [
        field("text", "prose", required=True),
        field("on", "text", options=suggestions(known)),
        audience(state, GM),
    ]
    name = Message("offer.prepare.note")
    yield Offer(
        FileNote, "note", None, name, {"ahead": True}, parameters=parameters, arrange=hiding
    )


def thread_offers(state: State) -> Iterator[Offer]:
    """One to open a thread, then one to close each, with its number as `what`."""
    seen = audience(state, GM)
    seen = seen._replace(options=tuple(one for one in seen.options if one[0] in (GM, TABLE)))
    yield Offer(
        OpenThread,
        "thread open",
        None,
        Message("offer.prepare.open-thread"),
        parameters=[field("text", "prose", required=True), seen],
        arrange=lambda fields: {"text": fields["text"], "secret": fields["audience"] == GM},
    )
    outcome = field("text", "text", name=Message("offer.prepare.outcome"))
    close = partial(Offer, CloseThread, "thread close", None, Message("offer.prepare.close-thread"))
    for number, thread in state.threads.items():
        if thread.open:
            fields = {"thread": number}
            yield close(fields, what=number, details=[thread.text], parameters=[outcome])


def encounter_offers(state: State, ours: str, theirs: str) -> Iterator[Offer]:
    """One to prepare an encounter, then each one's own, with its name as `what`.

    A fight's two sides get these names.
    """
    yield _composing(state, None)
    for encounter in state.encounters.values():
        name, fields = encounter.name, {"encounter": encounter.name}
        about = partial(Offer, who=None, what=name, details=[name])
        if not state.open_fight:
            cast = [*lookup.party(state), *map(state.character, encounter.members)]
            yield about(
                StartEncounter,
                "fight start",
                name=Message("offer.prepare.start"),
                fields=fields | {"party_side": ours, "foe_side": theirs},
                parameters=[
                    field("name", "text", default=name, name=Message("offer.prepare.fight-name")),
                    *opening(state, (ours, theirs), cast, copies=encounter.members),
                ],
                arrange=opened,
            )
        yield _composing(state, encounter)
        remove, asks = Message("offer.prepare.remove"), Message("offer.prepare.ask-remove")
        yield about(RemoveEncounter, "encounter remove", name=remove, fields=fields, asks=asks)


def _composing(state: State, encounter: Encounter | None) -> Offer:
    """A number of each model, and NPCs to tick. It replaces the encounter that is given."""
    held = encounter.members if encounter else {}
    models = [c for c in state.on_stage() if c.role == "model" and c.status == "active"]
    npcs = [c for c in in_play(state) if c.role == "npc" and (not c.down or c.id in held)]
    count = partial(field, kind="number", required=True, least=0, most=MOST_COMBATANTS)
    parameters = [count(c.id, default=str(held.get(c.id, 0)), name=c.name) for c in models]
    # Each is required, so that it is sent even when it is left as it was.
    ticked = partial(field, kind="yes-no", required=True)
    parameters += (ticked(c.id, default="yes" if c.id in held else "no", name=c.name) for c in npcs)

    def arrange(fields: dict[str, Any]) -> dict[str, Any]:
        members = [(c.id, fields[c.id]) for c in models if fields[c.id]]
        members += ((c.id, 1) for c in npcs if fields[c.id] == "yes")
        return {"name": fields["name"], "members": members}

    offer = Offer(
        AddEncounter, "encounter add", None, Message("offer.prepare.add"), arrange=arrange
    )
    if encounter is None:
        why_not = None if parameters else Message("offer.prepare.no-foes")
        parameters.insert(0, field("name", "text", required=True))
        return offer._replace(parameters=parameters, why_not=why_not)
    return offer._replace(
        name=Message("offer.prepare.change"),
        fields={"name": encounter.name},
        what=encounter.name,
        details=[encounter.name],
        parameters=parameters,
    )
