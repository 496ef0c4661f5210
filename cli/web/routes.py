"""The site's addresses. All but the static files begin with a link's secret."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from edad.cli.language.context import Context
from edad.cli.web import documents
from edad.cli.web.addresses import Address
from edad.cli.web.fields import words_of
from edad.cli.web.guards import Guard, HttpRefusal, RateLimit, read_upload
from edad.cli.web.links import Links
from edad.cli.web.links_page import LinksPage
from edad.cli.web.log_rows import SHOWN_ENTRIES
from edad.cli.web.page_context import PageContext
from edad.cli.web.place import draw_card, is_slow
from edad.cli.web.places import GM_PLACES, place_of
from edad.cli.web.plain_words import plainly
from edad.cli.web.previewed.form import PreviewedForm
from edad.cli.web.previewed.importing import ImportForm
from edad.cli.web.previewed.merging import MergeForm
from edad.cli.web.rendering import template
from edad.cli.web.sent_forms import SentForm
from edad.cli.web.static_files import MEDIA_TYPES, static_files
from edad.cli.web.streams import Stream
from edad.cli.web.visits import Visit
from edad.cli.web.web_commands import WebCommand, refused
from edad.cli.web.worker import Busy, CampaignWorker
from edad.ledger.core.audience import GM
from edad.ledger.core.system import SYSTEMS
from edad.ledger.messages import LANGUAGES
from edad.ledger.refusal import Refusal

MOST_PAGES = 100


def _stopped(refusal: Refusal, language: str) -> dict[str, object]:
    return {"ok": False, "lines": [(plainly(refusal.message, language), "refused")]}


class _Events(StreamingResponse):
    def __init__(self, worker: CampaignWorker, stream: Stream) -> None:
        super().__init__(stream, media_type="text/event-stream")
        self._leave = partial(worker.leave, stream)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._leave()


class Site:
    def __init__(self, worker: CampaignWorker, address: Address, language: str) -> None:
        self._worker = worker
        self._address = address
        self._language = language
        self._rate_limits: defaultdict[str, RateLimit] = defaultdict(RateLimit)
        self._static = static_files(language)

    def app(self) -> Starlette:
        address, links = self._address, LinksPage(self._worker, self._address)
        routes = [
            Route("/static/{name}", self._static_file),
            self._route("", self._home),
            self._route("events", self._events),
            self._route("do", self._do, "POST"),
            self._route("control", self._control, "POST"),
            self._route("card", self._card, "POST"),
            self._route("import", self._import, "POST"),
            self._route("merge", self._merge, "POST"),
            self._route("links", links.show),
            self._route("links", links.replace, "POST"),
            self._route("{document}", self._document),
        ]
        guard = Middleware(Guard, address.names, address.lan, self._language)
        return Starlette(routes=routes, middleware=[guard], exception_handlers={404: self._lost})

    def _route(
        self, path: str, handler: Callable[[Visit], Awaitable[Response]], method: str = "GET"
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            secret = request.path_params["secret"]
            try:
                if self._worker.links.is_successor(secret):
                    await self._worker.change_links(Links.succeed)
                if (viewer := self._worker.links.viewer_of(secret)) is None:
                    raise HttpRefusal(404, Refusal("web.no-link"))
                self._rate_limits[viewer].spend()
                return await handler(Visit(request, secret, viewer, self._language_of(request)))
            except HttpRefusal as error:
                return self._refuse(request, error.status, error.refusal)
            except Busy:
                return self._refuse(request, 503, Refusal("web.busy"))
            except Refusal as refusal:
                # Only the GM reads a storage error, which may give the file's path and length.
                hidden = viewer != GM and refusal.message.key.startswith("store.")
                return self._refuse(
                    request, 422, Refusal("player.not-stored") if hidden else refusal
                )

        return Route(f"/{{secret}}/{path}", endpoint, methods=[method])

    def _language_of(self, request: Request) -> str:
        asked = request.query_params.get("lang")
        return asked if asked in LANGUAGES else self._language

    def _refuse(self, request: Request, status: int, refusal: Refusal) -> Response:
        language = self._language_of(request)
        if request.url.path.endswith(("/control", "/card", "/import", "/merge")):
            return JSONResponse(_stopped(refusal, language), status)
        if request.url.path.endswith("/do"):
            return JSONResponse(refused(refusal, language), status)
        return HTMLResponse(template("refused.html", language).render(refusal=refusal), status)

    async def _lost(self, request: Request, _: Exception | None = None) -> Response:
        return self._refuse(request, 404, Refusal("web.no-link"))

    async def _static_file(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in self._static:
            return await self._lost(request)
        return Response(self._static[name], media_type=MEDIA_TYPES[Path(name).suffix])

    async def _home(self, visit: Visit) -> Response:
        if not self._worker.has_campaign:
            return visit.page("new-campaign.html", systems=SYSTEMS)
        place = place_of(visit.viewer, visit.request.query_params)
        values = {"place": place, "places": GM_PLACES, "shown": SHOWN_ENTRIES}
        values["home"] = self._address.home if visit.viewer == GM else None
        return visit.page("live.html", panels=await self._worker.page(visit.sight), **values)

    async def _events(self, visit: Visit) -> Response:
        if not self._worker.has_campaign:
            raise Refusal("web.no-campaign")
        if sum(stream.secret == visit.secret for stream in self._worker.streams) >= MOST_PAGES:
            raise HttpRefusal(429, Refusal("web.too-many-pages", most=MOST_PAGES))
        stream = Stream(visit.secret, visit.sight)
        await self._worker.join(stream)
        return _Events(self._worker, stream)

    async def _do(self, visit: Visit) -> Response:
        fields = await visit.fields()
        if "offer" in (named := dict(fields)):
            sent = await self._worker.send_form(SentForm(visit.viewer, visit.language, fields))
            return JSONResponse(sent | {"recorded": sent["ok"]})
        words, request = words_of(fields), named.get("request")
        command = WebCommand(visit.viewer, visit.language, words, request, named.get("line"))
        answer = await self._worker.carry_out(command)
        return JSONResponse(answer | {"recorded": not command.only_reads})

    async def _control(self, visit: Visit) -> Response:
        form = SentForm(visit.viewer, visit.language, await visit.fields())
        return JSONResponse({"html": await self._worker.at_hand(form.draw)})

    async def _card(self, visit: Visit) -> Response:
        fields = dict(await visit.fields())
        address = fields.get("card", "")

        def draw(context: Context) -> str:
            page = PageContext(context.campaign, visit.viewer, visit.language, fields)
            return draw_card(page, address)

        run = self._worker.read if is_slow(address) else self._worker.at_hand
        return JSONResponse({"html": await run(draw)})

    async def _import(self, visit: Visit) -> Response:
        """With a file, the body is that file, and the fields are in the address."""
        visit.require_gm()
        query = visit.request.query_params
        content = await read_upload(visit.request, query["file"]) if "file" in query else b""
        fields = query.multi_items() if "file" in query else await visit.fields()
        return await self._previewed(ImportForm(visit.language, fields, content))

    async def _merge(self, visit: Visit) -> Response:
        visit.require_gm()
        return await self._previewed(MergeForm(visit.language, await visit.fields()))

    async def _previewed(self, form: PreviewedForm) -> Response:
        if form.is_confirmed:
            return JSONResponse(await self._worker.send_form(form))
        return JSONResponse({"html": await self._worker.read(form.draw)})

    async def _document(self, visit: Visit) -> Response:
        if (make := documents.MAKERS.get(visit.request.path_params["document"])) is None:
            return await self._lost(visit.request)
        asked = documents.DocumentRequest(
            visit.viewer, visit.language, dict(visit.request.query_params)
        )
        return await self._worker.read(lambda context: make(context, asked))
