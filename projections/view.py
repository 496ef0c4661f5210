"""A campaign as one viewer knew it at one entry."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from edad.ledger.campaign import Campaign
from edad.ledger.core import lookup
from edad.ledger.core.audience import GM, TABLE, Audience, player, sees
from edad.ledger.core.names import EntryId, normalise
from edad.ledger.core.secrecy import find_player
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import System, load_system
from edad.ledger.entries.ids import audience_of, locate
from edad.ledger.messages import spellings
from edad.ledger.refusal import Refusal
from edad.ledger.store.record import Record

if TYPE_CHECKING:
    from edad.projections.tables.store import ReadTables


def find_viewer(campaign: Campaign, text: str | None) -> Audience:
    """What `--as` names."""
    if text is None or normalise(text) in map(normalise, spellings("word.gm")):
        return GM
    if normalise(text) in map(normalise, spellings("word.table")):
        return TABLE
    return player(find_player(campaign.state(), text))


class View:
    """`position` is the last record that it knows of."""

    def __init__(self, campaign: Campaign, viewer: str = GM, at: str | None = None) -> None:
        self.campaign = campaign
        self.viewer = GM if viewer == GM else lookup.viewer_of(campaign.state(), viewer)
        self.position = campaign.stream.head
        if at is not None:
            self.position = self.locate(at)[2]

    @cached_property
    def state(self) -> State:
        if self.position == self.campaign.stream.head:
            return self.campaign.state(self.viewer)
        return self.campaign.timeline.state(self.viewer, self.position)

    @cached_property
    def system(self) -> System:
        return load_system(self.state.system)

    @cached_property
    def tables(self) -> ReadTables:
        # SQLAlchemy doubles start-up, so it waits for a projection that needs it.
        from edad.projections.tables.store import read_tables

        return read_tables(self.campaign)

    def state_at(self, position: int) -> State:
        """An earlier state, with the corrections that this view knows of."""
        if position == self.position:
            return self.state
        return self.campaign.timeline.state(self.viewer, position, known=self.position)

    def sees(self, audience: Audience) -> bool:
        return sees(self.viewer, audience)

    def records(self, after: int = 0, upto: int | None = None) -> Iterator[Record]:
        found = self.campaign.stream.forward(after, self.position if upto is None else upto)
        return (record for record in found if self.sees(record.audience))

    def locate(self, text: str, near: int | None = None) -> tuple[EntryId, int, int]:
        """An entry's id, and its first and last positions. A hidden one does not exist."""
        id, first, last = locate(self.campaign.stream, text, near)
        if last > self.position or not self.sees(audience_of(id)):
            raise Refusal("entry.unknown", entry=text)
        return id, first, last

    def character(self, text: str) -> Character:
        return lookup.one(self.state, text)

    def sheet_of(self, text: str) -> Character:
        """A character whose sheet the viewer may read."""
        if not (character := self.character(text)).known:
            raise Refusal("character.secret-sheet", name=character.name)
        return character
