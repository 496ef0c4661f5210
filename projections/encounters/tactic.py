"""The one tactic that every fighter follows, and a fight played to its end by it.

Each keeps at a foe drawn at random, with the blow that does the most harm on average, and defends
when it can be paid for. Nobody heals, flees, strikes out of turn or spends karma.
"""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from edad.ledger.core.faces import Chance, Dice
from edad.ledger.core.names import CharacterId
from edad.ledger.fights.commands import StartFight
from edad.ledger.fights.offers import suggested
from edad.projections.encounters.arena import Arena
from edad.projections.encounters.rehearsal import Blow, Duel, Guard, Move

MOST_RUNS = 100_000
# So that a turn ends even for one who has points without number.
_MOST_BLOWS_A_TURN = 50
# How many fights gave each value of a figure: ("rounds", "", 7), or ("lost", who, 12).
Tally = Counter[tuple[str, CharacterId, int]]


@dataclass
class Plan:
    """All that a process needs to play the fights. `cast` is a state with only the fighters."""

    cast: bytes
    party: list[CharacterId]
    foes: list[CharacterId]
    # The copies of a model are rehearsed once, as the first of them.
    kinds: dict[CharacterId, CharacterId]
    most_rounds: int
    seed: int
    blows: dict[tuple[CharacterId, CharacterId], list[Blow]] = field(default_factory=dict)
    guards_on_turn: dict[CharacterId, list[Move]] = field(default_factory=dict)
    reactions: dict[CharacterId, list[Guard]] = field(default_factory=dict)

    def rehearse(self, standing: set[CharacterId]) -> None:
        party, foes = (
            [who for who in side if who in standing and self.kinds[who] == who]
            for side in (self.party, self.foes)
        )
        for strikers, targets in ((party, foes), (foes, party)):
            for target in targets:
                threats = []
                for striker in strikers:
                    duel = Duel.open(self.cast, striker, target)
                    self.blows[striker, target] = duel.blows()
                    threats += [(blow, duel) for blow in self.blows[striker, target]]
                    if striker not in self.guards_on_turn:
                        self.guards_on_turn[striker] = duel.guards_on_turn()
                # From the worst: a spell may allow no defence where a sword does.
                threats.sort(key=lambda threat: -threat[0].worst)
                found = (duel.guards_against(blow.move) for blow, duel in threats)
                self.reactions[target] = next(filter(None, found), [])

    def play(self, runs: range) -> Tally:
        """Each fight has dice of its own, so it is the same whichever process plays it."""
        tally = Tally()
        for run in runs:
            tally.update(_Fight(self, self.seed * MOST_RUNS + run).figures())
        return tally


class _Fight:
    def __init__(self, plan: Plan, seed: int) -> None:
        self.plan = plan
        self.arena = Arena(plan.cast, Dice(chance=Chance(seed)))
        self.characters = self.arena.state.characters
        self.random = Random(f"targets {seed}")
        self.quarry: dict[CharacterId, CharacterId] = {}
        # Those who gave up their place to defend. If they did so again, they might never strike.
        self.delayed: set[CharacterId] = set()

    def figures(self) -> list[tuple[str, CharacterId, int]]:
        plan, arena = self.plan, self.arena
        wounds = {who: self.characters[who].wounds for who in plan.party}
        sides = (("1", ",".join(plan.party)), ("2", ",".join(plan.foes)))
        arena.play(StartFight(sides=sides))
        rounds = self._play_out()
        party, foes = self._up(plan.party), self._up(plan.foes)
        found = [("rounds", "", rounds), ("wins", "", int(bool(party) and not foes))]
        found.append(("unfinished", "", int(bool(party and foes))))
        for who in plan.party:
            worst = max((amount for hurt, amount in arena.hurt if hurt == who), default=0)
            lost = self.characters[who].wounds - wounds[who]
            found += [("falls", who, int(who not in party)), ("lost", who, lost)]
            found.append(("worst", who, worst))
        return found

    def _play_out(self) -> int:
        """Gives the round in which it was settled."""
        plan, fight = self.plan, self.arena.fight
        round, armed = 0, {striker for (striker, _), blows in plan.blows.items() if blows}
        while (party := self._up(plan.party)) and (foes := self._up(plan.foes)):
            round = fight.round
            if round > plan.most_rounds or not any(plan.kinds[w] in armed for w in party + foes):
                return plan.most_rounds
            acting = list(fight.may_act)
            for who in acting:
                if fight.may_act == acting:
                    self._take_turn(who, plan.foes if who in party else plan.party)
            if fight.may_act == acting and self._up(plan.party) and self._up(plan.foes):
                self.arena.move_on()
        return round

    def _up(self, side: list[CharacterId]) -> list[CharacterId]:
        return [who for who in side if not self.characters[who].down]

    def _take_turn(self, who: CharacterId, foes: list[CharacterId]) -> None:
        """Blows that have a price go on while it can be paid. Otherwise there is one a turn."""
        arena, fight = self.arena, self.arena.fight
        self.delayed.discard(who)
        for count in range(_MOST_BLOWS_A_TURN):
            if who not in fight.may_act or arena.is_waiting(who) or not (up := self._up(foes)):
                break
            if not (blow := self._strike(who, up, first=not count)) or not blow.priced:
                break
        for guard in self.plan.guards_on_turn.get(self.plan.kinds[who], ()):
            if who in fight.may_act:
                arena.refuses(guard.by(who))

    def _blows(self, who: CharacterId, target: CharacterId) -> list[Blow]:
        return self.plan.blows[self.plan.kinds[who], self.plan.kinds[target]]

    def _strike(self, who: CharacterId, foes: list[CharacterId], *, first: bool) -> Blow | None:
        if (target := self.quarry.get(who)) not in foes or target is None:
            exposed = [foe for foe in foes if any(blow.worst for blow in self._blows(who, foe))]
            target = self.quarry[who] = self.random.choice(exposed or foes)
        blows = [blow for blow in self._blows(who, target) if first or blow.priced]
        blows.sort(key=lambda blow: -blow.harm * min(blow.most_targets, len(foes)))
        for blow in blows:
            targets = [target, *(foe for foe in foes if foe != target)][: blow.most_targets]
            if first:
                self._defend(targets, ahead=True)
            if not self.arena.refuses(blow.move.by(who, *targets)):
                self._defend(targets, ahead=False)
                return blow
            if first and blow is blows[0] and self._make_ready(who):
                return None
        return None

    def _make_ready(self, who: CharacterId) -> bool:
        """Reloads, if that is offered."""
        arena = self.arena
        for offer in suggested(arena.state) if arena.rules.readying else ():
            if offer.who == who and offer.what in arena.rules.readying:
                return not arena.refuses(offer.command())
        return False

    def _defend(self, targets: list[CharacterId], *, ahead: bool) -> None:
        arena = self.arena
        for who in targets:
            guards = [g for g in self.plan.reactions[self.plan.kinds[who]] if g.ahead == ahead]
            if not guards or arena.is_waiting(who):
                continue
            may_delay = who not in self.delayed and arena.rules.can_pay_to_react(arena.fight, who)
            for guard in guards:
                if (may_delay or not guard.delays) and not arena.refuses(guard.move.by(who)):
                    self.delayed.update([who] if guard.delays else [])
                    break
