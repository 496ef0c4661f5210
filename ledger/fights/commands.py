"""Fight commands. They check what holds in any system, and leave the rest to its rules."""

from collections.abc import Mapping, Sequence

from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.frozen import empty
from edad.ledger.core.lookup import is_party
from edad.ledger.core.names import (
    CharacterId,
    candidates,
    clean_label,
    clean_name,
    exact_word,
    normalise,
    pick,
)
from edad.ledger.core.parts.fights import Intent
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.fights import named
from edad.ledger.fights.allies import warn_of_allies
from edad.ledger.fights.events import FightEnded, FighterJoined, FightStarted
from edad.ledger.fights.steps import withdraw
from edad.ledger.refusal import Refusal

MOST_COMBATANTS = 200


def _enlist(d: Decision, character: Character, side: str, *, surprised: bool) -> None:
    fight = d.fight
    if fight.holds(character.id):
        raise Refusal("fight.already-in", name=character.name)
    if len(fight.present()) == MOST_COMBATANTS:
        raise Refusal("fight.too-many", most=MOST_COMBATANTS)
    joined = FighterJoined(
        who=character.id, name=character.name, side=side, surprised=surprised, down=character.down
    )
    d.emit(joined)


def _warn_if_worthless(d: Decision, newcomers: list[Character]) -> None:
    foes = d.fight.foes() if d.state.open_adventure else []
    if names := [
        c.name for c in newcomers if c.id in foes and not d.system.purchases.worth(d.state, c)
    ]:
        d.warn("karma.worthless", names=names)


def _fighter_up(d: Decision, text: str) -> Character:
    if (character := d.fighter(text)).down:
        raise Refusal("fight.is-down", name=character.name)
    return character


def _side_in_order(d: Decision, text: str) -> list[CharacterId]:
    """Once there is an order, a side's name stands for its members as they are in it."""
    fighters = d.fight.fighters
    if any(normalise(d.state.character(who).name) == normalise(text) for who in fighters):
        return []
    return [who for who in d.fight.order if normalise(fighters[who].side) == normalise(text)]


def _whole_order(d: Decision, text: str) -> list[CharacterId]:
    parts = [part for part in text.split(",") if part.strip()]
    if not any(_side_in_order(d, part) for part in parts):
        parts = [text]
    cited = (_side_in_order(d, part) or [c.id for c in d.actors(part)] for part in parts)
    order = list(dict.fromkeys(who for several in cited for who in several))
    fight = d.fight
    if stranger := next((who for who in order if not fight.holds(who)), None):
        raise Refusal("fight.not-in", name=d.state.character(stranger).name)
    left_out = [d.state.character(who) for who in fight.present() if who not in order]
    if missing := [character.name for character in left_out if not character.down]:
        raise Refusal("fight.order-incomplete", names=missing)
    return [*order, *(character.id for character in left_out)]


class StartFight(Command):
    stored_as = "fight.start.v1"
    name: str | None = None
    # Each side, and its comma-separated members.
    sides: tuple[tuple[str, str], ...]
    surprised: tuple[str, ...] = ()
    order: str | None = None
    keys: dict[str, str] = empty()

    def decide(self, d: Decision) -> None:
        self.start(d, self.name, self.sides)

    def start(self, d: Decision, name: str | None, camps: Sequence[tuple[str, str]]) -> None:
        last = d.state.fight
        if last and not last.over:
            raise Refusal("fight.already-open", number=last.number)
        if not camps:
            raise Refusal("fight.no-sides")
        name = None if name is None else clean_label(name)
        d.emit(FightStarted(number=last.number + 1 if last else 1, name=name))
        sides: dict[str, str] = {}
        for side, _ in camps:
            sides.setdefault(normalise(side), clean_name(side))
        surprised = [
            pick("side", text, ((s, s) for s in sides.values())) for text in self.surprised
        ]
        everyone = []
        for typed, members in camps:
            side = sides[normalise(typed)]
            for character in d.actors(members):
                _enlist(d, character, side, surprised=side in surprised)
                everyone.append(character)
        order = None if self.order is None else _whole_order(d, self.order)
        d.system.fights.start(d, order, self.keys)
        _warn_if_worthless(d, everyone)


class JoinFight(Command):
    stored_as = "fight.join.v1"
    who: str
    side: str
    keys: dict[str, str] = empty()

    def decide(self, d: Decision) -> None:
        sides = [(fighter.side, fighter.side) for fighter in d.fight.fighters.values()]
        if candidates(self.side, sides):
            side = pick("side", self.side, sides)
        else:
            side = clean_name(self.side)
            d.warn("fight.new-side", side=side, sides=list(dict(sides)))
        newcomers = d.actors(self.who)
        for character in newcomers:
            _enlist(d, character, side, surprised=False)
            d.system.fights.join(d, character, self.keys)
        _warn_if_worthless(d, newcomers)


class LeaveFight(Command):
    stored_as = "fight.leave.v1"
    who: str

    def decide(self, d: Decision) -> None:
        fight = d.fight
        leaving = [character for character in d.actors(self.who) if fight.holds(character.id)]
        if not leaving:
            raise Refusal("fight.not-in", name=self.who)
        withdraw(d, *leaving)


def aimed_by(text: str | None) -> list[str]:
    """Each name in a list of targets."""
    return [] if text is None else [p.strip() for p in text.split(",") if p.strip()] or [text]


def is_group(state: State, text: str, keys: Mapping[str, str]) -> bool:
    """A batch counts only for an action that is meant for several, so a slip fells no more."""
    is_batch = normalise(text) in state.batches and named.is_for_several(keys)
    return is_party(text) or (is_batch and not ((c := state.named(text)) and c.plays))


class Act(Command):
    """`target` may list several. Outside a fight, a named action is a saved roll."""

    stored_as = "fight.act.v1"
    players_fill = ("who", "verb", "target", "reaction", "keys")
    who: str
    verb: str
    target: str | None = None
    reaction: bool = False
    keys: dict[str, str] = empty()

    def decide(self, d: Decision) -> None:
        fighting, verb = bool(d.state.open_fight), clean_label(self.verb)
        actor = _fighter_up(d, self.who) if fighting else d.actor(self.who)
        if not fighting:
            if (name := named.saved_as(d.system, actor, verb)) is None:
                raise Refusal("fight.none-open")
            d.require(not actor.down, "fight.is-down", name=actor.name)
            verb = name
        # Where any word is an action, this one must not be paid for as one.
        bare = self.target is None and not (self.keys or self.reaction)
        if bare and exact_word(verb, d.system.words.labels("action", "pass")):
            d.system.fights.pass_turn(d, actor)
            return
        targets = self._targets(d, *named.spelled_out(d.system, actor, verb, self.keys)[1:])
        intent = Intent(actor, verb, next(iter(targets), None), self.keys, self.reaction)
        if fighting:
            warn_of_allies(d, intent, targets)
        (named.play if fighting else named.roll_saved)(d, intent, targets[1:])

    def _targets(self, d: Decision, verb: str, keys: Mapping[str, str]) -> list[Character]:
        fight, found = d.state.open_fight, list[Character]()
        for text in aimed_by(self.target):
            if not is_group(d.state, text, keys):
                found.append(d.fighter(text) if fight else d.actor(text))
                continue
            tends = named.heals(d.system.fights.read_verb(d.system, verb), keys)
            fit = (c for c in d.actors(text) if tends or not c.down)
            if not (members := [c for c in fit if not fight or fight.holds(c.id)]):
                raise Refusal("character.nobody", text=text)
            found += members
        return list({character.id: character for character in found}.values())


class PassTurn(Command):
    stored_as = "fight.pass.v1"
    players_fill = ("who",)
    who: str

    def decide(self, d: Decision) -> None:
        d.system.fights.pass_turn(d, _fighter_up(d, self.who))


class WaitTurn(Command):
    stored_as = "fight.wait.v1"
    players_fill = ("who", "after")
    who: str
    after: str

    def decide(self, d: Decision) -> None:
        d.system.fights.wait(d, _fighter_up(d, self.who), _fighter_up(d, self.after))


class Reorder(Command):
    stored_as = "fight.reorder.v1"
    order: str

    def decide(self, d: Decision) -> None:
        d.system.fights.reorder(d, _whole_order(d, self.order))


class Next(Command):
    stored_as = "fight.next.v1"
    keys: dict[str, str] = empty()

    def decide(self, d: Decision) -> None:
        if all(d.state.character(who).down for who in d.fight.present()) and not d.fight.stack:
            raise Refusal("fight.nobody-up")
        d.system.fights.next(d, self.keys)


class EndFight(Command):
    stored_as = "fight.end.v1"

    def decide(self, d: Decision) -> None:
        fight = d.fight
        if fight.stack:
            d.warn("fight.stack-dropped", count=len(fight.stack))
        d.emit(FightEnded(number=fight.number, name=fight.name))
