"""Characters, Prepare and Karma in a real browser, in French, through what is on the screen."""

import pytest

from browsing import LAPTOP, PHONE, assert_usable, opens, press, send


@pytest.fixture
def site(cast, serve):
    return serve(cast.location, language="fr")


def go(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()


def part(page, title):
    return page.get_by_role("group", name=title, exact=True)


def row(where, text):
    return where.get_by_role("listitem").filter(has_text=text)


def test_enter_keeps_an_npc_secret_and_its_sheet_is_made_step_by_step(site, cast, visit, expect):
    gm = visit(site.link("gm") + "?place=characters", **PHONE)
    assert_usable(gm)
    go(gm, "Nouveau personnage")
    opens(gm, "Un PNJ").get_by_label("Nom").fill("Dragon")
    gm.keyboard.press("Enter")
    form = opens(gm, "Décrire")
    form.get_by_label("Peuple").fill("ver")
    send(form)
    go(gm, "Suivant")
    form = opens(gm, "Fixer les caractéristiques")
    form.get_by_label("Force").fill("24")
    assert_usable(gm)
    send(form)
    go(gm, "Suivant")
    form = opens(gm, "Fixer les degrés")
    form.get_by_label("Hache").fill("4")
    send(form)
    go(gm, "Suivant")
    press(opens(gm, "Équiper"), "Hache")
    gm.get_by_label("Magie", exact=True).fill("1")
    send(gm.get_by_role("dialog"))
    go(gm, "Suivant")
    press(opens(gm, "Nommer une action"), "Attaque")
    gm.get_by_label("Nom", exact=True).fill("fendoir")
    send(gm.get_by_role("dialog"))
    go(gm, "Terminer")

    form = opens(gm, "Constitution")
    form.get_by_label("Constitution").fill("30")
    send(form)
    expect(gm.locator(".vitals")).to_contain_text("30/30")
    press(row(part(gm, "Équipement"), "Hache"), "Ranger")
    expect(row(part(gm, "Équipement"), "Hache")).to_contain_text("Sortir")
    assert_usable(gm)
    sheet = cast("sheet Dragon")
    assert (sheet["role"], sheet["stats"]["str"], sheet["ranks"]) == ("npc", 24, {"axe": 4})
    assert (sheet["factors"], [*sheet["actions"]]) == ({"peuple": "ver"}, ["fendoir"])
    assert "Dragon" not in cast.text("log --as table")


def test_loot_is_shared_a_cult_is_joined_and_an_affinity_shifts(site, cast, visit, expect):
    cast("give Y florins 10\nfight start --side a=party --side b=Y\ndamage Y 99\nfight end")
    gm = visit(site.link("gm") + "?place=characters&tab=belongings", **LAPTOP)
    opens(gm, "Ramasser le butin").get_by_role("checkbox", name="Y").check()
    send(gm.get_by_role("dialog"))
    press(row(part(gm, "La bourse"), "Florins"), "Partager")
    press(form := gm.get_by_role("dialog"), "Voir l'aperçu")
    send(form, "Oui")
    press(row(part(gm, "La bourse"), "Dague"), "Donner")
    form.get_by_role("radio", name="B", exact=True).check()
    send(form)
    assert (cast("sheet B")["goods"], cast("purse")["goods"]) == ({"florins": 3}, {"florins": 1})
    assert "dagger" in cast("sheet B")["items"]
    assert_usable(gm)

    go(gm, "Cultes")
    opens(gm, "Ajouter un culte").get_by_label("Nom").fill("Aube")
    send(form)
    opens(gm, "Ajouter un fidèle").get_by_role("checkbox", name="C", exact=True).check()
    send(form)
    opens(gm, "Offrande").get_by_label("Dés", exact=True).fill("3")
    send(form)
    assert cast("sheet C")["providence"] == {"Aube": 3}
    assert_usable(gm)

    go(gm, "Affinités")
    press(opens(gm, "A envers B"), "Changer")
    form.get_by_label("Changement").fill("-2")
    form.get_by_label("Motif").fill("un florin volé")
    send(form)
    expect(gm.get_by_role("button", name="A envers B")).to_contain_text("−2")
    assert_usable(gm)


def test_the_award_that_was_previewed_is_the_one_paid_and_a_remedy_makes_up_for_it(
    site, cast, visit, expect
):
    cast("cult add Aube\ncult join A Aube")
    before = {name: cast(f"sheet {name}")["karma"] for name in "ABC"}

    def gains():
        return [cast(f"sheet {name}")["karma"] - karma for name, karma in before.items()]

    gm = visit(site.link("gm") + "?place=karma", **PHONE)
    form = opens(gm, "Commencer une aventure")
    form.get_by_label("Nom").fill("Le gué")
    send(form)
    opens(gm, "Compter une épreuve").get_by_label("Karma").fill("60")
    form.get_by_label("Motif").fill("la crue")
    send(form)

    opens(gm, "Terminer et récompenser").get_by_label("Fraction").fill("1/5")
    form.get_by_role("checkbox", name="C", exact=True).uncheck()
    form.get_by_label("Honorés").check()
    press(form, "Voir l'aperçu")
    expect(form.locator("#question")).to_contain_text("6")
    assert gains() == [0, 0, 0]
    assert_usable(gm)
    send(form, "Oui")
    assert gains() == [6, 6, 0]
    assert cast("sheet A")["providence"] == {"Aube": 1}

    remedy = row(gm, "C n'a pas eu de part")
    assert_usable(gm)
    press(remedy, "Lui verser")
    form.get_by_label("Motif").fill("un oubli")
    send(form)
    expect(remedy).to_have_count(0)
    assert gains() == [6, 6, 6]

    opens(gm, "Pari").get_by_label("Mise de B").fill("2")
    form.get_by_role("radio", name="La maison").check()
    send(form)
    assert gains() == [6, 4, 6]


def test_an_evening_is_prepared_in_secret_and_its_encounter_starts_in_one_tap(
    site, cast, visit, expect
):
    cast("character add Loup --model con=4 worth=10 --item dagger")
    gm = visit(site.link("gm") + "?place=prepare", **PHONE)
    form = opens(gm, "Ajouter une note")
    form.get_by_label("Texte").fill("le passeur ment")
    send(form)
    opens(gm, "Ouvrir une intrigue").get_by_label("Texte").fill("Qui paie le passeur ?")
    send(form)
    press(row(gm, "Qui paie"), "Clore")
    form.get_by_label("dénouement").fill("la reine")
    send(form)
    opens(gm, "Préparer une rencontre").get_by_label("Nom").fill("Meute")
    form.get_by_label("Loup").fill("2")
    send(form)
    opens(gm, "Modifier").get_by_role("checkbox", name="Z").check()
    send(form)
    expect(part(gm, "Meute")).to_contain_text("Vaut 50 de karma")
    expect(gm.locator("#notes")).to_contain_text("le passeur ment")
    assert_usable(gm)
    told = cast.text("log --as table")
    assert not any(secret in told for secret in ("passeur", "reine", "Meute", "Loup"))

    expect(opens(gm, "Les chances")).to_contain_text("le groupe l'emporte")
    assert_usable(gm)
    press(form, "Fermer")
    press(opens(gm, "Lancer le combat"), "Valider")
    expect(gm.get_by_role("link", name="Un combat est en cours")).to_be_visible()
    assert {*cast("fight show")["order"]} == {*"ABCZ", "Loup1", "Loup2"}
