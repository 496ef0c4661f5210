from typing import Annotated

from typer import Argument, Option

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.registry import command
from edad.cli.progress import progress
from edad.ledger.core.numbers import whole
from edad.ledger.encounters.commands import AddEncounter, RemoveEncounter
from edad.ledger.messages import Message

Encounter = Annotated[list[str], Argument(metavar="ENCOUNTER")]
_EVENTS_A_FIGHT = 500


@command("encounter add", writes=True)
def add(
    call: Call,
    name: Annotated[str, Argument(metavar="ENCOUNTER")],
    foes: Annotated[list[str], Argument(metavar="MODEL=N…")],
) -> Output:
    parts = (part.partition("=") for word in foes for part in word.split(",") if part.strip())
    members = tuple((who, whole(count, who) if equals else 1) for who, equals, count in parts)
    return call.record(AddEncounter(name=name, members=members))


@command("encounter remove", writes=True)
def remove(call: Call, name: Encounter) -> Output:
    return call.record(RemoveEncounter(encounter=" ".join(name)))


@command("encounter list", reads=True)
def list_encounters(call: Call) -> Output:
    from edad.cli.language.screens.encounters import encounters_screen
    from edad.projections.encounters.prepared import encounters

    listed = encounters_screen(encounters(call.view))
    return Output(listed.data, listed.lines or [Message("encounter.none")])


@command("encounter show", reads=True)
def show(call: Call, name: Encounter) -> Output:
    from edad.cli.language.screens.encounters import encounter_screen
    from edad.projections.encounters.prepared import encounter

    return encounter_screen(encounter(call.view, " ".join(name)))


@command("encounter simulate", reads=True)
def simulate_encounter(
    call: Call,
    name: Encounter,
    runs: Annotated[int, Option("--runs", metavar="N")] = 1000,
    seed: Annotated[int | None, Option("--seed", metavar="N")] = None,
) -> Output:
    from edad.cli.language.screens.simulation import simulation_screen
    from edad.projections.encounters.simulation import simulate

    state, label = call.view.state, Message("encounter.simulating").render(call.language)
    with progress(label, runs, weight=_EVENTS_A_FIGHT) as advance:
        found = simulate(state, " ".join(name), runs, seed, advance=advance)
    return simulation_screen(found)
