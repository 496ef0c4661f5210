"""The real server on a thread, and a client that does what its pages do."""

import json
import threading
import time
from contextlib import contextmanager

import httpx

from edad.cli.language.context import Context
from edad.cli.web.addresses import listen
from edad.cli.web.routes import Site
from edad.cli.web.server import Server
from edad.cli.web.worker import CampaignWorker
from edad.ledger.core.audience import GM, TABLE, player
from edad.ledger.core.faces import Chance

_CLIENT = httpx.Client(
    trust_env=False,
    timeout=20,
    verify=False,
    headers={"connection": "close"},
    limits=httpx.Limits(max_connections=None),
)


def until(holds, seconds=20):
    deadline = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)


class Served:
    """`who` is "gm", "table" or a player's name."""

    client = _CLIENT

    def __init__(self, location, *, port=0, lan=False, language="en", **more):
        socket, address = listen(port, lan=lan)
        self.port = address.port
        self.root = f"http://127.0.0.1:{self.port}"
        context = Context(language, location and str(location), Chance(0))
        self.worker = CampaignWorker(context, **more)
        ready = threading.Event()
        self._server = Server(Site(self.worker, address, language).app(), self.worker, ready.set)
        self._thread = threading.Thread(target=self._server.run, args=([socket],), daemon=True)
        self._thread.start()
        assert ready.wait(20)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(20)
        assert not self._thread.is_alive()

    def link(self, who):
        viewer = who if who in (GM, TABLE) else player(who)
        return f"{self.root}/{self.worker.links.secrets[viewer]}/"

    def _patiently(self, method, who, path, **more):
        for _ in range(40):
            response = self.client.request(method, self.link(who) + path, **more)
            if response.status_code != 429:
                break
            time.sleep(0.1)
        return response

    def get(self, who, path="", **more):
        return self._patiently("GET", who, path, **more)

    def post(self, who, path="do", **fields):
        return self._patiently("POST", who, path, data=fields)

    def type(self, who, line, **fields):
        """What a command says back, as one text, which begins with "refused:" if it was."""
        answer = self.post(who, line=line, **fields).json()
        return "refused: " * (not answer["ok"]) + "\n".join(text for text, _ in answer["lines"])

    @contextmanager
    def watching(self, who):
        """The messages to an open page, of which the first is all that it shows."""
        with self.client.stream("GET", self.link(who) + "events") as response:
            assert response.status_code == 200
            lines = (line for line in response.iter_lines() if line)
            yield filter(None, (json.loads(line.removeprefix("data: ")) for line in lines))
