"""A short evening in Firefox over `--lan`, in WebKit, and on PostgreSQL."""

import re
from pathlib import Path

import pytest

from browsing import LAPTOP, PHONE, latest, opens, press, send
from other_browsers import OWN_NAME, firefox, webkit
from store.cluster import Cluster
from support import CASTS, Game

RIGHT_ARROW = "\ue014"


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_the_live_and_offline_pages_work_in(launch, cast, serve, tmp_path_factory):
    lan = launch is firefox
    site = serve(cast.location, language="fr", lan=lan)
    cast("session start\nfight start Pont --side a=A --side b=X --order A,X")
    Path("jets.csv").write_text("Nom;Total\nA;12\n", "utf-8")

    def leave():
        assert browser.run("return faults") == []
        assert browser.run(
            "const d = document.documentElement; return d.scrollWidth <= d.clientWidth"
        )

    def visit(who, query=""):
        browser.goto(site.link(who).replace("127.0.0.1", OWN_NAME if lan else "127.0.0.1") + query)
        browser.find("body[data-live=yes]")

    with launch(tmp_path_factory.mktemp("browser")) as browser:
        visit("Anne")
        assert browser.run("return isSecureContext") is not lan
        browser.click("#asked button", "Attaque")
        browser.click("dialog button", "Valider")
        browser.find("#reply", "X")
        cast("note le pont tremble")
        browser.find("#log", "le pont tremble")
        leave()

        visit("gm")
        browser.click("button", "Avec de vrais dés")
        browser.type("dialog .boxes input", "17")
        browser.click("dialog button", "Valider")
        browser.find("#log .die", "17")
        cast("fight end\nsession end")
        leave()

        visit("gm", "?place=history")
        browser.click("button", "Résumé pour Discord")
        browser.click("dialog button", "Copier")
        browser.find("dialog button", "Copié")
        leave()

        visit("gm", "?place=settings")
        browser.click("button", "Importer un fichier")
        browser.click("dialog .chips label", "Des jets")
        browser.type("dialog [type=file]", str(Path("jets.csv").resolve()))
        browser.click("dialog button", "Importer")
        browser.find("#reply", "1 jet")
        leave()

        cast("replay --html replay.html\nkarma review --html review.html\nexport -o log.html")
        for name, text in {"review": "Karma", "log": "le pont tremble", "replay": "Pont"}.items():
            browser.goto(Path(f"{name}.html").resolve().as_uri())
            browser.find("body", text)
            leave()
        before = browser.run("return document.body.innerText")
        browser.type("body", RIGHT_ARROW)
        assert browser.run("return document.body.innerText") != before
        leave()


def test_the_pages_work_on_postgresql(serve, visit, expect):
    with Cluster() as cluster:
        game = Game(cluster.url())
        game((CASTS / "edad.txt").read_text("utf-8") + "\nsession start")
        site = serve(game.location, language="fr")
        gm, anne = visit(site.link("gm"), **LAPTOP), visit(site.link("Anne"), **PHONE)
        press(anne, "d20")
        expect(latest(gm)).to_contain_text("A lance")
        game("note le pont tremble\nsession end")
        expect(anne.locator("#log")).to_contain_text("le pont tremble")

        gm.get_by_role("link", name="Historique").click()
        expect(gm.locator("#seals pre")).to_have_text(game("audit")["seals"])
        expect(opens(gm, "Résumé pour Discord")).to_contain_text("le pont tremble")

        gm.goto(site.link("gm") + "?place=settings")
        form = opens(gm, "Importer un fichier")
        Path("groupe.csv").write_text("Nom;Joueur\nDagan;Denis\n", "utf-8")
        form.get_by_label("Fichier", exact=True).set_input_files("groupe.csv")
        send(form, "Importer")
        expect(gm.get_by_role("button", name=re.compile("Fusionner|précédentes"))).to_have_count(0)
        with gm.expect_download() as download:
            gm.get_by_role("link", name="Télécharger une sauvegarde").click()
        download.value.save_as("copy.edad")
        copy = Game("copy.edad", new=False)
        assert copy("sheet Dagan") == game("sheet Dagan")
        site.stop()
        copy.close()
        game.close()
