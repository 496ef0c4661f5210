"""From typed names to characters."""

import re
from collections.abc import Iterable

from edad.ledger.core.audience import GM, TABLE, Audience, player, player_name
from edad.ledger.core.names import (
    CharacterId,
    abbreviated,
    by_later_word,
    candidates,
    normalise,
    only,
    pick,
    spells,
    unknown,
)
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Batch, Character
from edad.ledger.refusal import Refusal


def is_party(text: str) -> bool:
    return spells(text, "word.party")


def party(state: State) -> list[Character]:
    """The player characters present."""
    session = state.open_session
    return [c for c in state.player_characters() if not session or c.id in session.present]


def characters_of(state: State, viewer: Audience) -> list[Character]:
    """Those in play that belong to a player. The GM and the table have none."""
    name = player_name(viewer)
    return [c for c in state.player_characters() if name and c.player == name]


def viewer_of(state: State, text: str) -> Audience:
    """Checks what a program gives as a viewer: `gm`, `table`, or `player:NAME` in full."""
    if text in (GM, TABLE):
        return Audience(text)
    if (name := player_name(Audience(text))) is None:
        raise Refusal("input.not-a-viewer", text=text)
    if normalise(name) not in state.roster:
        raise unknown("player", name, state.players)
    return player(state.roster[normalise(name)])


def sender_of(state: State, text: str) -> Audience:
    if text != GM and player_name(Audience(text)) is None:
        raise Refusal("input.not-a-sender", text=text)
    return viewer_of(state, text)


def not_model(character: Character) -> Character:
    if character.role == "model":
        raise Refusal("character.model-never-plays", name=character.name)
    return character


def fighters(state: State) -> list[tuple[str, CharacterId]]:
    """The names that a beginning is tried on first while a fight is open."""
    present = state.open_fight.present() if state.open_fight else []
    return [(state.character(who).name, who) for who in present]


def fitting(text: str, names: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """By a beginning, else by a beginning and a number, else by a later word."""
    return candidates(text, names) or abbreviated(text, names) or by_later_word(text, names)


def one(state: State, text: str, prefer: Iterable[tuple[str, CharacterId]] = ()) -> Character:
    if found := (state.find(text) if text.startswith("@") else None) or state.named(text):
        return found
    prefer = list(prefer)
    # A beginning is tried among those in play first, so fallen goblins do not get in the way.
    in_play = [(c.name, c.id) for c in state.on_stage() if c.role != "model"]
    fits = (
        candidates(text, prefer)
        or candidates(text, in_play)
        or candidates(text, ((c.name, c.id) for c in state.everyone()))
        or fitting(text, prefer)
        or fitting(text, in_play)
        or by_later_word(text, ((c.name, c.id) for c in state.everyone()))
    )
    if not fits:
        up = [name for name, id in prefer if not state.character(id).down]
        raise unknown("character", text, up or (c.name for c in state.on_stage()))
    return state.character(only("character", text, fits))


def many(
    state: State, text: str, *, models: bool = False, players: bool = False
) -> list[Character]:
    """With `players`, a player's name stands for their characters."""
    found: dict[str, Character] = {}
    for part in filter(None, map(str.strip, text.split(","))):
        played = _played_by(state, part) if players and not state.named(part) else []
        found.update((c.id, c) for c in played or _several(state, part, models))
    if not found:
        raise Refusal("character.nobody", text=text)
    return list(found.values())


def _played_by(state: State, player: str) -> list[Character]:
    return [
        c
        for c in state.player_characters()
        if c.player and normalise(c.player) == normalise(player)
    ]


def _several(state: State, text: str, models: bool) -> list[Character]:
    if is_party(text):
        return party(state)
    exact = state.named(text)
    if exact and (models or exact.role != "model"):
        return [exact]
    if batch := state.batches.get(normalise(text)) or (
        None if exact else _batch_begun(state, text)
    ):
        return _members(state, batch)
    try:
        return [one(state, text)]
    except Refusal:
        # `gobelins` for the batch Gobelin.
        if batch := state.batches.get(re.sub(r"[sx]\b", "", normalise(text))):
            return _members(state, batch)
        raise


def _members(state: State, batch: Batch) -> list[Character]:
    return [c for c in map(state.character, batch.members) if c.status == "active"]


def _batch_begun(state: State, text: str) -> Batch | None:
    """The batch that a beginning names, unless it could as well mean someone else."""
    batches = candidates(text, ((batch.name, key) for key, batch in state.batches.items()))
    if len(batches) != 1:
        return None
    key = batches[0][1]
    begun = candidates(text, ((c.name, c.id) for c in state.on_stage()))
    return state.batches[key] if all(normalise(name).startswith(key) for name, _ in begun) else None


def find_player(state: State, text: str) -> str:
    return pick("player", text, ((name, name) for name in state.players))
