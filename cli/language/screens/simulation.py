from edad.cli.language.output import Columns, Figure, Output, faint, heading
from edad.cli.language.screens import columns
from edad.ledger.messages import Message
from edad.projections.encounters.simulation import Simulation
from edad.projections.encounters.wording import amount, dealer, percent


def simulation_screen(found: Simulation) -> Output:
    rows = [
        (
            risk.name,
            risk.hp,
            Figure(percent(risk.falls)),
            Figure(amount(risk.hp_lost)),
            risk.worst_blow.amount,
            dealer(risk),
        )
        for risk in found.characters
    ]
    lines = [
        heading(Message("encounter.simulated", name=found.name, runs=found.runs, seed=found.seed)),
        Message("encounter.wins", wins=percent(found.wins)),
        Message("encounter.lasts", rounds=amount(found.rounds), round=found.round_word),
        "",
        Columns(rows, columns("character", "hp", "falls", "lost", "worst", of="encounter")),
        "",
        faint(found.tactic),
        faint(Message("encounter.guide")),
    ]
    return Output(found.to_json(), lines, list(found.warnings))
