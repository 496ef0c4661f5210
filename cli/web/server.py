"""Runs the server until it is stopped, and prints the links once it listens."""

import asyncio
import io
import socket
from collections.abc import Callable
from contextlib import suppress

import segno
import uvicorn
from starlette.applications import Starlette

from edad.cli.language.call import Call
from edad.cli.language.output import Columns, Output, Verbatim, faint, heading
from edad.cli.web.addresses import Address, listen
from edad.cli.web.links import Links
from edad.cli.web.routes import Site, owner_of
from edad.cli.web.streams import deliver
from edad.cli.web.worker import CampaignWorker
from edad.ledger.core.audience import GM, TABLE, player_name
from edad.ledger.core.faces import Chance
from edad.ledger.messages import Message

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


def announcement(links: Links, address: Address) -> Output:
    made = {viewer: address.link(viewer, secret) for viewer, secret in links.secrets.items()}
    lines: list[object] = []
    for viewer, link in made.items() if address.lan else ():
        if viewer != GM:
            lines += [heading(owner_of(viewer)), *_code(link), ""]
    lines += [Columns([(owner_of(viewer), link) for viewer, link in made.items()], indent=0), ""]
    if others := address.hosts[1:]:
        lines.append(faint(Message("web.other-addresses", first=address.hosts[0], others=others)))
    lines += [faint(Message("web.on-the-network" if address.lan else "web.this-machine"))]
    lines += [faint(Message("web.how-to-stop"))]
    warnings = [links.warning] if links.warning else []
    warnings += [Message("web.no-network")] if address.lan and not address.hosts else []
    players = {name: link for viewer, link in made.items() if (name := player_name(viewer))}
    data: dict[str, object] = {"gm": made[GM], "table": made[TABLE], "players": players}
    return Output(data | {"warnings": warnings}, lines, warnings)


def _code(link: str) -> list[Verbatim]:
    drawn = io.StringIO()
    segno.make_qr(link).terminal(drawn, compact=True, border=2)
    return [Verbatim(line) for line in drawn.getvalue().splitlines()]
