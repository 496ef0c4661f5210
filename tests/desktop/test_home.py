"""From a click on the icon to a campaign, and back to nothing running."""

import html
import plistlib
import re
import sys
from pathlib import Path

import httpx
import pytest

from desktop.launching import clicked
from edad.cli.desktop.icons import add_icons, remove_icons
from support import edad


def post(link, **form):
    return httpx.post(link, data=form, timeout=60, trust_env=False).text


def get(link, **more):
    return httpx.get(link, timeout=60, trust_env=False, **more)


def destination(page):
    return html.unescape(re.search(r'url=([^"]+)', page)[1])


def test_a_campaign_is_made_served_remembered_and_stopped(tmp_path):
    with clicked() as (process, link):
        assert "Nouvelle campagne" in get(link, headers={"accept-language": "fr-FR,fr"}).text
        screen = destination(post(link, name="Forêt <noire>", system="classic"))
        assert "Forêt &lt;noire&gt;" in get(screen).text
        assert "already a campaign" in post(f"{link}?lang=en", name="Forêt <noire>")
        assert "stopped" in post(f"{link}?lang=en", stop="yes")
        assert process.wait(60) == 0
    assert [file.name for file in (tmp_path / "Documents").iterdir()] == ["Forêt -noire-.edad"]
    with clicked() as (_, link):
        assert "Forêt -noire-" in get(link).text


def test_a_second_click_brings_up_the_one_that_runs_unless_it_was_killed(tmp_path):
    with clicked() as (_, link), clicked() as (second, again):
        assert (again, second.wait(60)) == (link, 0)
    with clicked() as (process, fresh):
        assert (fresh != link, get(fresh).status_code) == (True, 200)
        assert edad("desktop", "stop", cwd=tmp_path).returncode == 0
        assert process.wait(60) == 0


def test_a_file_is_found_by_browsing_and_a_bad_one_leaves_the_evening_going(game, tmp_path):
    (bad := tmp_path / "abîmée.edad").write_text("non")
    with clicked() as (_, link):
        assert "campaign-0" in get(link, params={"in": tmp_path}).text
        screen = destination(post(link, open=game.location))
        assert 'role="alert"' in post(link, open=bad)
        assert get(screen).status_code == 200
        assert str(tmp_path) in get(link).text


def test_only_its_own_page_with_its_secret_is_answered():
    with clicked() as (process, link):
        assert get(link[:-2] + "x/").status_code == 404
        foreign = {"origin": "http://localhost:1"}
        refused = httpx.post(link, data={"stop": "yes"}, headers=foreign, trust_env=False)
        assert (refused.status_code, process.poll()) == (403, None)


@pytest.mark.parametrize(
    "platform", sorted({sys.platform, "darwin"} if sys.platform != "win32" else {"win32"})
)
def test_the_icon_starts_this_very_python_and_can_be_removed(platform):
    places = add_icons(platform)
    written = places[0]
    if platform == "darwin":
        facts = plistlib.loads((written / "Contents/Info.plist").read_bytes())
        written = written / "Contents/MacOS" / facts["CFBundleExecutable"]
    text = written.read_bytes().replace(b"\0", b"").decode(errors="replace")
    assert "-m edad.cli desktop open" in text
    assert str(Path(sys.executable).parent) in text
    assert remove_icons(platform) == places
    assert not any(place.exists() for place in places)
