"""A fight at one moment. `fight show` and each step of a replay are this same frame."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from edad.ledger.core.numbers import Amount
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.fights import Action, Fight
from edad.ledger.core.system import System, load_system
from edad.ledger.fights.offers import suggested
from edad.ledger.messages import Joined, Message, Typed, first_few, typed
from edad.ledger.messages.typed import Argument
from edad.projections.narration.fights import describe
from edad.projections.narration.narrator import aside
from edad.projections.view import View

_MOST_PROMPTED = 4


class FighterFrame(NamedTuple):
    """Hit points and resources are None where the viewer may not know them."""

    id: str
    name: str
    side: str
    npc: bool
    player: str | None
    hp: int | None
    max_hp: int | None
    temp_hp: int | None
    down: bool
    present: bool
    conditions: dict[str, int | None]
    resources: dict[str, Amount | None]
    notes: list[Message]


class StackFrame(NamedTuple):
    actor: str
    action: str
    target: str | None
    keys: dict[str, str]
    text: object


class Move(NamedTuple):
    """Something that can be done now, by names."""

    command: str
    who: str | None
    verb: str | None
    targets: tuple[str, ...]
    keys: dict[str, str]

    def words(self, target: str | None = None) -> list[str]:
        """The command, aimed at the first target unless told."""
        aimed = target or (self.targets[0] if self.targets else None)
        keys = [f"{key}={value}" for key, value in self.keys.items()]
        return ["fight", self.command, *filter(None, [self.who, self.verb, aimed]), *keys]

    def typed(self, target: str | None = None) -> str:
        return " ".join(word if _is_plain(word) else f'"{word}"' for word in self.words(target))

    def shown(self, system: System) -> Joined:
        """The same command, in the reader's language."""

        def spelt(kind: str, id: str) -> Typed:
            return Argument(system.words.label(kind, id), id)

        words: list[object] = [typed(f"fight {self.command}")]
        words += [Argument("", self.who)] if self.who else []
        words += [spelt("action", self.verb)] if self.verb else []
        words += (Argument("", name) for name in self.targets[:1])
        for key, value in self.keys.items():
            kind = {"with": "item", "condition": "condition"}.get(key, "value")
            words.append(Joined([spelt("key", key), spelt(kind, value)], "="))
        return Joined(words)


def _is_plain(word: str) -> bool:
    return all(letter.isalnum() or letter in "=+-_.,:" for letter in word)


@dataclass
class Frame:
    system: System
    number: int
    name: str | None
    over: bool
    round: int
    order: list[str]
    may_act: list[str]
    fighters: dict[str, FighterFrame]
    stack: list[StackFrame]
    notes: list[Message]
    find_moves: Callable[[], list[Move]] = field(compare=False)
    facts: dict[str, object] = field(default_factory=dict)

    @cached_property
    def moves(self) -> list[Move]:
        return self.find_moves()

    def to_json(self) -> dict[str, object]:
        fighters = {
            name: {
                "side": fighter.side,
                "hp": fighter.hp,
                "max_hp": fighter.max_hp,
                "temp_hp": fighter.temp_hp,
                "down": fighter.down,
                "conditions": list(fighter.conditions),
                **fighter.resources,
            }
            for name, fighter in self.fighters.items()
            if fighter.present
        }
        return {
            **self.facts,
            "fight": self.number,
            "name": self.name,
            "over": self.over,
            "round": self.round,
            "order": self.order,
            "may_act": self.may_act,
            "fighters": fighters,
            "stack": [
                {"actor": s.actor, "action": s.action, "target": s.target, "keys": s.keys}
                for s in self.stack
            ],
            "choices": [move.typed() for move in self.moves],
        }

    def prompt(self) -> list[Message]:
        """The round and the hints, in a line."""
        round, hints = Message(self.system.fights.round_word), self.hints()
        line = Message("fight.prompt.line", round=round, number=self.round, parts=Joined(hints))
        return [line] if hints else []

    def hints(self) -> list[Message]:
        """Who is next and what they can do. Of those who may react, targets come first."""
        if self.over or not self.moves:
            return []
        acting, reacting = self._able("act", "pass"), self._able("react")
        hints = []
        if side := self.last_side():
            hints.append(Message("fight.prompt.one-side", side=side))
        first, *others = acting.values() or [{}]
        if first and all(verbs == first for verbs in others):
            names = first_few([*acting], _MOST_PROMPTED)
            hints.append(Message("fight.prompt.acts-alone", who=names, verbs=[*first]))
        elif acting:
            able = [aside(who, *verbs) for who, verbs in acting.items()]
            hints.append(Message("fight.prompt.acts", who=first_few(able, _MOST_PROMPTED)))
        aimed_at = dict.fromkeys(action.target for action in reversed(self.stack))
        targets = [aside(who, *reacting.pop(who)) for who in aimed_at if who and who in reacting]
        if targets or reacting:
            rest = [who if self.stack else aside(who, *verbs) for who, verbs in reacting.items()]
            names = first_few([*targets, *rest], _MOST_PROMPTED)
            hints.append(Message("fight.prompt.reacts", who=names))
        if any(move.command == "next" for move in self.moves):
            hints.append(Message("fight.prompt.or-next" if hints else "fight.prompt.next"))
        return hints

    def conditions_of(self, fighter: FighterFrame) -> list[object]:
        """Each with what is left of it."""
        words = self.system.words
        left = words.label("length", "left")
        return [
            aside(words.name("condition", id), rounds and Message(left, rounds=rounds))
            for id, rounds in fighter.conditions.items()
        ]

    def last_side(self) -> str | None:
        """The only side left standing, once the others have fallen or fled."""
        sides = {f.side for f in self.fighters.values()}
        standing = {f.side for f in self.fighters.values() if f.present and not f.down}
        return standing.pop() if len(standing) == 1 and len(sides) > 1 else None

    def _able(self, *commands: str) -> dict[str, dict[object, None]]:
        """The names of what each fighter can do, each once."""
        verbs: dict[str, dict[object, None]] = {}
        for move in self.moves:
            if move.command in commands and move.who:
                own = verbs.setdefault(move.who, {})
                if verb := "pass" if move.command == "pass" else move.verb:
                    own[self.system.words.name("action", verb)] = None
        return verbs


def moves_of(state: State) -> list[Move]:
    return [
        Move(
            offer.deed.removeprefix("fight "),
            offer.who and state.character(offer.who).name,
            offer.what,
            tuple(target.name for target in offer.targets),
            dict(offer.keys),
        )
        for offer in suggested(state)
    ]


def frame_of(state: State, find_moves: Callable[[], list[Move]] | None = None) -> Frame:
    """A state moves on, so its moves are worked out now unless `find_moves` can get them later."""
    fight = state.fight
    assert fight is not None
    system = load_system(state.system)
    rules = system.fights

    def name(who: str) -> str:
        return state.character(who).name

    def stacked(a: Action) -> StackFrame:
        keys = a.keys | ({"others": ",".join(map(name, a.targets[1:]))} if a.targets[1:] else {})
        target = a.target and name(a.target)
        return StackFrame(name(a.actor), a.verb, target, keys, describe(a, system, name))

    return Frame(
        system,
        fight.number,
        fight.name,
        fight.over,
        fight.round,
        order=[name(who) for who in fight.order],
        may_act=[name(who) for who in fight.may_act],
        fighters={name(who): _fighter(state, fight, system, who) for who in fight.fighters},
        stack=[stacked(action) for action in fight.stack],
        notes=[] if fight.over else rules.notes(state, fight, None),
        find_moves=find_moves or moves_of(state).copy,
        facts=rules.facts(state, fight),
    )


def _fighter(state: State, fight: Fight, system: System, who: str) -> FighterFrame:
    character, fighter = state.character(who), fight.fighters[who]
    temp = (
        [Message("told.character.shielded", count=character.temp_hp)] if character.temp_hp else []
    )
    return FighterFrame(
        who,
        character.name,
        fighter.side,
        fighter.npc,
        character.player,
        hp=system.sheets.hp(state, character) if character.known else None,
        max_hp=system.sheets.max_hp(state, character) if character.known else None,
        temp_hp=character.temp_hp if character.known else None,
        down=character.down,
        present=fighter.present,
        conditions=dict(character.conditions),
        resources=system.fights.resources(state, fight, character),
        notes=[*temp, *system.fights.notes(state, fight, character)],
    )


def last_frame(view: View, text: str | None = None) -> Frame:
    """A fight as it stands or, once over, as it ended."""
    if text is None and view.state.open_fight:
        return frame_of(view.state)
    from edad.projections.story.chapters import find_chapter

    return frame_of(view.state_at(find_chapter(view, "fight", text).upto))
