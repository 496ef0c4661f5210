"""Runs the server until it is stopped."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

from edad.cli.language.call import Call
from edad.cli.web.addresses import listen
from edad.cli.web.announcement import announcement
from edad.cli.web.routes import Site
from edad.cli.web.streams import deliver
from edad.cli.web.worker import CampaignWorker
from edad.ledger.core.faces import Chance

_CLOSING_SECONDS = 3


def quiet_config(app: Starlette) -> uvicorn.Config:
    # There is no access log, as each address holds a secret.
    return uvicorn.Config(
        app,
        access_log=False,
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_CLOSING_SECONDS,
    )


class Server(uvicorn.Server):
    def __init__(
        self, app: Starlette, worker: CampaignWorker, listening: Callable[[], None]
    ) -> None:
        super().__init__(quiet_config(app))
        self._worker = worker
        self._listening = listening

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        self._watching = asyncio.create_task(self._worker.watch())
        await super().startup(sockets)
        self._listening()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._watching.cancel()
        deliver((stream, None) for stream in self._worker.streams)
        await super().shutdown(sockets)
        # Close here: after shutdown, uvicorn raises again the signal that stopped it.
        await self._worker.close()


def run_server(call: Call, port: int, *, lan: bool, new_links: bool) -> None:
    listening, address = listen(port, lan=lan)
    with listening, suppress(KeyboardInterrupt):
        # Nobody is at the terminal to be asked for a face.
        call.context.chance = Chance()
        worker = CampaignWorker(call.context)
        if new_links:
            worker.links.replace(worker.links.secrets)

        def announce() -> None:
            call.context.announce(announcement(worker.links, address), call.language, call.json)

        Server(Site(worker, address, call.language).app(), worker, announce).run([listening])
