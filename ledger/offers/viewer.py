"""The offers of a campaign as it now stands, for one viewer."""

from collections.abc import Iterator

from edad.ledger.campaign import Campaign
from edad.ledger.core import lookup
from edad.ledger.core.audience import GM
from edad.ledger.core.offers import Offer
from edad.ledger.entries.history import History, events_in
from edad.ledger.offers.corrections import correction_offers
from edad.ledger.offers.fights import fight_offers
from edad.ledger.offers.rerolls import reroll_offers
from edad.ledger.players.sending import seen_entry
from edad.ledger.story.events import SessionEnded


class Offers:
    """A player's come from their own state alone, so they tell nothing of a secret."""

    def __init__(self, campaign: Campaign, viewer: str = GM) -> None:
        self._campaign = campaign
        self._viewer = lookup.viewer_of(campaign.state(), viewer)

    def in_fight(self) -> list[Offer]:
        return list(fight_offers(self._campaign.state(self._viewer), self._viewer))

    def about_entry(self, text: str) -> list[Offer]:
        """Its rerolls and, for the GM, its corrections."""
        campaign, viewer = self._campaign, self._viewer
        history = History(campaign.stream)
        entry = history.entry(seen_entry(campaign.stream, viewer, text))
        rerolls = list(reroll_offers(campaign.state(viewer), viewer, history, entry))
        return [*rerolls, *(correction_offers(campaign, entry) if viewer == GM else ())]

    def rerolls(self) -> Iterator[Offer]:
        """Those still possible, back to the end of the last session, the latest entry's first."""
        state, history = self._campaign.state(self._viewer), History(self._campaign.stream)
        for entry in history.standing():
            if events_in(entry.outcome, SessionEnded):
                return
            offers = reroll_offers(state, self._viewer, history, entry)
            yield from (offer for offer in offers if offer.possible)
