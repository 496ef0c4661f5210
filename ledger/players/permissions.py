"""A player may send what the offers hold for their own characters. All else is the GM's.

It is checked once, when a command is sent: an entry that is decided again stands, whoever sent it.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from edad.ledger.core import lookup
from edad.ledger.core.audience import Audience
from edad.ledger.core.command import Command
from edad.ledger.core.names import CharacterId, EntryId, exact_word, only
from edad.ledger.core.parameters import Parameter, by_id, labels_of
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import load_system
from edad.ledger.dice.commands import MakeTest
from edad.ledger.fights import named
from edad.ledger.fights.commands import Act, aimed_by
from edad.ledger.fights.offers import suggested
from edad.ledger.messages.typed import Typed, label_of
from edad.ledger.refusal import Refusal


def allowed(
    state: State, player: Audience, command: Command, locate: Callable[[str], EntryId]
) -> Command:
    """The command with each name settled on `state`, which is the player's own, or a refusal."""
    if not (fields := command.players_fill):
        raise Refusal("player.gm-only")
    given = command.to_data()
    if others := [field for field in given if field not in fields]:
        raise Refusal("player.gm-gives", what=[Typed(label_of(f"--{f}"), f) for f in others])
    actor = _own_character(state, player, given.get(fields[0]))
    settled: dict[str, Any] = {fields[0]: actor.id}
    if "after" in given:
        settled["after"] = _someone(state, given["after"])
    if isinstance(command, Act) and command.target is not None:
        settled["target"] = _targets(state, actor, command)
    if "entry" in given:
        settled["entry"] = locate(given["entry"])
    if "keys" in given:
        settled["keys"] = _own_keys(given["keys"], *_declared(state, actor, command))
    return command.model_copy(update=settled)


def _someone(state: State, text: str) -> CharacterId:
    return lookup.one(state, text, lookup.fighters(state)).id


def _targets(state: State, actor: Character, command: Act) -> str:
    """Only what the GM has saved on the sheet may have several."""
    parts = aimed_by(command.target)
    several = parts[1:] or lookup.is_party(parts[0])
    if several and not named.saved_as(load_system(state.system), actor, command.verb):
        raise Refusal("player.gm-gives", what=command.target)
    return ",".join(text if lookup.is_party(text) else _someone(state, text) for text in parts)


def _own_character(state: State, player: Audience, text: str | None) -> Character:
    own = lookup.characters_of(state, player)
    if not own:
        raise Refusal("player.no-character")
    if text is None and len(own) == 1:
        return own[0]
    if found := next((character for character in own if character.id == text), None):
        return found
    names = [(character.name, character.id) for character in own]
    # Someone else's whole name is not taken for the beginning of one's own.
    exact = state.named(text or "")
    if not (fits := lookup.fitting(text or "", names)) or (exact and exact not in own):
        raise Refusal("player.not-yours", names=[character.name for character in own])
    return state.character(only("character", text or "", fits))


def _declared(
    state: State, actor: Character, command: Command
) -> tuple[Iterable[Parameter], set[tuple[str, str]]]:
    """The keys of an action or a test, and the values that the rules themselves offer for them."""
    system = load_system(state.system)
    if isinstance(command, MakeTest):
        return system.trials.parameters(actor, command.skill), set()
    assert isinstance(command, Act)
    name, verb, saved = named.spelled_out(system, actor, command.verb, {})
    verb = system.fights.read_verb(system, verb)
    parameters = system.fights.signature(system, verb).parameters
    if name:
        return named.with_defaults(parameters, saved), set(saved.items())
    alike = (offer for offer in suggested(state, [actor.id]) if offer.what == verb)
    offered = {pair for offer in alike for pair in offer.keys.items()}
    return parameters, offered


def _own_keys(
    typed: Mapping[str, str], parameters: Iterable[Parameter], offered: set[tuple[str, str]]
) -> dict[str, str]:
    """By their ids, and spelt in full: the rules would read `d` as the beginning of `damage`."""
    declared, keys = by_id(*parameters), {}
    for key, value in typed.items():
        id = exact_word(key, labels_of(declared.values()))
        if id is None or not ((id, value) in offered or _may_set(declared[id], value)):
            raise Refusal("player.gm-gives", what=f"{key}={value}")
        keys[id] = value
    return keys


def _may_set(parameter: Parameter, value: str) -> bool:
    is_free = parameter.is_price and not (value.isdecimal() and any(map(int, value)))
    return parameter.for_players and not is_free
