"""The pages in a real browser, in French, through what is on the screen."""

import re

import pytest

from browsing import LAPTOP, PHONE, latest, opens, press, send


@pytest.fixture
def site(cast, serve):
    return serve(cast.location, language="fr")


def test_a_gm_and_two_players_fight_with_a_reroll_a_secret_and_a_lost_connection(
    cast, site, serve, visit, expect
):
    gm = visit(site.link("gm"), **LAPTOP)
    anne, boris = (visit(site.link(who), **PHONE) for who in ("Anne", "Boris"))
    karma = cast("sheet A")["karma"]

    form = opens(gm, "Lancer un combat")
    foes = form.get_by_role("group", name="En face")
    expect(foes.get_by_role("checkbox", checked=True)).to_have_count(0)
    form.get_by_role("checkbox", name="C", exact=True).uncheck()
    foes.get_by_label("X").check()
    for name, face in {"A": "20", "X": "10", "B": "1"}.items():
        form.get_by_label(f"{name} initiative").fill(face)
    send(form)
    assert cast("fight show")["order"] == ["A", "X", "B"]
    expect(anne).to_have_title(re.compile("À vous, A"))
    expect(boris.locator("#asked")).to_be_hidden()

    # What Boris is typing outlasts the updates.
    typing = opens(boris, "autre").get_by_label("Texte")
    typing.fill("une demi-pens")
    send(opens(anne, "Attaque"))
    expect(gm.locator("#stack")).to_contain_text("attaque sur X")
    form = opens(gm, "Avec de vrais dés")
    form.get_by_label("A attaque").fill("2")
    send(form)
    expect(anne.locator("#last_roll .die")).to_have_text("2")
    send(opens(anne, "Relancer pour A"))
    expect(latest(boris)).to_contain_text("A dépense du karma")
    assert cast("sheet A")["karma"] == karma - 1
    expect(typing).to_have_value("une demi-pens")
    expect(typing).to_be_focused()
    press(boris, "Renoncer")

    form = opens(gm, "Noter")
    form.get_by_label("Texte").fill("X est le roi")
    send(form)
    expect(gm.locator("#log .hidden").first).to_contain_text("X est le roi")
    cast("note ce visage te dit quelque chose --to Anne")
    expect(anne).to_have_title(re.compile("✉"))
    anne.get_by_role("link", name="Du nouveau").click()
    expect(latest(anne)).to_be_in_viewport()
    expect(anne).not_to_have_title(re.compile("✉"))

    boris.context.set_offline(True)
    expect(boris.locator("#offline")).to_be_visible()
    cast("heal X 99")
    gm.get_by_label("Commande").fill("note la torche s'éteint")
    gm.keyboard.press("Enter")
    expect(anne.locator("#log")).to_contain_text("la torche")
    press(boris, "d20")
    expect(boris.locator("#reply")).to_contain_text("Pas encore de réponse")
    boris.context.set_offline(False)
    expect(boris.locator("#log")).to_contain_text("la torche")
    expect(gm.locator("#log")).to_contain_text("B lance")

    site.stop()
    expect(anne.locator("#offline")).to_be_visible()
    while (turn := cast("fight show")["may_act"]) != ["B"]:
        cast(f"fight pass {turn[0]}\nfight next")
    serve(cast.location, port=site.port, language="fr")
    send(opens(boris, "Attaque"))
    press(gm, "Résoudre")
    expect(latest(boris)).to_contain_text("B attaque X")
    press(form := opens(gm, "Terminer ou"), "Terminer le combat")
    send(form, "Oui")
    expect(anne.locator("#fight")).to_be_hidden()

    with anne.expect_popup() as opened:
        anne.get_by_role("link", name="Revoir le combat").click()
    opened.value.wait_for_load_state()
    opened.value.keyboard.press("ArrowRight")
    expect(opened.value).to_have_url(re.compile("#"))

    log = cast.text("log")
    assert (log.count("A: attack on X"), log.count("B rolls: 1d20")) == (1, 1)
    assert "est le roi" not in anne.content() + boris.content()
    assert "ce visage" not in boris.content()


def test_an_answer_lost_on_its_way_back_is_asked_for_again_and_recorded_once(
    site, cast, visit, expect
):
    anne = visit(site.link("Anne"), **PHONE)

    def lose_the_answer(route):
        site.client.post(route.request.url, content=route.request.post_data)
        route.abort()

    anne.route("**/do", lose_the_answer, times=1)
    press(anne, "d100")
    expect(anne.locator("#reply")).to_contain_text("A lance")
    assert cast.text("log").count("A rolls") == 1


def test_a_gm_with_no_terminal_makes_a_campaign_and_runs_a_session(serve, visit, expect):
    site = serve(None, language="fr")
    gm = visit(site.link("gm"))
    gm.get_by_label("Nom de la campagne").fill("Brume d'été")
    press(gm, "Créer la campagne")
    gm.get_by_role("link", name="En créer un").click()
    gm.get_by_role("link", name="Nouveau personnage").click()
    form = opens(gm, "Un personnage joueur")
    form.get_by_label("Nom", exact=True).fill("Éloïse la Rouge")
    form.get_by_label("Joueur", exact=True).fill("Zoé")
    send(form)
    gm.get_by_role("link", name="Terminer").click()
    opens(gm, "Constitution").get_by_label("Constitution").fill("14")
    send(form)
    gm.get_by_role("link", name="Jouer").click()
    expect(gm.locator("#party")).to_contain_text("14/14")
    send(opens(gm, "Ouvrir la séance"))
    expect(gm.locator("#heading")).to_contain_text("Séance 1")

    zoe = visit(site.link("Zoé"), **PHONE)
    shop = opens(zoe, "Boutique")
    shop.get_by_text("Compétence", exact=True).click()
    send(opens(shop.page, "Hache"))
    zoe.get_by_role("button", name="Hache").click()
    expect(latest(gm)).to_contain_text("fait un test")
    press(latest(gm), "Agir sur")
    send(gm.get_by_role("dialog"), "Annuler")
    expect(zoe.locator("#log .undone")).to_have_count(1)

    gm.get_by_role("link", name="Historique").click()
    with gm.expect_download() as download:
        press(opens(gm, "Exporter"), "Markdown")
    assert "Éloïse la Rouge" in download.value.path().read_text("utf-8")
