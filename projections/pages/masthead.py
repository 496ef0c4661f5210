"""What the top of a page says about whose copy it is."""

from typing import NamedTuple

from edad.ledger.core.audience import GM, player_name
from edad.ledger.messages import Message
from edad.projections.view import View


class Masthead(NamedTuple):
    campaign: str
    for_gm: bool
    reader: Message


def masthead(view: View) -> Masthead:
    if name := player_name(view.viewer):
        reader = Message("page.for-player", player=name)
    else:
        reader = Message("page.for-gm" if view.viewer == GM else "page.for-table")
    return Masthead(view.state.name, view.viewer == GM, reader)
