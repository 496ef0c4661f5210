"""What the server turns away before it is a command."""

import re
import threading
from contextlib import ExitStack

import pytest

from edad.cli.web import guards, routes
from support import Clock

PATHS = ["", "events", "links", "export", "review", "replay", "do"]


@pytest.mark.parametrize("secret", ["", "gm", "0" * 32, "é" * 32])
def test_with_no_link_there_is_no_data(site, secret):
    for path in PATHS:
        method = "POST" if path == "do" else "GET"
        response = site.client.request(method, f"{site.root}/{secret}/{path}")
        assert response.status_code == 404
        assert "Ask the GM" in response.text
        assert "Essai" not in response.text


def test_only_this_machines_own_names_are_answered(site):
    def status(host):
        return site.get("gm", headers={"host": host}).status_code

    assert [status(host) for host in ("localhost:1", "127.0.0.1", "[::1]:80")] == [200] * 3
    for host in ("rebound.example", "localhost.example", "192.168.1.5", "[", "127.0.0.1.example"):
        assert status(host) == 403, host


def test_on_the_network_an_address_is_answered_and_a_strangers_name_is_not(cast, serve):
    site = serve(cast.location, lan=True)
    assert site.get("Anne", headers={"host": "192.168.1.5:8420"}).status_code == 200
    assert site.get("Anne", headers={"host": "rebound.example"}).status_code == 403


def test_another_site_cannot_send_a_command(site, cast):
    def status(**headers):
        sent = {name.replace("_", "-"): value for name, value in headers.items()}
        return site.client.post(
            site.link("gm") + "do", data={"line": "day"}, headers=sent
        ).status_code

    entries = cast("status")["entries"]
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert status(origin=origin) == 403
    assert status(sec_fetch_site="cross-site") == 403
    assert site.get("gm", "do?line=day").status_code == 404
    assert cast("status")["entries"] == entries
    assert status(origin=site.root, sec_fetch_site="same-origin") == 200


def test_a_page_loads_nothing_from_elsewhere_and_runs_no_inline_script(site):
    for who, path in [("gm", ""), ("Anne", ""), ("table", ""), ("gm", "links")]:
        response = site.get(who, path)
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert response.headers["cache-control"] == "no-store"
        assert response.headers["referrer-policy"] == "same-origin"
        for address in re.findall(
            r'<(?:script|link rel="stylesheet")[^>]*="([^"]*)">', response.text
        ):
            assert address.startswith("/static/")
            assert site.client.get(site.root + address).status_code == 200


def test_users_text_stays_text_on_every_page(site, cast):
    name = "<i>x</i>'&"
    cast(f"character add {name} --player {name} --item axe\ncharacter rename X <i>orc</i>")
    cast(f"session start <i>t</i>\ngive {name} <i>gold</i>\ncult add <i>c</i>")
    cast(
        f"fight start <i>f</i> --side <i>s</i>={name} --side b=<i>orc</i> --order {name},<i>orc</i>"
    )
    with site.watching("table") as messages:
        next(messages)
        site.type("gm", "note <i>live</i>")
        assert "&lt;i&gt;live" in next(messages)["entries"][0]
    pages = [("gm", ""), (name, ""), ("table", ""), ("gm", "links"), ("gm", "export?format=html")]
    for who, path in [*pages, ("gm", "export?session=<i>none")]:
        text = site.get(who, path).text
        assert "&lt;i&gt;" in text and "<i>" not in text, (who, path)


def test_a_request_over_the_limit_is_refused_however_it_is_sent(site):
    response = site.post("gm", line="note " + "x" * guards.LARGEST_REQUEST)
    assert (response.status_code, "64 kB" in response.text) == (413, True)
    chunks = (b"x" * 1000 for _ in range(65))
    assert site.client.post(site.link("gm") + "do", content=chunks).status_code == 413
    assert site.type("gm", "note " + "x" * 20_000).startswith("[")


def test_a_link_has_twenty_requests_a_second_of_its_own(site, monkeypatch):
    monkeypatch.setattr(guards, "time", clock := Clock())

    def statuses(who, count):
        return [site.client.get(site.link(who) + "links").status_code for _ in range(count)]

    assert statuses("Anne", 21) == [403] * 20 + [429]
    assert statuses("gm", 1) == [200]
    clock.now += 0.125
    assert statuses("Anne", 3) == [403, 403, 429]


def test_a_link_holds_only_so_many_pages(site, monkeypatch):
    monkeypatch.setattr(guards, "time", Clock(tick=1))
    with ExitStack() as pages:
        for _ in range(routes.MOST_PAGES):
            pages.enter_context(site.watching("Anne"))
        assert site.client.get(site.link("Anne") + "events").status_code == 429
        pages.enter_context(site.watching("Boris"))


@pytest.mark.parametrize(
    "do", ["", "{", "3", "[]", "[1]", '"roll"', '["\\ud800"]', "[" * 9000], ids=len
)
def test_a_malformed_form_is_refused(site, do):
    response = site.post("gm", do=do)
    assert (response.status_code, "No command" in response.text) == (422, True)


def test_the_console_touches_no_other_file(site, tmp_path):
    (tmp_path / "script.txt").write_text("day")
    before = {file.name for file in tmp_path.iterdir()}
    lines = ["export -o out.md", "run script.txt", "backup b.edad", "fork f.edad", "init Other"]
    lines += ["demo", "serve", "play", "import rolls script.txt", "restore script.txt"]
    lines += ["verify script.txt", "replay --step", "-c other.edad init Other"]
    for line in lines:
        assert site.type("gm", line).startswith("refused"), line
    assert {file.name for file in tmp_path.iterdir()} == before


def test_a_write_waits_only_so_long_and_is_then_not_recorded(cast, serve):
    site = serve(cast.location, wait_seconds=0.1)
    entries = cast("status")["entries"]
    site.worker._thread.submit((free := threading.Event()).wait, 20)
    assert site.post("gm", line="day").status_code == 503
    free.set()
    site.worker._thread.submit(lambda: None).result()
    assert cast("status")["entries"] == entries
