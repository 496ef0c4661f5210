"""The History place, and the documents that it leads to."""

import re
from importlib.resources import files

import pytest

from browsing import LAPTOP, PHONE, assert_usable, opens, press, send
from edad.cli.language.script import run_script
from edad.ledger.core.system import SYSTEMS
from support import Game

PLAYED = """
adventure start Les gués
session start Le départ
note On quitte Brumeval sous la pluie.
note X est le roi --secret
fight start Embuscade --side a=A --side b=X --order A,X
fight act A attack X --dice 15,3
fight next
fight end
karma bonus B --reason bravoure
session end
adventure end
adventure start La tour
session start Le retour
note La tour est vide.
"""


@pytest.fixture
def site(cast, serve):
    cast(PLAYED)
    return serve(cast.location, language="fr")


def follow(page, role, name):
    with page.expect_popup() as opened:
        page.get_by_role(role, name=name).first.click()
    return opened.value


def pasted(page):
    page.get_by_role("searchbox").focus()
    page.evaluate(
        "addEventListener('paste', (e) => window.pasted = e.clipboardData.getData('text'))"
    )
    page.keyboard.press("Control+V")
    return page.evaluate("window.pasted")


def test_a_session_is_read_copied_for_discord_searched_and_sealed(site, cast, visit, expect):
    gm = visit(site.link("gm") + "?place=history", **PHONE)
    expect(gm.locator("#chapter")).to_contain_text("La tour est vide")
    gm.get_by_role("link", name="Le départ").click()
    expect(gm.locator("#chapter")).to_contain_text("X est le roi")
    assert_usable(gm)

    recap = opens(gm, "Résumé pour Discord")
    press(recap, "Copier")
    expect(recap.get_by_role("button", name="Copié")).to_be_visible()
    assert_usable(gm)
    send(recap, "Fermer")
    [message] = cast("export --session 1 --recap --format discord --lang fr")["messages"]
    assert pasted(gm) == message
    assert "Brumeval" in message
    assert "le roi" not in message

    gm.get_by_role("searchbox").fill("BRUMEVAL")
    found = opens(gm, "Chercher")
    expect(found.get_by_role("listitem")).to_have_text([re.compile("sous la pluie")])
    found.get_by_label("Mots").fill("")
    found.get_by_label("Type").select_option("note")
    press(found, "Chercher")
    expect(found.get_by_role("listitem")).to_have_count(3)
    assert_usable(gm)
    send(found, "Fermer")

    press(gm, "Sceller maintenant")
    expect(gm.locator("#seals pre")).to_have_count(2)
    seals = gm.locator("#seals pre").all_text_contents()
    assert seals[::-1] == cast("audit")["seals"]
    check = opens(gm, "Vérifier le registre")
    for seal, verdict in ((seals[1], "Le sceau tient"), (seals[1][:-35] + "0" * 32, "ne corresp")):
        check.get_by_label("Un sceau").fill(seal)
        press(check, "Vérifier")
        expect(check).to_contain_text(verdict)


def test_a_fight_is_replayed_supposed_exported_and_revealed(site, cast, visit, expect):
    gm = visit(site.link("gm") + "?place=history", **LAPTOP, color_scheme="dark")
    gm.get_by_role("link", name="Embuscade").click()
    expect(follow(gm, "link", "Revoir le combat").locator("h1")).to_contain_text("Embuscade")

    entry = opens(gm, "Exporter")
    assert_usable(gm)
    with gm.expect_download() as download:
        press(entry, "Markdown")
    exported = download.value.path().read_text("utf-8")
    assert "A attaque X" in exported
    assert "Brumeval" not in exported
    send(entry, "Fermer")

    press(gm.locator("#entries li", has_text="A attaque X").first, "Agir sur")
    gm.get_by_role("dialog").get_by_text("Et si un dé").click()
    gm.get_by_role("dialog").get_by_label("d20").first.fill("2")
    expect(follow(gm, "button", re.compile("^Voir$")).locator("body")).to_contain_text("Et si")
    send(gm.get_by_role("dialog"), "Fermer")

    head = cast("log --last 1")["entries"]
    question = opens(gm, "Dévoiler ses chiffres")
    assert cast("log --last 1")["entries"] == head
    send(question, "Oui")
    expect(gm.locator("#chapter")).to_contain_text("La table en connaît les chiffres")


def test_every_document_is_of_the_chapter_that_was_asked_for(site):
    def title(address):
        return re.search("<title>(.*?)</title>", site.get("gm", address).text, re.DOTALL)[1]

    for asked, name in {
        "fight=1": "Embuscade",
        "session=1": "départ",
        "adventure=1": "gués",
    }.items():
        assert name in title(f"export?format=html&{asked}")
        assert name in title(f"review?{asked}")
        assert "Embuscade" in title(f"replay?{asked}")
        for more in ("detail=recap", "detail=brief", "format=csv", "format=jsonl"):
            exported = site.get("gm", f"export?{asked}&{more}")
            assert (exported.status_code, "La tour est vide" in exported.text) == (200, False)
    assert "La tour" in title("review")
    assert title("review?session=&fight=") == title("review?all=yes") != title("review")
    assert "aucun combat" in site.get("gm", "replay?session=2").text


def test_an_open_page_follows_the_session_and_a_player_opens_none_of_its_cards(
    site, cast, visit, expect
):
    gm = visit(site.link("gm") + "?place=history")
    cast("note Une cloche sonne.\nfight start Tour --side a=A --side b=Y")
    expect(gm.locator("#chapter")).to_contain_text("Une cloche sonne")
    gm.get_by_role("link", name="Combat 2, Tour").first.click()
    expect(gm.locator("#chapter")).to_contain_text("en cours")
    cast("undo")
    expect(gm.locator("#chapter h2")).to_contain_text("Le retour")
    for card in ("search/", "discord/all=yes", "check/", "backups/"):
        assert "html" not in site.post("Anne", "card", card=card).json()


def test_earlier_entries_are_reached_a_page_at_a_time(site, cast):
    cast("roll 1d6\n" * 50)
    seen, address = [], "?place=history&all=yes"
    while address:
        page = site.get("gm", address).text
        seen += re.findall(r'id="entry-([^"]+)"', page)
        address = (more := re.search(r'"\./([^"]*upto=\d+)', page)) and more[1].replace("amp;", "")
    assert seen[::-1] == [entry["entry"] for entry in cast("log")["entries"]]
    assert "La tour est vide" in site.get("gm", "?place=history&session=99").text


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_chapter_of_an_example_has_its_page_and_its_cards(system, tmp_path, serve):
    game = Game(tmp_path / "example.edad", new=False)
    run_script(
        game.context, (files("edad.examples") / f"{system}.txt").read_text("utf-8"), "", seed=1
    )
    site = serve(game.location, language="fr")
    cited = set(re.findall(r"place=history&amp;(\w+=\w+)&", site.get("gm", "?place=history").text))
    assert {"all=yes", "session=1", "fight=1"} <= cited
    for chapter in cited:
        assert f"export/{chapter}" in site.get("gm", f"?place=history&{chapter}").text
        for card in ("export", "discord"):
            assert "html" in site.post("gm", "card", card=f"{card}/{chapter}").json()
    game.close()
