"""Play, a phone and the table's page in a real browser, in French, in every system."""

import re

import pytest

from browsing import LAPTOP, PHONE, assert_usable, latest, opens, press, send
from edad.ledger.core.system import SYSTEMS
from support import CASTS

LONG_NAME = "Hildegarde-Philomène de Saint-Exupéry"


@pytest.fixture
def site(cast, serve):
    return serve(cast.location, language="fr")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_test_is_called_for_and_a_turn_is_played(system, new_game, serve, visit, expect):
    game = new_game(system)
    game((CASTS / f"{system}.txt").read_text("utf-8"))
    site = serve(game.location, language="fr")
    # Between them, the systems try each page in both colours.
    one, other = ("light", "dark")[:: 1 if SYSTEMS.index(system) % 2 else -1]
    gm = visit(site.link("gm"), **LAPTOP, color_scheme=one)
    anne = visit(site.link("Anne"), **PHONE, color_scheme=other)

    form = opens(gm, "Demander un test")
    skill = form.get_by_label("Compétence")
    if suggested := form.locator("datalist option").all():
        skill.fill(suggested[0].get_attribute("value"))
    else:
        skill.select_option(index=1)
    form.get_by_label("Difficulté", exact=True).fill("12")
    send(form)
    expect(anne).to_have_title(re.compile("demande un test"))
    press(anne.locator("#asked"), "Test")
    if system == "event":
        send(anne.get_by_role("dialog"))
    expect(anne.locator("#last_roll")).to_contain_text(re.compile("réussite|échec"))
    expect(anne.locator("#asked")).to_be_hidden()

    order = "X,A" if system == "percentile" else "A,X"
    game(f"fight start --side a=A --side b=X --order {order}")
    game({"deck": "fight next card=A", "percentile": "fight next"}.get(system, "roll 1d6"))
    expect(anne).to_have_title(re.compile("À vous, A"))
    assert_usable(anne)
    send(opens(anne, "Attaque"))
    expect(latest(gm)).to_contain_text(re.compile("A.* attaque"))
    expect(gm.locator("#fight")).to_contain_text("X")
    assert_usable(gm)

    while not gm.get_by_role("button", name=re.compile("^(Résoudre|Terminé|Piocher)")).count():
        turn = latest(gm).get_attribute("id")
        press(gm, "Passer")
        expect(latest(gm)).not_to_have_id(turn)
    turn = latest(gm).get_attribute("id")
    press(gm, "(Résoudre|Terminé|Piocher)")
    expect(latest(gm)).not_to_have_id(turn)
    assert not re.search(r"--\w|\w=", gm.inner_text("main") + anne.inner_text("main"))


def test_the_gm_wounds_corrects_and_supposes_on_a_phone_with_long_names(site, cast, visit, expect):
    cast(f'character rename A "{LONG_NAME}"\nfight start --side a=Hild --side b=X --order Hild,X')
    gm, table = visit(site.link("gm"), **PHONE), visit(site.link("table"), **LAPTOP)
    form = opens(gm, "Attaque")
    form.get_by_label("attaque (d20)").fill("19")
    form.get_by_label("dégâts").fill("1")
    form.get_by_text("Plus d'options").click()
    assert_usable(gm)
    send(form)
    press(gm, "Résoudre")
    expect(table.locator("#log .die").first).to_have_text("19")
    assert_usable(table)

    card = opens(latest(gm).page, "Agir sur")
    card.get_by_text("Et si").click()
    card.get_by_label("d20").fill("2")
    with gm.expect_popup() as opened:
        press(card, "Voir")
    expect(opened.value.locator("body")).to_contain_text("Et si")
    opened.value.close()
    press(card, "Corriger$")
    card.get_by_label("Motif").fill("mal lu")
    card.get_by_label("dégâts").fill("3")
    send(card)
    expect(latest(table)).to_contain_text("mal lu")

    hp = cast("sheet Hild")["hp"]
    press(opens(gm, LONG_NAME), "Blesser")
    card.get_by_label("Points de vie").fill("1d4")
    card.get_by_label("(d4)").fill("4")
    send(card)
    assert cast("sheet Hild")["hp"] == hp - 4
    assert_usable(gm)


def test_by_keyboard_alone_enter_neither_spends_nor_answers(site, cast, visit, expect):
    cast(f"karma adjust A {-cast('sheet A')['karma']} x")
    anne = visit(site.link("Anne"), **LAPTOP)

    def reach(text):
        for _ in range(80):
            anne.keyboard.press("Tab")
            if anne.evaluate("document.activeElement.textContent").startswith(text):
                return anne.keyboard.press("Enter")
        pytest.fail(f"Tab never reaches {text}")

    reach("Boutique")
    (dialog := anne.get_by_role("dialog")).wait_for()
    reach("Caractéristique")
    reach("Force")
    dialog.get_by_label("Points").press("Enter")
    expect(dialog).not_to_contain_text("en dette")
    reach("Valider")
    expect(dialog).to_contain_text("en dette")
    anne.keyboard.press("Enter")
    assert_usable(anne)
    assert cast("sheet A")["karma"] == 0
    reach("Oui")
    expect(dialog).to_be_hidden()
    assert cast("sheet A")["karma"] < 0
    expect(opens(anne, "Karma")).to_contain_text("Force")


def test_a_phone_finds_the_review_above_its_log_and_goes_to_any_adventure(
    site, cast, visit, expect
):
    cast("adventure start Gué\nadventure end\nadventure start Col")
    anne = visit(site.link("Anne"), **PHONE)
    link = anne.get_by_role("link", name="Bilan")
    assert link.bounding_box()["y"] < anne.locator("#log").bounding_box()["y"]
    with anne.expect_popup() as opened:
        link.click()
    review = opened.value
    expect(review.locator("[aria-current]")).to_have_text("Col")
    for name in ("Gué", "Toute la campagne"):
        review.get_by_role("link", name=name).click()
        expect(review.locator("[aria-current]")).to_have_text(name)
        expect(review.locator(".masthead b")).to_contain_text(name)
