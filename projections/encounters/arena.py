"""A fight played in memory by the real commands. Nothing is recorded."""

from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.faces import Dice
from edad.ledger.core.names import CharacterId
from edad.ledger.core.state.fights import Fight
from edad.ledger.core.system import load_system
from edad.ledger.entries.deciding import decide
from edad.ledger.fights.commands import Next, PassTurn
from edad.ledger.health.events import HitPointsChanged, TempHitPointsChanged
from edad.ledger.refusal import Refusal
from edad.ledger.store.snapshots import load_state

_NEXT = Next()


class Arena:
    """It starts from a dumped state. `hurt` has each wound so far: who took it, and how much."""

    def __init__(self, dumped: bytes, dice: Dice, entries: int = 0) -> None:
        self.state = load_state(dumped)
        self.rules = load_system(self.state.system).fights
        self.dice = dice
        self.entries = entries
        self.hurt: list[tuple[CharacterId, int]] = []

    @property
    def fight(self) -> Fight:
        assert self.state.fight is not None
        return self.state.fight

    def play(self, command: Command) -> None:
        if refusal := self.refuses(command):
            raise refusal

    def refuses(self, command: Command) -> Refusal | None:
        """Plays the command if the rules let it. One that fails halfway has spoilt the state."""
        self.entries += 1
        self.dice.used.clear()
        d = Decision(self.state, command, self.dice, entry=str(self.entries), request="")
        d.is_told = False
        try:
            decide(d)
        except Refusal as refusal:
            if d.events:
                raise
            return refusal
        self._note_wounds(d)
        return None

    def _note_wounds(self, d: Decision) -> None:
        """What temporary hit points take of a blow is part of it."""
        absorbed = None
        for _, event in d.events:
            if not event.bodily or not isinstance(event, HitPointsChanged | TempHitPointsChanged):
                absorbed = None
            elif event.amount < 0:
                before = self.hurt.pop()[1] if absorbed == event.who else 0
                self.hurt.append((event.who, before - event.amount))
                absorbed = event.who if isinstance(event, TempHitPointsChanged) else None

    def move_on(self) -> None:
        """Ends the turn, or resolves what waits. Some systems want a pass first."""
        if refusal := self.refuses(_NEXT):
            if not self.fight.may_act:
                raise refusal
            self.play(PassTurn(who=self.fight.may_act[0]))

    def is_waiting(self, who: CharacterId) -> bool:
        """Whether something that they declared has yet to resolve."""
        return any(action.actor == who for action in self.fight.stack)
