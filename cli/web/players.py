"""What a player may do. Whatever is not listed here is the GM's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from edad.cli.language.context import Send
from edad.ledger.campaign import Campaign
from edad.ledger.core import lookup
from edad.ledger.core.audience import TABLE, Audience, player_name
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.faces import Chance, Dice
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import candidates, exact_word, pick
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.entries.writing import Receipt
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.store.snapshots import copy_state
from edad.projections.fights.frames import frame_of
from edad.projections.view import View

# The commands that a player may begin. Those that read show the player's own view.
COMMANDS = frozenset(
    {"roll", "test", "buy", "karma reroll", "focus reroll"}
    | {"fight act", "fight react", "fight pass", "fight wait"}
    | {"karma statement", "providence statement", "why", "export"}
)
_REROLL = ("who", "entry", "purpose")
# What these may send, and the fields that a player may fill. The first names their character.
_FIELDS = {
    "dice.roll": ("by", "expression", "text"),
    "dice.test": ("who", "skill", "keys"),
    "sheet.buy": ("who", "kind", "what", "points"),
    "providence.buy-power": ("who", "power"),
    "karma.reroll": _REROLL,
    "event.focus-reroll": _REROLL,
    "fight.act": ("who", "verb", "target", "reaction", "keys"),
    "fight.pass": ("who",),
    "fight.wait": ("who", "after"),
}
# Keys that say what a character does, with what, and what it spends. A key that sets a number to
# add, to beat or to deal, or that grants a favourable position, is the GM's to give.
_HOW = ("with", "name", "text", "distance", "power")
_MANNER = ("ranged", "thrown", "double", "volley", "moving", "melee", "focus")
# What is put to the test, when nobody is aimed at. An attack takes them from its weapon.
_TESTED = ("stat", "mastery")
_PRICES = ("cost", "pool")
# Prices too, but only where the sheet has that to spend: elsewhere energy is damage.
_RESERVES = ("energy", "essence", "lucidity", "rapidity", "velocity", "celerity")
# A reroll's refusals that rest only on the rolls and entries that the sender sees.
_OPEN_REFUSALS = frozenset(
    f"entry.{key}"
    for key in ("too-late", "session-closed", "no-roll", "no-roll-there", "which-roll")
) | {"entry.already-undone", "entry.out-of-reach"}


def characters_of(state: State, viewer: Audience) -> list[Character]:
    name = player_name(viewer)
    return [c for c in state.player_characters() if name and c.player == name]


class Gate:
    """The rules decide on the GM's state, so what they say never reaches a player as it is.

    A player is told what the same command meets on the state that they know.
    """

    def __init__(self, campaign: Campaign, viewer: Audience) -> None:
        self._campaign = campaign
        self._viewer = viewer

    def __call__(self, command: Command, send: Send) -> Receipt:
        view = View(self._campaign, self._viewer)
        command = _allowed(view, command)
        try:
            receipt = send(command)
        except Refusal as refusal:
            raise self._told(command, refusal) from None
        if not receipt.warnings:
            return receipt
        before = self._campaign.timeline.state(self._viewer, receipt.records[0].position - 1)
        known = self._foresee(before, command)[1]
        return replace(receipt, warnings=[w for w in known if w.key in _keys(receipt.warnings)])

    def _told(self, command: Command, refusal: Refusal) -> Refusal:
        """With no offer to overrule, which a player cannot do."""
        if refusal.message.key.startswith("store."):
            return Refusal("web.not-stored")
        cause: Message | None = refusal.message
        if refusal.message.key not in _OPEN_REFUSALS:
            cause = self._foresee(copy_state(self._campaign.state(self._viewer)), command)[0]
        return Refusal(cause.key, **cause.values) if cause else Refusal("web.ask-the-gm")

    def _foresee(self, state: State, command: Command) -> tuple[Message | None, list[Message]]:
        """The refusal and the warnings on a player's state, with dice that count for nothing."""
        d = Decision(
            state,
            command,
            Dice(chance=Chance(0)),
            entry="0",
            request="",
            sender=self._viewer,
            resolved={"audience": [TABLE]},
        )
        try:
            command.decide(d)
        except Refusal as refusal:
            return refusal.message, []
        except (LookupError, ValueError, ArithmeticError):
            # The rules asked for the sheet of an NPC, which this state lacks.
            return None, []
        return None, d.warnings


def _keys(messages: list[Message]) -> set[str]:
    return {message.key for message in messages}


def _allowed(view: View, command: Command) -> Command:
    """The command with each name settled on the player's own view, or a refusal."""
    if (fields := _FIELDS.get(kind_of(command))) is None:
        raise Refusal("web.gm-only")
    given = command.to_data()
    if others := [field for field in given if field not in fields]:
        raise Refusal("web.gm-gives", what=others)
    actor = _own_character(view, given.get(fields[0]))
    settled: dict[str, Any] = {fields[0]: actor.id}
    for field in given.keys() & {"target", "after"}:
        fighters = view.state.open_fight.present() if view.state.open_fight else []
        named = [(view.state.character(who).name, who) for who in fighters]
        settled[field] = lookup.one(view.state, given[field], named).id
    if "entry" in given:
        settled["entry"] = view.locate(given["entry"])[0]
    if "keys" in given:
        settled["keys"] = _own_keys(view, actor, given)
    return command.model_copy(update=settled)


def _own_character(view: View, text: str | None) -> Character:
    own = characters_of(view.state, view.viewer)
    if not own:
        raise Refusal("web.no-character")
    if text is None and len(own) == 1:
        return own[0]
    if found := next((character for character in own if character.id == text), None):
        return found
    names = [(character.name, character.id) for character in own]
    # Someone else's whole name is not taken for the beginning of one's own.
    exact = lookup.named(view.state, text or "")
    if not candidates(text or "", names) or (exact and exact not in own):
        raise Refusal("web.not-yours", names=[character.name for character in own])
    return view.state.character(pick("character", text or "", names))


def _own_keys(view: View, actor: Character, given: Mapping[str, Any]) -> dict[str, str]:
    """By their ids: the rules would read `d` as the beginning of `damage`."""
    moves = frame_of(view.state).moves if view.state.open_fight else []
    offered = [m.keys for m in moves if (m.who, m.verb) == (actor.name, given.get("verb"))]
    prices = (*_PRICES, *(id for id in _RESERVES if id in view.system.stats))
    allowed = (*_HOW, *_MANNER, *prices, *(() if "target" in given else _TESTED))
    keys = {}
    for key, value in given["keys"].items():
        if any(move.get(key) == value for move in offered):
            keys[key] = value
            continue
        id = exact_word(key, view.system.words.labels("key", *allowed))
        # A price is a number of points. To call an action quick, or free, is a ruling.
        if id is None or (id in prices and not (value.isdecimal() and value.strip("0"))):
            raise Refusal("web.gm-gives", what=f"{key}={value}")
        keys[id] = value
    return keys
