"""What every request goes through, and what every response carries."""

import ipaddress
import time
from collections.abc import Collection
from urllib.parse import parse_qsl, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from edad.cli.files.reading import LARGEST_FILE
from edad.cli.web.fields import Fields
from edad.ledger.refusal import Refusal

LARGEST_REQUEST = 64_000
REQUESTS_A_SECOND = 20
POLICY = "default-src 'none'; img-src data:; base-uri 'none'; frame-ancestors 'none'"
_HEADERS = {
    "content-security-policy": (
        f"{POLICY}; script-src 'self'; style-src 'self'; connect-src 'self'; form-action 'self'"
    ),
    # The secret is in the address. With no referrer at all, a form's Origin would be "null".
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class HttpRefusal(Exception):
    """A request that is refused before it is a command."""

    def __init__(self, status: int, refusal: Refusal) -> None:
        self.status = status
        self.refusal = refusal


class Guard:
    """Another site can point a name of its own at this machine, but not a bare address."""

    def __init__(self, app: ASGIApp, names: Collection[str], lan: bool, language: str) -> None:
        self._app = app
        self._names = names
        self._lan = lan
        self._language = language

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (refusal := self._fault(scope)):
            app = PlainTextResponse(refusal.render(self._language), 403)
        await app(scope, receive, send_guarded)

    def _fault(self, scope: Scope) -> Refusal | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if not self._is_ours(host):
            return Refusal("web.wrong-host")
        own = f"http://{host}"
        # A link may be followed from anywhere, but only our own pages send anything.
        foreign = headers.get("sec-fetch-site", "same-origin") != "same-origin"
        if headers.get("origin", own) != own or (foreign and scope["method"] == "POST"):
            return Refusal("web.wrong-origin")
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ipaddress.ip_address(name).is_loopback or self._lan
        except ValueError:
            return False


class RateLimit:
    """A rate limit: how many requests one link may still make. It refills with time."""

    def __init__(self) -> None:
        self._left: float = REQUESTS_A_SECOND
        self._counted = time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        regained = (now - self._counted) * REQUESTS_A_SECOND
        self._left, self._counted = min(REQUESTS_A_SECOND, self._left + regained), now
        if self._left < 1:
            raise HttpRefusal(429, Refusal("web.too-fast", most=REQUESTS_A_SECOND))
        self._left -= 1


async def read_form(request: Request) -> Fields:
    too_large = Refusal("web.too-large", most=LARGEST_REQUEST // 1000)
    return parse_qsl((await _read(request, LARGEST_REQUEST, too_large)).decode(errors="replace"))


async def read_upload(request: Request, name: str) -> bytes:
    too_large = Refusal("file.too-large", file=name, most=LARGEST_FILE // 1_000_000)
    return await _read(request, LARGEST_FILE, too_large)


async def _read(request: Request, most: int, too_large: Refusal) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise HttpRefusal(413, too_large)
    except ClientDisconnect:
        raise HttpRefusal(400, Refusal("web.no-command")) from None
    return bytes(body)
