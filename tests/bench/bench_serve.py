"""How long a roll or a blow takes to reach 50 open pages, against a broadcast of nothing but bytes.

The server has a process of its own. The bare broadcast is one more route on it, which hands a
ready-made message, as long as a roll's, to the same connections. A blow is resolved both at the
console and by its button, whose offer the server has to work out again.
"""

import json
import os
import re
import selectors
import shutil
import socket
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

PAGES = 50
MOST = 3
# Within the 20 requests a second that a link may make.
PAUSE = 0.06
FIGHT = [
    "character add Ogre --npc str=14 con=400 dagger=9 --item dagger",
    "fight start --side a=party --side b=Ogre --order Ogre,party",
]
BLOW = "fight act Ogre attack Brann --dice 19,1"


def _serve(location):
    from starlette.responses import Response

    from edad.cli.language.context import Context
    from edad.cli.web.addresses import listen
    from edad.cli.web.announcement import announcement
    from edad.cli.web.routes import Site
    from edad.cli.web.server import Server
    from edad.cli.web.streams import deliver, message
    from edad.cli.web.worker import CampaignWorker

    listening, address = listen(0, lan=False)
    worker = CampaignWorker(Context("fr", location))
    app = Site(worker, address, "fr").app()

    async def bare(request):
        data = message({"entries": [(await request.body()).decode().ljust(400)]})
        deliver((stream, data) for stream in worker.streams)
        return Response()

    app.add_route("/bare", bare, methods=["POST"])

    def announce():
        print(announcement(worker.links, address).to_json("fr"), flush=True)

    Server(app, worker, announce).run([listening])


class _Pages:
    """Bare sockets, so that the time is the server's and not a client library's."""

    def __init__(self, links, stack):
        self._port = urlsplit(links[0]).port
        self._stack = stack
        self._open = stack.enter_context(selectors.DefaultSelector())
        for index in range(PAGES):
            page = self._connect()
            page.sendall(self._head("GET", urlsplit(links[index % len(links)]).path + "events"))
            heard = b""
            while not heard.endswith(b"\n\n\r\n"):
                heard += (chunk := page.recv(1 << 20))
                assert chunk
            self._open.register(page, selectors.EVENT_READ)
            time.sleep(PAUSE / len(links))
        self._sender = self._connect()

    def _connect(self):
        return self._stack.enter_context(socket.create_connection(("127.0.0.1", self._port), 120))

    def _head(self, method, path, length=0):
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {length}\r\n\r\n"
        return head.encode()

    def sent(self, path, **fields):
        """Sends a command that is not timed, and lets the pages hear of it."""
        time.sleep(PAUSE)
        body = urlencode(fields).encode()
        self._sender.sendall(self._head("POST", path, len(body)) + body)
        self._answer()
        while ready := self._open.select(0.02):
            for key, _ in ready:
                key.fileobj.recv(1 << 20)

    def last_move(self, path):
        """The address of the button that ends the fight's panel."""
        with closing(HTTPConnection("127.0.0.1", self._port)) as page:
            page.request("GET", path)
            return re.findall('value="(moves/[^"]*)"', page.getresponse().read().decode())[-1]

    def reached(self, path, mark, **fields):
        """Seconds until every page has the mark, and until the answer, which follows the panels."""
        time.sleep(PAUSE)
        body = urlencode({"request": mark, **fields}).encode()
        waiting = {key.fileobj for key in self._open.get_map().values()}
        began = time.perf_counter()
        self._sender.sendall(self._head("POST", path, len(body)) + body)
        while waiting:
            ready = self._open.select(20)
            assert ready, "a page was never reached"
            for key, _ in ready:
                chunk = key.fileobj.recv(1 << 20)
                assert chunk
                if mark.encode() in chunk:
                    waiting.discard(key.fileobj)
        took = time.perf_counter() - began
        self._answer()
        return took, time.perf_counter() - began

    def _answer(self):
        answer = b""
        while not (answer.endswith(b"}") or b"content-length: 0\r\n" in answer):
            answer += self._sender.recv(1 << 20)
        assert answer.startswith(b"HTTP/1.1 200") and b'"ok":false' not in answer, answer


def measure(folder, quick):
    from campaigns import build
    from timing import at_most

    events = 5_000 if quick else 100_000
    played = shutil.copy(build(folder / f"{events}.edad", events), folder / "served.edad")
    env = os.environ | {"EDAD_LINKS": str(folder / "links")}
    command = [sys.executable, __file__, str(played)]
    with ExitStack() as stack:
        server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, env=env))
        stack.callback(server.terminate)
        links = json.loads(server.stdout.readline())
        pages = _Pages([links["gm"], links["table"], *links["players"].values()], stack)
        player = urlsplit(links["players"]["Hugo"]).path + "do"
        bare, rolls = [], []
        for turn in range(30 if quick else 100):
            bare.append(pages.reached("/bare", f"bare{turn}"))
            roll = json.dumps(["roll", f"--for=roll{turn}", "--", "1d20+5"])
            rolls.append(pages.reached(player, f"roll{turn}", do=roll))
        gm = urlsplit(links["gm"]).path + "do"
        for line in FIGHT:
            pages.sent(gm, line=line)
        blows, taps = [], []
        for turn in range(10 if quick else 30):
            pages.sent(gm, line=BLOW)
            blows.append(pages.reached(gm, f"blow{turn}", line=f"fight next --reason blow{turn}"))
            pages.sent(gm, line="fight end")
            pages.sent(gm, line=FIGHT[-1])
        for turn in range(len(blows)):
            pages.sent(gm, line=BLOW)
            resolve = pages.last_move(gm.removesuffix("do"))
            taps.append(pages.reached(gm, "Ogre attaque", offer=resolve, request=f"tap{turn}"))
            pages.sent(gm, line="fight end")
            pages.sent(gm, line=FIGHT[-1])
    floor = statistics.median(took for took, _ in bare)
    for deed, times in (("a player's roll", rolls), ("a blow", blows), ("a blow's button", taps)):
        told, drawn = (statistics.median(each) for each in zip(*times, strict=True))
        what = f"{deed} reaches {PAGES} pages, {events:,} events, ÷ a bare broadcast"
        yield at_most(f"{what} ({told * 1000:.1f} and {floor * 1000:.1f} ms)", told / floor, MOST)
        yield f"the same, with every panel drawn ({drawn * 1000:.1f} ms)", drawn / floor, None, True


if __name__ == "__main__":
    _serve(sys.argv[1])
