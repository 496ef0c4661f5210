"""The first page: recent campaigns, a new one, a file, the demo. Only this machine reaches it."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from edad.cli.desktop.folders import Habits, campaigns_folder, contents_of, roots
from edad.cli.desktop.serving import ServedCampaign, in_background
from edad.cli.files.names import SUFFIX, file_name
from edad.cli.files.writing import explained
from edad.cli.language.context import Context
from edad.cli.language.script import run_script
from edad.cli.web.addresses import LOOPBACK, listen
from edad.cli.web.guards import POLICY, Guard, HttpRefusal, read_form
from edad.cli.web.links import is_secret, new_secret
from edad.cli.web.server import quiet_config
from edad.ledger.campaign import Campaign
from edad.ledger.core.names import clean_label
from edad.ledger.core.system import SYSTEMS
from edad.ledger.messages import LANGUAGES, Message
from edad.ledger.refusal import Refusal
from edad.ledger.story.commands import Init
from edad.projections.pages.render import environment

_TEMPLATES = Path(__file__).parent / "templates"
_HEADERS = {"content-security-policy": f"{POLICY}; style-src 'unsafe-inline'; form-action 'self'"}


class Home:
    def __init__(self, language: str, ask_to_stop: Callable[[], None]) -> None:
        self._language = language
        self._ask_to_stop = ask_to_stop
        self._habits = Habits()
        self._served: ServedCampaign | None = None
        self._one_at_a_time = asyncio.Lock()
        self._secret = new_secret()
        listening, address = listen(0, lan=False)
        self.link = f"http://{LOOPBACK}:{address.port}/{self._secret}/"
        app = Starlette(
            routes=[Route("/{secret}/", self._answer, methods=["GET", "POST"])],
            middleware=[Middleware(Guard, address.names, False, language)],
        )
        self._end = in_background(uvicorn.Server(quiet_config(app)), listening)

    def close(self) -> None:
        self._end()
        self._end_campaign()

    async def _answer(self, request: Request) -> Response:
        if not is_secret(self._secret, request.path_params["secret"]):
            return Response(status_code=404)
        # A program that an icon starts has no locale on macOS, and the browser knows the language.
        asked = request.query_params.get("lang") or request.headers.get("accept-language", "")[:2]
        language = asked if asked in LANGUAGES else self._language
        form: dict[str, str] = {}
        try:
            if request.method == "GET":
                return await run_in_threadpool(self._show, language, request.query_params.get("in"))
            form = dict(await read_form(request))
            async with self._one_at_a_time:
                return await run_in_threadpool(self._carry_out, language, form)
        except HttpRefusal as error:
            return self._home(language, error.refusal)
        except Refusal as refusal:
            return self._home(language, refusal, form)

    def _show(self, language: str, folder: str | None) -> Response:
        if folder is None:
            return self._home(language)
        places = roots()
        shown = Path(folder) if folder else places[0]
        values = {"folder": shown, "contents": contents_of(shown), "roots": places}
        return _page("browse.html", language, lan=self._habits.lan, **values)

    def _home(
        self, language: str, refusal: Refusal | None = None, form: dict[str, str] | None = None
    ) -> Response:
        return _page(
            "home.html",
            language,
            recent=self._habits.recent(),
            served=self._served and self._served.file,
            lan=self._habits.lan,
            folder=campaigns_folder(),
            systems=SYSTEMS,
            refusal=refusal,
            form=form or {},
        )

    def _carry_out(self, language: str, form: dict[str, str]) -> Response:
        if "stop" in form:
            self._ask_to_stop()
            return _page("stopped.html", language)
        if "open" in form:
            file = Path(form["open"])
        elif "demo" in form:
            file = _demo(language)
        else:
            file = _new_campaign(form.get("name", ""), form.get("system", SYSTEMS[0]))
        link = f"{self._open(file, language, lan='lan' in form)}?lang={language}"
        # A form may not be redirected to another port, so this page goes there itself.
        return _page("opening.html", language, link=link)

    def _open(self, file: Path, language: str, *, lan: bool) -> str:
        if not (self._served and (self._served.file, self._served.lan) == (file, lan)):
            # A file that cannot be opened must not end the evening that is being played.
            Campaign.open(file, read_only=True).close()
            self._end_campaign()
            self._served = ServedCampaign(Context(language, str(file)), lan=lan, home=self.link)
        self._habits.remember(file, lan=lan)
        return self._served.link

    def _end_campaign(self) -> None:
        served, self._served = self._served, None
        if served:
            served.end()


def _page(name: str, language: str, **values: object) -> Response:
    page = environment(language, _TEMPLATES).get_template(name).render(values)
    return HTMLResponse(page, headers=_HEADERS)


def _usual_folder() -> Path:
    with explained(folder := campaigns_folder()):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _new_campaign(name: str, system: str) -> Path:
    file = _usual_folder() / (file_name(clean_label(name)) + SUFFIX)
    if file.exists():
        raise Refusal("desktop.name-taken", name=file.stem)
    with Campaign.new(file) as campaign:
        campaign.send(Init(name=name, system=system))
    return file


def _demo(language: str) -> Path:
    """It is played once, and after that opened as it was left."""
    file = _usual_folder() / (Message("desktop.demo-name").render(language) + SUFFIX)
    if not file.exists():
        script = (files("edad.examples") / f"{SYSTEMS[0]}.txt").read_text("utf-8")
        with closing(Context(language, str(file))) as context:
            run_script(context, script, file.name, seed=1)
    return file
