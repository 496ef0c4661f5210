"""An open page's connection, which carries server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterable

from edad.cli.web.screens import Sight

# A page that falls this far behind is cut off. It connects again, and is sent all that it shows.
_MOST_WAITING = 64


def message(data: object) -> bytes:
    return b"data: " + json.dumps(data, ensure_ascii=False).encode(errors="replace") + b"\n\n"


class Stream:
    """Use it on the event loop only."""

    def __init__(self, secret: str, sight: Sight) -> None:
        self.secret = secret
        self.sight = sight
        self._waiting: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._ended = False

    def send(self, data: bytes | None) -> None:
        """None ends the stream."""
        if not self._ended:
            self._ended = data is None or self._waiting.qsize() == _MOST_WAITING
            self._waiting.put_nowait(None if self._ended else data)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while (data := await self._waiting.get()) is not None:
            yield data


Outgoing = Iterable[tuple[Stream, bytes | None]]


def deliver(messages: Outgoing) -> None:
    for stream, data in messages:
        stream.send(data)


async def flush(messages: Outgoing) -> None:
    """Delivers, and lets each connection write."""
    deliver(messages)
    await asyncio.sleep(0)
