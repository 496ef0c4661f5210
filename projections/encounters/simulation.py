"""How deadly an encounter is, from playing it many times against the party as it stands."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from edad.ledger.core import lookup
from edad.ledger.core.decision import Decision
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import LARGEST, whole
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.fights import Encounter
from edad.ledger.core.system import load_system
from edad.ledger.encounters.commands import bring_in
from edad.ledger.encounters.lookup import find_encounter
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.snapshots import copy_state, dump_state
from edad.projections.encounters.estimates import Estimate, chance, mean
from edad.projections.encounters.tactic import MOST_RUNS, Plan, Tally
from edad.projections.processes import shared_out

MOST_ROUNDS = 200
# The fights that a process takes at a time.
_BATCH = 10
# Where a round is one fighter's action, a crowd is given this many for each of its members.
_ACTIONS_EACH = 20


@dataclass(frozen=True)
class WorstBlow:
    """The most that one blow can take. One that only the fights turned up has no known dealer."""

    amount: int
    by: str | None = None
    action: Message | str | None = None


@dataclass(frozen=True)
class Risk:
    """`hp` is what the character has now, and no fight counts more than that as lost."""

    name: str
    hp: int
    falls: Estimate
    hp_lost: Estimate
    worst_blow: WorstBlow

    def to_json(self) -> dict[str, object]:
        figures = self.falls.to_json("falls") | self.hp_lost.to_json("hp_lost")
        worst = self.worst_blow
        blow = {"worst_blow": worst.amount, "worst_by": worst.by, "worst_action": worst.action}
        return {"hp": self.hp, **figures, **blow}


@dataclass(frozen=True)
class Simulation:
    """A fight that is `unfinished` is not won, and counts as long as the limit."""

    name: str
    runs: int
    seed: int
    wins: Estimate
    unfinished: Estimate
    rounds: Estimate
    # What the rule system calls a round.
    round_word: Message
    characters: list[Risk]
    warnings: list[Message]
    tactic: Message

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "runs": self.runs,
            "seed": self.seed,
            **self.wins.to_json("wins"),
            **self.unfinished.to_json("unfinished"),
            **self.rounds.to_json("rounds"),
            "characters": {risk.name: risk for risk in self.characters},
            "warnings": self.warnings,
            "tactic": self.tactic,
        }


def simulate(
    state: State,
    name: str,
    runs: int,
    seed: int | None = None,
    *,
    advance: Callable[[int], None] = lambda done: None,
    processes: int | None = None,
) -> Simulation:
    """It works on a copy of `state`, and calls `advance` with the number of fights played."""
    encounter, system = find_encounter(state, name), load_system(state.system)
    runs = whole(runs, "--runs", 1, MOST_RUNS)
    seed = secrets.randbelow(100_000) if seed is None else whole(seed, "--seed", 0, LARGEST)
    cast, plan, names = _prepare(state, encounter, seed)
    figures: defaultdict[tuple[str, CharacterId], Counter[int]] = defaultdict(Counter)
    hp = {who: system.sheets.hp(cast, cast.character(who)) for who in plan.party}
    batches = [range(start, min(runs, start + _BATCH)) for start in range(0, runs, _BATCH)]
    total = Tally()
    for tally, batch in zip(shared_out(plan.play, batches, processes), batches, strict=True):
        total.update(tally)
        advance(batch.stop)
    for (figure, who, value), times in total.items():
        figures[figure, who][min(value, max(0, hp[who])) if figure == "lost" else value] += times
    risks = [
        Risk(
            names[who],
            hp[who],
            chance(figures["falls", who]),
            mean(figures["lost", who]),
            _worst_blow(plan, names, who, max(figures["worst", who])),
        )
        for who in plan.party
    ]
    warnings, unfinished = list(_harmless(plan, names)), figures["unfinished", ""]
    round_word = Message(system.fights.round_word)
    if unfinished[1]:
        told = {"count": unfinished[1], "runs": runs, "most": plan.most_rounds, "round": round_word}
        warnings.append(Message("encounter.unfinished", **told))
    if down := [names[who] for who in plan.kinds if cast.character(who).down]:
        warnings.append(Message("encounter.already-down", names=down, count=len(down)))
    return Simulation(
        encounter.name,
        runs,
        seed,
        chance(figures["wins", ""]),
        chance(unfinished),
        mean(figures["rounds", ""]),
        round_word,
        risks,
        warnings,
        Message("encounter.tactic"),
    )


def _prepare(
    state: State, encounter: Encounter, seed: int
) -> tuple[State, Plan, dict[CharacterId, str]]:
    """A state with only the fighters, the plan, and each one's name: for a copy, its model's."""
    d = Decision.rehearsal(copy_state(state))
    if not (party := [character.id for character in lookup.party(d.state)]):
        raise Refusal("encounter.no-party")
    kinds, names = {who: who for who in party}, {who: state.character(who).name for who in party}
    for member, count in encounter.members.items():
        copies = bring_in(d, member, count)
        kinds |= dict.fromkeys(copies, copies[0])
        names |= dict.fromkeys(copies, d.state.character(member).name)
    cast = State(system=state.system, day=state.day, options=state.options, rules=state.rules)
    for who in kinds:
        cast.add(d.state.character(who))
    by_action = load_system(state.system).fights.round_is_one_action
    most = max(MOST_ROUNDS, _ACTIONS_EACH * len(kinds) * by_action)
    plan = Plan(dump_state(cast), party, list(kinds)[len(party) :], kinds, most, seed)
    plan.rehearse({who for who in kinds if not cast.character(who).down})
    return cast, plan, names


def _worst_blow(
    plan: Plan, names: dict[CharacterId, str], who: CharacterId, seen: int
) -> WorstBlow:
    blows = [
        WorstBlow(blow.worst, names[striker], blow.name)
        for (striker, target), blows in plan.blows.items()
        for blow in blows
        if target == who and blow.worst
    ]
    return max([*blows, WorstBlow(seen)], key=lambda blow: blow.amount)


def _harmless(plan: Plan, names: dict[CharacterId, str]) -> Iterator[Message]:
    worst: defaultdict[str, list[int]] = defaultdict(list)
    for (striker, _), blows in plan.blows.items():
        worst[names[striker]] += (blow.worst for blow in blows)
    if unarmed := [name for name, amounts in worst.items() if not amounts]:
        yield Message("encounter.harmless", names=unarmed, count=len(unarmed))
    if feeble := [name for name, amounts in worst.items() if amounts and not any(amounts)]:
        yield Message("encounter.never-wounds", names=feeble, count=len(feeble))
