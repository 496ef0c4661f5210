"""The Settings place: house rules, links, backups, imports and merges."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from browsing import LAPTOP, PHONE, assert_usable, opens, press, send
from edad.cli.web import guards
from edad.cli.web.routes import Site
from edad.ledger.core.system import SYSTEMS
from support import Game


@pytest.fixture
def site(cast, serve):
    return serve(cast.location, language="fr")


@pytest.fixture
def settings(site, visit):
    return lambda **device: visit(site.link("gm") + "?place=settings", **device)


def upload(form, name, text):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    form.get_by_label("Fichier", exact=True).set_input_files(file)


def test_each_house_rule_has_a_control_of_its_kind(settings, cast, expect):
    gm = settings(**PHONE)
    assert_usable(gm)
    form = opens(gm, "Karma de départ")
    form.get_by_role("spinbutton").fill("45")
    send(form)
    expect(gm.get_by_role("listitem").first).to_contain_text("au lieu de 60")
    form = opens(gm, "D20 explosif")
    form.get_by_role("radio", name="Oui").check()
    send(form)
    form = opens(gm, "Soins du repos")
    expect(form.get_by_label("Valeur")).to_have_value("tous")
    form.get_by_label("Valeur").fill("50 %")
    assert_usable(gm)
    send(form)
    options = {key: o["value"] for key, o in cast("option")["options"].items()}
    assert [options[k] for k in ("karma.start", "edad.exploding", "rest.heal")] == [
        "45",
        "on",
        "1/2",
    ]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_value_that_a_control_shows_is_one_that_it_takes(system, new_game, serve):
    game = new_game(system)
    site, before = serve(game.location, language="fr"), game("option")
    offers = re.findall(
        r'name="offer" value="(option[^"]+)"', site.get("gm", "?place=settings").text
    )
    assert len(offers) == len(before["options"])
    for offer in offers:
        assert site.post("gm", offer=offer).json()["ok"]
    assert game("option") == before


def test_replacing_a_link_asks_first_and_the_gm_keeps_a_way_in(site, settings, visit, expect):
    gm, anne, old = settings(**PHONE), visit(site.link("Anne")), site.link("gm")
    gm.get_by_role("link", name="Afficher les liens").click()
    gm.get_by_role("region", name="Anne").get_by_text("Remplacer ce lien").click()
    assert site.client.get(anne.url).status_code == 200
    assert_usable(gm)
    press(gm, "Oui, le remplacer")
    expect(anne.locator("#revoked")).to_be_visible()

    # The answer is lost, so the new link is never opened.
    unopened = site.root + site.post("gm", "links", viewer="gm").headers["location"]
    gm.reload()
    expect(gm.get_by_role("status")).to_contain_text("l'ancien fonctionne donc encore")
    gm.get_by_role("region", name="MJ").get_by_text("Remplacer ce lien").click()
    with gm.expect_navigation():
        press(gm, "Oui, le remplacer")
    assert gm.url.startswith(site.link("gm"))
    assert [site.client.get(link).status_code for link in (old, unopened)] == [404, 404]
    expect(gm.get_by_role("status")).to_contain_text("l'ancien ne fonctionne plus")


def test_a_leaked_link_takes_every_other_with_it_once_the_new_one_is_opened(site):
    old = [site.link(who) for who in ("gm", "table", "Anne")]
    with site.watching("gm") as messages:
        next(messages)
        new = site.root + site.post("gm", "links", all="yes").headers["location"]
        assert site.client.get(old[0]).status_code == 200
        assert "Plus aucun ancien lien" in site.client.get(new).text
        assert list(messages) == []
    assert [site.client.get(link).status_code for link in old] == [404] * 3
    assert site.get("Anne").status_code == 200


def test_a_backup_is_downloaded_whole_and_by_the_gm_alone(site, cast):
    cast("session start\nsession end\nnote après --secret")
    [kept] = re.findall(
        r'href="(backup\?file=[^&]+)', site.post("gm", "card", card="backups/").json()["html"]
    )
    for name, address, last in (("old", kept, -2), ("new", "backup", -1)):
        Path(f"{name}.edad").write_bytes(site.get("gm", address).content)
        copy = Game(f"{name}.edad", new=False)
        assert copy("log")["entries"][-1] == cast("log")["entries"][last]
        copy.close()
        assert site.get("Anne", address).status_code == 403
    assert site.get("gm", f"backup?file=../{Path(cast.location).name}").status_code == 422


def test_an_import_is_previewed_and_asks_what_it_needs_to_know(settings, cast, expect):
    gm, karma = settings(**LAPTOP), cast("sheet A")["karma"]
    form = opens(gm, "Importer un fichier")
    form.get_by_role("radio", name="Du karma").check()
    upload(form, "karma.csv", "Personnage;Truc;Motif\nMarc;3;bravoure\nB;-1;relance\n")
    form.get_by_label("Quelle colonne donne le montant").select_option("Truc")
    form.get_by_label(re.compile("Quel personnage est.*Marc")).select_option(label="A")
    expect(form).to_contain_text("Cela importerait 2 mouvements")
    expect(form).not_to_contain_text("--")
    assert_usable(gm)
    assert cast("sheet A")["karma"] == karma

    cast("karma adjust A 10 --reason entretemps")
    press(form, "Importer")
    expect(form).to_contain_text("le résultat a changé")
    send(form, "Importer")
    assert cast("sheet A")["karma"] == karma + 13

    form = opens(gm, "Importer un fichier")
    form.get_by_role("radio", name="Des jets").check()
    upload(form, "jets.csv", "Nom;Total;Motif\n" + f"Marc;12;{'x' * 100}\n" * 700)
    form.get_by_label(re.compile("Quel personnage est.*Marc")).select_option(label="B")
    expect(form.get_by_role("row", name="Marc 700 B")).to_be_visible()
    send(form, "Importer")
    expect(gm.locator("#reply")).to_contain_text("700 jets")


@pytest.mark.parametrize(
    ("what", "text", "answer"),
    [
        ("characters", "Nom;Pointure\nDagan;44\n", "ignore:Pointure"),
        ("karma", "Nom;Montant;Montant\nA;1;2\n", "ignore:#3"),
    ],
)
def test_a_column_that_stands_in_the_way_can_be_left_out(site, what, text, answer):
    def preview(**more):
        fields = {"file": "a.csv", "value:what": what, **more}
        return site.client.post(site.link("gm") + "import", params=fields, content=text).json()[
            "html"
        ]

    assert f'name="value:{answer}"' in (refused := preview())
    assert "--" not in refused
    assert "Cela importerait" in preview(**{f"value:{answer}": "yes"})


def test_the_page_of_campaigns_is_offered_to_the_gm_alone(cast, serve, monkeypatch):
    home = "http://127.0.0.1:1/accueil/"
    monkeypatch.setattr("serving.Site", lambda w, a, *more: Site(w, replace(a, home=home), *more))
    site = serve(cast.location)
    shown = [home in site.get(who, "?place=settings").text for who in ("gm", "Anne", "table")]
    assert shown == [True, False, False]


def test_only_the_gms_upload_may_be_large(site):
    def status(who, address, size):
        return site.client.post(site.link(who) + address, content=b"x" * size).status_code

    assert [status(who, "import?file=a.csv", 10) for who in ("Anne", "table")] == [403, 403]
    assert status("Anne", "merge", 10) == 403
    assert status("gm", "import?file=a.csv", 70_000) == 200
    for address in ("import", "merge?file=a.csv", "do?file=a.csv", "card?file=a.csv"):
        assert status("gm", address, guards.LARGEST_REQUEST + 1) == 413


def test_a_conflicted_copy_is_merged_less_what_no_longer_fits(cast, settings, expect):
    own = Path(cast.location)
    stray = shutil.copy(own, own.with_stem(f"{own.stem} (copie en conflit)"))
    copy = Game(stray, new=False)
    copy("note écrit ailleurs\ncharacter add Double")
    copy.close()
    cast("character add Double")

    gm = settings(**PHONE)
    expect(gm.locator("#files")).to_contain_text("modifiée ailleurs")
    form = opens(gm, "Fusionner une copie")
    expect(form).to_contain_text("n'est plus possible")
    form.get_by_label("Écarter l'entrée").check()
    expect(form).to_contain_text("1 entrée serait fusionnée")
    assert_usable(gm)
    assert "écrit ailleurs" not in cast.text("log")
    send(form, "Fusionner")
    assert "écrit ailleurs" in cast.text("log")
    expect(gm.locator("#files")).not_to_contain_text("modifiée ailleurs")
    assert [file.parent.name for file in Path().rglob(stray.name)] == [f"{own.stem}-backups"]
