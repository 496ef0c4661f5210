"""A fight's record. The table's events state the whole order, the stack and who may act, so that
no public fact is ever worked out from a secret one."""

from edad.ledger.core.event import Event, TableEvent
from edad.ledger.core.names import CharacterId
from edad.ledger.core.numbers import Amount, exact
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Mark
from edad.ledger.core.state.fights import Action, Fight, Fighter


class FightStarted(TableEvent):
    stored_as = "fight.started.v1"
    of_fight = True
    number: int
    name: str | None = None

    def apply(self, state: State) -> None:
        state.fight = Fight(self.number, self.name)


class FightEvent(Event):
    of_fight = True

    def apply(self, state: State) -> None:
        if state.fight:
            self.apply_to(state.fight, state)

    def apply_to(self, fight: Fight, state: State) -> None:
        raise NotImplementedError


class FighterJoined(FightEvent, TableEvent):
    stored_as = "fight.joined.v1"
    who: CharacterId
    name: str
    side: str
    surprised: bool = False
    down: bool = False

    def apply_to(self, fight: Fight, state: State) -> None:
        character = state.meet(self.who, self.name)
        character.down = self.down
        # One who comes back keeps their resources, and their place among ties.
        fighter = fight.fighters.setdefault(self.who, Fighter(self.side, character.role != "pc"))
        if fighter.side != self.side:
            fight.former_sides.append((self.who, fighter.side))
        fighter.side, fighter.surprised, fighter.present = self.side, self.surprised, True


class FighterLeft(FightEvent, TableEvent):
    stored_as = "fight.left.v1"
    who: CharacterId

    def apply_to(self, fight: Fight, state: State) -> None:
        if self.who in fight.fighters:
            fight.fighters[self.who].present = False


class TurnSet(FightEvent, TableEvent):
    stored_as = "fight.turn-set.v1"
    round: int
    order: tuple[CharacterId, ...]
    may_act: tuple[CharacterId, ...] = ()

    def apply_to(self, fight: Fight, state: State) -> None:
        fight.round, fight.order, fight.may_act = self.round, [*self.order], [*self.may_act]


class ActionDeclared(FightEvent, TableEvent):
    stored_as = "fight.declared.v1"
    action: Action

    def apply_to(self, fight: Fight, state: State) -> None:
        fight.stack.append(self.action)


class ActionDetailed(FightEvent):
    """The keys of the action just declared that the table may not see."""

    stored_as = "fight.detailed.v1"
    keys: dict[str, str]

    def apply_to(self, fight: Fight, state: State) -> None:
        if fight.stack:
            action = fight.stack[-1]
            fight.stack[-1] = action.model_copy(update={"keys": action.keys | self.keys})


class ActionResolved(FightEvent, TableEvent):
    stored_as = "fight.resolved.v1"
    entry: str
    actor: CharacterId
    verb: str
    lost: bool = False

    def apply_to(self, fight: Fight, state: State) -> None:
        done = (self.entry, self.actor, self.verb)
        fight.stack = [a for a in fight.stack if (a.entry, a.actor, a.verb) != done]
        if all(action.entry != self.entry for action in fight.stack):
            fight.typed.pop(self.entry, None)


class ResourceChanged(FightEvent):
    stored_as = "fight.resource-changed.v1"
    resource: str
    changes: dict[CharacterId, Amount]

    def apply_to(self, fight: Fight, state: State) -> None:
        for who, change in self.changes.items():
            if fighter := fight.fighters.get(who):
                held = fighter.resources.get(self.resource, 0)
                fighter.resources[self.resource] = exact(held + change)


class FightMarked(FightEvent):
    """Facts that the system notes about a fighter or, with no `who`, the fight. None erases."""

    stored_as = "fight.marked.v1"
    who: CharacterId | None = None
    marks: dict[str, Mark | None]

    def apply_to(self, fight: Fight, state: State) -> None:
        if self.who is None or self.who in fight.fighters:
            marks = fight.fighters[self.who].marks if self.who else fight.marks
            for key, value in self.marks.items():
                if value is None:
                    marks.pop(key, None)
                else:
                    marks[key] = value


class RuleApplied(Event):
    """Something worth telling that changes nothing by itself, such as a blow parried.

    `rule` is a catalogue key, and so is each of `words`; `texts` are the user's own.
    """

    stored_as = "fight.rule-applied.v1"
    of_fight = True
    rule: str
    who: CharacterId | None = None
    whom: CharacterId | None = None
    words: dict[str, str] = {}
    texts: dict[str, str] = {}
    numbers: dict[str, Amount] = {}


class FightEnded(FightEvent, TableEvent):
    stored_as = "fight.ended.v1"
    number: int
    name: str | None = None

    def apply_to(self, fight: Fight, state: State) -> None:
        fight.over, fight.may_act, fight.stack, fight.typed = True, [], [], {}
        if adventure := state.open_adventure:
            for who in fight.foes():
                adventure.foes.setdefault(who, fight.number)


class ActionUsed(TableEvent):
    """A named action outside a fight. Its rolls follow."""

    stored_as = "fight.action-used.v1"
    who: CharacterId
    name: str
    targets: tuple[CharacterId, ...] = ()
