"""The command itself, and its links."""

import json
import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from edad.cli.language.output import layout
from edad.cli.web.addresses import Address, listen
from edad.cli.web.announcement import announcement
from edad.cli.web.links import Links
from edad.cli.web.rendering import _TEMPLATES
from edad.ledger.messages import has
from edad.projections.exports.formats import FORMATS
from serving import Served, until
from support import Game, edad


def test_it_prints_one_line_of_links_and_nothing_more_and_leaves_one_file(site, cast, tmp_path):
    site.stop()
    cast.close()
    command = [sys.executable, "-m", "edad.cli", "serve", "--port", "0", "--json", "--new-links"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as server:
        try:
            links = json.loads(server.stdout.readline())
            assert list(links["players"]) == ["Anne", "Boris", "Chloé"]
            assert not any(old in str(links) for old in site.worker.links.secrets.values())
            assert links["gm"].startswith("http://127.0.0.1:")
            assert Served.client.post(links["gm"] + "do", data={"line": "day"}).json()["ok"]
            with Served.client.stream("GET", links["table"] + "events") as page:
                sent = page.iter_text()
                assert any("Essai" in part for part in sent)
                server.terminate()
                # Windows has no gentle way to end a process, and cuts the page off.
                with suppress(*[httpx.TransportError] * (os.name == "nt")):
                    list(sent)
            assert server.communicate(timeout=30) == ("", "")
        finally:
            server.kill()
    assert [file.name for file in tmp_path.iterdir()] == [Path(cast.location).name]


def test_a_port_in_use_is_refused_with_the_remedy(site, tmp_path):
    done = edad("serve", "--port", site.port, cwd=tmp_path)
    assert (done.returncode, "--port" in done.stderr) == (1, True)


@pytest.mark.parametrize(("lan", "host"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_on_loopback_unless_told(lan, host):
    listening, _ = listen(0, lan=lan)
    with listening:
        assert (listening.family, listening.getsockname()[0]) == (socket.AF_INET, host)


def test_on_the_network_each_link_but_the_gms_has_a_code():
    links = Links()
    links.provide(["Anne"])
    output = announcement(links, Address(8420, True, ("192.168.1.5",)))
    text = "\n".join(line for line, _ in layout(output.lines, "fr"))
    before_codes = [block.split("\n")[0] for block in text.split("\n\n") if "█" in block]
    assert before_codes == ["Table", "Anne"]
    assert output.data["players"]["Anne"].startswith("http://192.168.1.5:8420/")


def test_links_survive_a_restart_until_the_gm_replaces_one(cast, serve):
    site = serve(cast.location)
    before, old = site.worker.links.secrets, site.link("Anne")
    with site.watching("Anne") as messages:
        next(messages)
        assert site.post("gm", "links", viewer="player:Anne").status_code == 303
        assert list(messages) == []
    assert site.client.get(old).status_code == 404
    after = site.worker.links.secrets
    assert [viewer for viewer in before if before[viewer] != after[viewer]] == ["player:Anne"]
    site.stop()
    assert serve(cast.location).worker.links.secrets == after


def test_a_new_player_has_a_link_at_once(site, cast):
    cast("character add D --player Denis")
    until(lambda: "player:Denis" in site.worker.links.secrets)
    assert site.link("Denis") in site.get("gm", "links").text


def test_no_secret_is_in_an_export_a_backup_or_the_campaigns_folder(site, cast, tmp_path):
    for line in ("session start", "roll 1d6", "session end"):
        site.type("gm", line)
    assert list(tmp_path.glob("*-backups/*.edad"))
    kept = [site.get("gm", f"export?format={format}").content for format in FORMATS]
    assert all(b"1d6" in exported for exported in kept)
    secrets = site.worker.links.secrets.values()
    site.stop()
    cast.close()
    kept += [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    assert not any(secret.encode() in data for secret in secrets for data in kept)
    [file] = Path(os.environ["EDAD_LINKS"]).iterdir()
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0


def test_links_that_cannot_be_kept_still_work_and_say_so(cast, serve, tmp_path, monkeypatch):
    monkeypatch.setenv("EDAD_LINKS", str(Path(cast.location, "links")))
    assert "could not be saved" in serve(cast.location).get("gm", "links").text


@pytest.mark.parametrize("damage", ["", "[1]", '{"gm": "", "table": 3}'])
def test_a_damaged_file_of_links_is_made_afresh(tmp_path, damage):
    (file := tmp_path / "links.json").write_text(damage)
    (links := Links()).keep_in(file)
    assert links.viewer_of("") is None
    assert json.loads(file.read_text()) == links.secrets


def test_with_no_campaign_the_gm_alone_may_make_one(serve, tmp_path):
    site = serve(None)
    link = site.link("gm")
    assert "Make the campaign" in site.get("gm").text
    assert site.post("table", line="init Mine").status_code == 403
    for line in ("roll 1d6", "status", "init Mine --system nothing"):
        assert site.type("gm", line).startswith("refused")
    assert list(tmp_path.iterdir()) == []
    assert site.type("gm", "init ../Brume").startswith("[1]")
    assert [file.name for file in tmp_path.glob("*.edad")] == ["-Brume.edad"]
    assert "Brume" in site.client.get(link).text


def test_a_campaign_made_in_the_shell_meanwhile_is_taken_up(serve, tmp_path):
    site = serve(None)
    Game(tmp_path / "later.edad").close()
    until(lambda: site.worker.has_campaign)
    assert "Essai" in site.get("table").text


def test_every_text_that_a_template_cites_is_in_the_catalogue():
    markup = "".join(file.read_text("utf-8") for file in _TEMPLATES.rglob("*.html"))
    keys = re.findall(r"""\bt\(["']([^"']+)["'](?:[,)]| if )""", markup)
    assert len(keys) > 150
    assert [key for key in keys if not has(key)] == []
