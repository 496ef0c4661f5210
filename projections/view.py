"""A campaign as one viewer knew it at one entry."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from edad.ledger.campaign import Campaign
from edad.ledger.core import lookup
from edad.ledger.core.audience import GM, TABLE, Audience, player
from edad.ledger.core.names import normalise
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import System, load_system
from edad.ledger.messages import spellings
from edad.ledger.reading import Reader
from edad.ledger.refusal import Refusal

if TYPE_CHECKING:
    from edad.projections.tables.store import ReadTables


def find_viewer(campaign: Campaign, text: str | None) -> Audience:
    """What `--as` names."""
    if text is None or normalise(text) in map(normalise, spellings("word.gm")):
        return GM
    if normalise(text) in map(normalise, spellings("word.table")):
        return TABLE
    return player(lookup.find_player(campaign.state(), text))


class View(Reader):
    """A reader whose viewer and entry are given as text, with the rules and the read tables."""

    def __init__(self, campaign: Campaign, viewer: str = GM, at: str | None = None) -> None:
        super().__init__(
            campaign, GM if viewer == GM else lookup.viewer_of(campaign.state(), viewer)
        )
        if at is not None:
            self.position = self.locate(at)[2]

    def __reduce__(self) -> tuple[Callable[..., View], tuple[object, ...]]:
        return _received, (self._campaign, self.viewer, self.position)

    def as_seen_by(self, viewer: Audience) -> View:
        other = View(self._campaign, viewer)
        other.position = self.position
        return other

    @cached_property
    def system(self) -> System:
        return load_system(self.state.system)

    @cached_property
    def tables(self) -> ReadTables:
        # Imported late, because SQLAlchemy would double the start-up of a command that records.
        from edad.projections.tables.store import read_tables

        return read_tables(self._campaign)

    def character(self, text: str) -> Character:
        return lookup.one(self.state, text)

    def sheet_of(self, text: str) -> Character:
        """A character whose sheet the viewer may read."""
        if not (character := self.character(text)).known:
            raise Refusal("character.secret-sheet", name=character.name)
        return character


def _received(campaign: Campaign, viewer: Audience, position: int) -> View:
    """In another process, which is given no work until it has its read tables."""
    view = View(campaign)
    view.viewer, view.position = viewer, position
    view.tables.catch_up()
    return view
