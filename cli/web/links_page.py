"""The GM's page of links, where any of them can be replaced."""

from functools import partial

import segno
from starlette.responses import (
    RedirectResponse,
    Response,
)

from edad.cli.web.addresses import Address
from edad.cli.web.guards import HttpRefusal, read_form
from edad.cli.web.links import Links, owner_of
from edad.cli.web.visits import Visit
from edad.cli.web.worker import CampaignWorker
from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.refusal import Refusal


class LinksPage:
    def __init__(self, worker: CampaignWorker, address: Address) -> None:
        self._worker = worker
        self._address = address

    async def show(self, visit: Visit) -> Response:
        visit.require_gm()
        address, links = self._address, self._worker.links
        asked = visit.request.query_params.get("host")
        host = asked if asked in address.hosts else None
        listed = []
        for viewer, secret in sorted(
            links.secrets.items(), key=lambda p: (p[0] == GM, p[0] == TABLE)
        ):
            link = address.link(viewer, secret, host)
            # Players scan this page, so it has no code for the GM's own link.
            shown = None if viewer == GM else link
            code = segno.make_qr(link).svg_data_uri(light="#fff") if shown and address.lan else None
            listed.append((viewer, owner_of(viewer), shown, code))
        replaced = visit.request.query_params.get("replaced")
        news = f"replaced.{replaced}" if replaced in ("own", "all") else None
        values = {"news": "not-replaced" if links.awaits_successor else news}
        return visit.page(
            "links.html", links=listed, address=address, warning=links.warning, **values
        )

    async def replace(self, visit: Visit) -> Response:
        visit.require_gm()
        fields, done = dict(await read_form(visit.request)), ""
        of_all = "all" in fields
        viewer = GM if of_all else Audience(fields.get("viewer", ""))
        if viewer not in self._worker.links.secrets:
            raise HttpRefusal(404, Refusal("web.no-link"))
        if viewer == GM:
            own = await self._worker.change_links(partial(Links.make_successor, of_all=of_all))
            done = "&replaced=all" if of_all else "&replaced=own"
        else:
            await self._worker.change_links(lambda links: links.replace([viewer]))
            own = visit.secret
        return RedirectResponse(f"/{own}/links?lang={visit.language}{done}", 303)
