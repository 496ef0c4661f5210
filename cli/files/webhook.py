"""Posts messages to a Discord webhook. Its address is a secret, so no refusal quotes it."""

import json
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.version import VERSION

_LOOPBACK = ("127.0.0.1", "::1", "localhost")
# Discord may block a client that does not name itself in this form.
_HEADERS = {
    "Content-Type": "application/json",
    "User-Agent": f"DiscordBot (edad-ledger, {VERSION})",
}
_TRIES = 6
# In seconds.
_TIMEOUT = 20
_LONGEST_WAIT = 120
_LONGEST_ANSWER = 65_536


class Webhook:
    def __init__(self, address: str) -> None:
        try:
            parts = urlsplit(address.strip())
            local = parts.hostname in _LOOPBACK
            safe = parts.scheme == "https" or (parts.scheme == "http" and local)
            plain = parts.geturl().isascii() and " " not in parts.geturl()
            if not (safe and plain and parts.hostname and parts.port != 0) or parts.username:
                raise ValueError
        except ValueError:
            raise Refusal("webhook.not-an-address") from None
        # Without `wait`, Discord answers before it has saved the message, and hides a failure.
        query = urlencode(dict(parse_qsl(parts.query)) | {"wait": "true"})
        self._address = parts._replace(query=query, fragment="").geturl()
        # With these handlers alone, no redirection is followed and any status is an answer.
        self._opener = OpenerDirector()
        for handler in (ProxyHandler({} if local else None), HTTPHandler(), HTTPSHandler()):
            self._opener.add_handler(handler)
        self._pause = 0.0

    def post(self, messages: Sequence[str], first: int, progress: Callable[[int], None]) -> None:
        """In order, from the one numbered `first`. A refusal says how far it got."""
        for number in range(first, len(messages) + 1):
            try:
                cause = self._send(messages[number - 1])
            except KeyboardInterrupt:
                cause = Message("webhook.interrupted")
            except (OSError, HTTPException, ValueError):
                # The error's own words may hold the address.
                cause = Message("webhook.no-answer")
            if cause:
                key = "webhook.stopped" if number > 1 else "webhook.not-begun"
                total = len(messages)
                raise Refusal(key, cause=cause, sent=number - 1, total=total, next=number)
            progress(number)

    def _send(self, text: str) -> Message | None:
        """Gives the cause of a failure."""
        body = json.dumps({"content": text, "allowed_mentions": {"parse": []}}).encode()
        for _ in range(_TRIES):
            if self._pause > _LONGEST_WAIT:
                break
            time.sleep(self._pause)
            with self._opener.open(Request(self._address, body, _HEADERS), timeout=_TIMEOUT) as got:
                status, self._pause = got.status, _pause_asked(got)
            if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
                return Message("webhook.unknown", status=status)
            if status != HTTPStatus.TOO_MANY_REQUESTS:
                return None if status // 100 == 2 else Message("webhook.refused", status=status)
        return Message("webhook.too-many")


def _pause_asked(answer: HTTPResponse) -> float:
    """The seconds to wait before the next request."""
    headers = answer.headers
    if answer.status == HTTPStatus.TOO_MANY_REQUESTS:
        asked = headers.get("Retry-After")
        with suppress(ValueError, KeyError, TypeError):
            asked = json.loads(answer.read(_LONGEST_ANSWER))["retry_after"]
    elif headers.get("X-RateLimit-Remaining") == "0":
        asked = headers.get("X-RateLimit-Reset-After")
    else:
        return 0
    try:
        return max(0.0, float(str(asked)))
    except ValueError:
        return 1
