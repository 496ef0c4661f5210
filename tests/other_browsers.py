"""Debian's Firefox and WebKit, which Playwright cannot drive, by WebDriver's commands."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx

from needs import lacking
from serving import until

# Firefox takes this name for loopback, but not for a secure context, as with a phone on a network.
OWN_NAME = f"{socket.gethostname().lower().removesuffix('.local')}.local"
_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.dns.localDomains": OWN_NAME,
    "network.proxy.type": 0,
    "dom.security.https_first": False,
    "fission.autostart": False,
}
# Each command's name in Firefox's own protocol, and its address in WebDriver's.
_COMMANDS = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
}
_FIND = """const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find((element) =>
  element.getClientRects().length && element.textContent.includes(text)) ?? null"""


class Browser:
    def __init__(self, send):
        self._send = send

    def goto(self, address):
        self._send("Navigate", url=address)
        self.run("window.faults = []; addEventListener('error', (e) => faults.push(e.message))")

    def run(self, script, *arguments):
        return self._send("ExecuteScript", script=script, args=arguments)

    def find(self, selector, text=""):
        """Waits until such an element is shown."""
        until(lambda: self.run(_FIND, selector, text), 60)
        return self.run(_FIND, selector, text)

    def click(self, selector, text=""):
        element = self.find(selector, text)
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        self._send("ElementClick", id=next(iter(element.values())))

    def type(self, selector, keys):
        self._send("ElementSendKeys", id=next(iter(self.find(selector).values())), text=keys)


@contextmanager
def _running(folder, *command):
    """In a home and a process group of its own, so that it leaves nothing behind."""
    own = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
    own |= {"NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with (folder / "output").open("w") as log:
        process = subprocess.Popen(command, env=own, stdout=log, stderr=log, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def _require(*programs):
    for program in programs:
        if not shutil.which(program):
            lacking(f"no {program} on PATH, so pages are not tried in that browser")


@contextmanager
def firefox(folder):
    _require("firefox-esr")
    preferences = _FIREFOX_PREFERENCES | {"marionette.port": 0}
    lines = (f"user_pref({json.dumps(list(pair))[1:-1]});\n" for pair in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    port = folder / "MarionetteActivePort"
    with _running(folder, "firefox-esr", "--headless", "--marionette", "--profile", folder):
        until(lambda: port.exists() and port.read_text(), 120)
        with socket.create_connection(("127.0.0.1", int(port.read_text())), 120) as connection:
            answers = connection.makefile("rb")

            def read():
                return json.loads(
                    answers.read(int(b"".join(iter(lambda: answers.read(1) or b":", b":"))))
                )

            def send(command, **values):
                if command == "ExecuteScript":
                    # The page's own globals, as WebDriver has it.
                    values["sandbox"] = None
                body = json.dumps([0, 0, f"WebDriver:{command}", values]).encode()
                connection.sendall(b"%d:%s" % (len(body), body))
                _, _, error, result = read()
                assert not error, error
                return result.get("value")

            read()
            send("NewSession")
            yield Browser(send)


@contextmanager
def webkit(folder):
    _require("WebKitWebDriver", "xvfb-run")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with (
        _running(folder, "xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as client,
    ):

        def is_ready():
            with suppress(httpx.TransportError):
                return client.get("/status").is_success

        def post(path, values):
            answer = client.post(path, json=values)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        until(is_ready, 120)
        session = f"/session/{post('/session', {'capabilities': {}})['sessionId']}/"
        yield Browser(
            lambda name, **values: post(session + _COMMANDS[name].format(**values), values)
        )
