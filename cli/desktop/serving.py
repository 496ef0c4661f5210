"""Servers on threads of their own, so that one can be ended and another begun."""

import socket
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from threading import Thread

import uvicorn

from edad.cli.language.context import Context
from edad.cli.web.addresses import DEFAULT_PORT, listen
from edad.cli.web.routes import Site
from edad.cli.web.server import Server
from edad.cli.web.worker import CampaignWorker
from edad.ledger.core.audience import GM
from edad.ledger.refusal import Refusal


def in_background(server: uvicorn.Server, listening: socket.socket) -> Callable[[], None]:
    """Gives the function that ends it. Requests wait on the socket until it is ready."""
    thread = Thread(target=server.run, args=([listening],), daemon=True)
    thread.start()

    def end() -> None:
        server.should_exit = True
        thread.join()
        listening.close()

    return end


class ServedCampaign:
    def __init__(self, context: Context, *, lan: bool, home: str) -> None:
        self.file, self.lan = Path(context.place), lan
        self._worker = CampaignWorker(context)
        try:
            listening, address = listen(DEFAULT_PORT, lan=lan)
        except Refusal:
            # Another program has the usual port, so the players will need new links.
            listening, address = listen(0, lan=lan)
        self._address = replace(address, home=home)
        site = Site(self._worker, self._address, context.language)
        self.end = in_background(Server(site.app(), self._worker, lambda: None), listening)

    @property
    def link(self) -> str:
        return self._address.link(GM, self._worker.links.secrets[GM])
