"""A request from someone whose link is known."""

from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    Response,
)

from edad.cli.web.fields import Fields
from edad.cli.web.guards import HttpRefusal, read_form
from edad.cli.web.links import owner_of
from edad.cli.web.rendering import role_of, template
from edad.cli.web.screens import Sight
from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.refusal import Refusal


@dataclass(frozen=True)
class Visit:
    request: Request
    secret: str
    viewer: Audience
    language: str

    @property
    def sight(self) -> Sight:
        query = self.request.query_params.items() if self.viewer == GM else ()
        return Sight(self.viewer, self.language, tuple(sorted(q for q in query if q[0] != "lang")))

    def page(self, name: str, **values: object) -> Response:
        shared = {"role": role_of(self.viewer), "owner": owner_of(self.viewer)}
        return HTMLResponse(template(name, self.language).render(shared | values))

    async def fields(self) -> Fields:
        if self.viewer == TABLE:
            raise HttpRefusal(403, Refusal("web.read-only"))
        return await read_form(self.request)

    def require_gm(self) -> None:
        if self.viewer != GM:
            raise HttpRefusal(403, Refusal("player.gm-only"))
