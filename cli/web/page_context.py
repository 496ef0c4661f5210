"""What a page is drawn from: the campaign as one viewer knows it, and the controls on offer."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple, TypeVar

from edad.cli.web.news import Shared
from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.lookup import characters_of
from edad.ledger.core.names import CharacterId
from edad.ledger.core.offers import Offer
from edad.ledger.core.parameters import Parameter
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import System, load_system
from edad.ledger.messages import Message, render
from edad.ledger.offers.turns import check_turn, turn_of
from edad.ledger.refusal import Refusal
from edad.projections.fights.frames import Frame, frame_of
from edad.projections.view import View

# Gives the offers about a subject, such as a character's id or an entry's number.
Source = Callable[["PageContext", str], Iterable[Offer]]
S = TypeVar("S", bound=Source)
_SOURCES: dict[str, tuple[Source, bool]] = {}


def source(name: str, *, players: bool = False) -> Callable[[S], S]:
    """Names some offers, so that `page.controls(name, subject)` gives a control for each."""

    def register(offers: S) -> S:
        assert name not in _SOURCES
        _SOURCES[name] = offers, players
        return offers

    return register


def state_source(name: str, offers: Callable[[State], Iterable[Offer]]) -> None:
    """A source of the GM's that has no subject, and reads only the state."""
    source(name)(lambda page, _: offers(page.state))


class Control(NamedTuple):
    """An offer on a page. A page sends only the address, and the offer is worked out again."""

    offer: Offer
    address: str
    # Those that this viewer may fill.
    parameters: list[Parameter]
    # Whether a tap records it, as there is nothing to choose, to roll or to pay.
    at_once: bool


@dataclass
class PageContext:
    """It holds for one moment: make another after anything is recorded."""

    campaign: Campaign
    viewer: Audience
    language: str
    # The page's own part of its address, such as the character that it shows.
    query: Mapping[str, str] = field(default_factory=dict)
    shared: Shared = field(default_factory=Shared)

    @cached_property
    def view(self) -> View:
        return View(self.campaign, self.viewer)

    @property
    def state(self) -> State:
        return self.campaign.state(self.viewer)

    @property
    def system(self) -> System:
        return load_system(self.state.system)

    @property
    def is_gm(self) -> bool:
        return self.viewer == GM

    @cached_property
    def own(self) -> list[Character]:
        return characters_of(self.state, self.viewer)

    @cached_property
    def own_ids(self) -> set[CharacterId]:
        return {character.id for character in self.own}

    @cached_property
    def frame(self) -> Frame | None:
        """The open fight."""
        return frame_of(self.state, list) if self.state.open_fight else None

    @cached_property
    def _turn(self) -> str:
        return turn_of(self.campaign) if self.state.open_fight else ""

    @property
    def usual_sides(self) -> tuple[str, str]:
        """The names of a fight's sides, for the party and for its foes."""
        party, foes = (Message(key).render(self.language) for key in ("word.party", "word.foes"))
        return party, foes

    def controls(self, source: str, subject: str = "") -> list[Control]:
        return [self._control(offer, source, subject) for offer in self._offers(source, subject)]

    def control(self, address: str) -> Control:
        """Refuses one whose turn has passed, or that is no longer offered as it was shown."""
        source, turn, mark, subject = [*address.split("/", 3), "", "", ""][:4]
        for offer in self._offers(source, subject):
            if _mark(offer) == mark:
                if _takes_a_turn(offer):
                    check_turn(self.campaign, turn, offer.who)
                return self._control(offer, source, subject)._replace(address=address)
        raise Refusal("offer.turn-passed" if turn else "web.not-offered")

    def _offers(self, source: str, subject: str) -> Iterable[Offer]:
        offers, for_players = _SOURCES.get(source, (None, False))
        return offers(self, subject) if offers and (self.is_gm or for_players) else ()

    def _control(self, offer: Offer, source: str, subject: str) -> Control:
        turn = self._turn if _takes_a_turn(offer) else ""
        parameters = [p for p in offer.parameters if self.is_gm or p.for_players]
        needs_form = parameters or offer.targets or offer.price or (self.is_gm and offer.dice)
        address = f"{source}/{turn}/{_mark(offer)}/{subject}"
        return Control(offer, address, parameters, offer.possible and not needs_form)


def _takes_a_turn(offer: Offer) -> bool:
    return offer.deed in ("fight act", "fight react", "fight pass", "fight wait", "fight next")


def _mark(offer: Offer) -> str:
    shown = offer.deed, offer.who, render(offer.name, "en"), offer.fields, offer.keys, offer.price
    return sha256(repr(shown).encode(errors="replace")).hexdigest()[:10]
