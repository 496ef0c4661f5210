"""The pages in a real browser."""

import re

import pytest

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture
def visit(browser):
    """Opens a link, on a device of its own. A script's error or a blocked load fails the test."""
    contexts, faults = [], []

    def open_page(link, **device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_gm_and_two_players_fight_with_a_reroll_a_secret_and_a_lost_connection(
    cast, serve, visit, expect
):
    site = serve(cast.location)
    gm = visit(site.link("gm"))
    anne, boris = (visit(site.link(who), **PHONE) for who in ("Anne", "Boris"))
    karma = cast("sheet A")["karma"]

    gm.get_by_text("Start a fight").click()
    for name in "CYZ":
        gm.get_by_role("radiogroup", name=name).get_by_label("out").check()
    gm.get_by_label("Order").fill("A,X,B")
    press(gm, "Start the fight")
    expect(boris.locator(".acting")).to_contain_text("A")
    expect(boris.locator("#moves")).to_have_count(0)

    # What Boris is typing outlasts the updates.
    boris.get_by_label("What for").fill("half a thou")
    anne.get_by_role("button", name="attack X", exact=True).dblclick()
    expect(gm.locator(".stack")).to_contain_text("A: attack on X")
    press(gm, "Next")
    press(anne, "Reroll for A (1 karma)")
    expect(boris.locator("#log li").first).to_contain_text("A spends karma")
    expect(gm.locator("#party")).to_contain_text(f"Karma {karma - 1}")
    expect(boris.get_by_label("What for")).to_have_value("half a thou")
    expect(boris.get_by_label("What for")).to_be_focused()

    gm.locator("#note").get_by_label("Note", exact=True).fill("X is the king")
    gm.locator("#note").get_by_label("Secret").check()
    press(gm, "Note it")
    expect(gm.locator("#log .hidden").first).to_contain_text("X is the king")
    cast("note you know that face --to Anne")
    expect(anne.locator("#log")).to_contain_text("you know that face")

    boris.context.set_offline(True)
    expect(boris.locator("#offline")).to_be_visible()
    cast("heal X 99")
    gm.locator("#console input").fill("note the torch goes out")
    gm.locator("#console input").press("Enter")
    expect(anne.locator("#log")).to_contain_text("the torch goes out")
    expect(boris.locator("#log")).not_to_contain_text("the torch goes out")
    press(boris, "d20")
    expect(boris.locator("#reply")).to_contain_text("No answer yet")
    boris.context.set_offline(False)
    expect(boris.locator("#log")).to_contain_text("the torch goes out")
    expect(gm.locator("#log")).to_contain_text("B rolls: 1d20")

    site.stop()
    expect(anne.locator("#offline")).to_be_visible()
    while (turn := cast("fight show")["may_act"]) != ["B"]:
        cast(f"fight pass {turn[0]}\nfight next")
    serve(cast.location, port=site.port)
    press(boris, "attack X")
    expect(anne.locator(".stack")).to_contain_text("B: attack on X")
    press(gm, "Next")
    expect(boris.locator("#log li").first).to_contain_text("B attacks X")
    press(gm, "End the fight")
    expect(anne.locator("#fight")).to_be_hidden()

    with anne.expect_popup() as opened:
        anne.get_by_role("link", name="Replay").click()
    opened.value.wait_for_load_state()
    opened.value.keyboard.press("ArrowRight")
    expect(opened.value).to_have_url(re.compile("#"))

    log = cast.text("log")
    assert (log.count("A: attack on X"), log.count("B rolls: 1d20")) == (1, 1)
    assert "is the king" not in anne.content() + boris.content()
    assert "that face" not in boris.content()
    assert anne.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_an_answer_lost_on_its_way_back_is_asked_for_again_and_recorded_once(
    site, cast, visit, expect
):
    anne = visit(site.link("Anne"), **PHONE)

    def lose_the_answer(route):
        site.client.post(route.request.url, content=route.request.post_data)
        route.abort()

    anne.route("**/do", lose_the_answer, times=1)
    press(anne, "d100")
    expect(anne.locator("#reply")).to_contain_text("A rolls: 1d100")
    assert cast.text("log").count("A rolls") == 1


def test_a_gm_with_no_terminal_makes_a_campaign_and_runs_a_session_in_french(serve, visit, expect):
    site = serve(None, language="fr")
    gm = visit(site.link("gm"))
    gm.get_by_label("Nom de la campagne").fill("Brume d'été")
    press(gm, "Créer la campagne")
    form = gm.locator("#character")
    for label, value in {"Nom": "Éloïse la Rouge", "Joueur": "Zoé", "Constitution": "14"}.items():
        form.get_by_label(label, exact=True).fill(value)
    form.get_by_label("Équipement").fill("hache, cuir")
    press(gm, "Ajouter un personnage joueur")
    expect(gm.locator("#party")).to_contain_text("14/14")
    expect(form.get_by_label("Nom", exact=True)).to_have_value("")
    press(gm, "Ouvrir la séance")
    expect(gm.locator("#heading")).to_contain_text("Séance 1")

    zoe = visit(site.link("Zoé"), **PHONE)
    zoe.get_by_text("Acheter avec du karma").click()
    zoe.get_by_label("Quoi", exact=True).fill("hache")
    press(zoe, "Acheter")
    zoe.locator(".scores button", has_text="hache").first.click()
    expect(gm.locator("#log li").first).to_contain_text("hache")
    expect(gm.locator("#log li").first.locator(".reroll")).to_be_visible()
    press(gm, "Annuler")
    expect(zoe.locator("#log .undone")).to_have_count(1)

    gm.get_by_text("Exporter").click()
    with gm.expect_download() as download:
        gm.locator("[name=format][value=md]").click()
    assert "Éloïse la Rouge" in download.value.path().read_text("utf-8")

    gm.goto(site.link("gm") + "links")
    gm.locator("form", has_text="Zoé").get_by_role("button").click()
    expect(zoe.locator("#revoked")).to_be_visible()


# A form, what is typed in its fields of text, the button, and what the log then says.
FORMS = [
    ("adventure-start", ["Quest"], "Start the adventure", "Quest"),
    ("roll", ["2d6", "luck", "3,4"], "Roll", "= 7"),
    ("test", ["sword", "12", "1", "", "9"], "Test", "difficulty 12"),
    ("wounds", ["3"], "Wound", "HP −3"),
    ("condition", ["wet"], "Record", "wet"),
    ("equip", ["axe", "stowed"], "Equip", "axe"),
    ("give", ["gold coins", "5"], "Give", "gold coins"),
    ("karma-bonus", ["--brave"], "+1 karma", "--brave"),
    ("karma", ["-2", "omen"], "Adjust in secret", "−2"),
    ("buy", ["stealth", "2"], "Buy", "stealth"),
    ("cult", ["Dawn"], "Add the cult", "Dawn"),
    ("providence", [], "Joins the cult", "A"),
    ("providence", ["1d4"], "Offering", "offering"),
    ("providence", ["1", "a rope"], "The god steps in", "a rope"),
    ("character", ["Orc", "", "2"], "Add an NPC", "Orc2"),
    ("adventure-end", [], "End it, and award karma", "Quest"),
]


def test_each_of_the_gms_forms_records_its_command(site, visit, expect):
    gm = visit(site.link("gm"))
    gm.evaluate("document.querySelectorAll('#tools > details').forEach((d) => (d.open = true))")
    entries = gm.locator("#log li")
    for count, (id, typed, button, told) in enumerate(FORMS, entries.count() + 1):
        form = gm.locator(f"form#{id}")
        for index, value in enumerate(typed):
            form.locator("input:not([type])").nth(index).fill(value)
        press(form, button)
        expect(entries).to_have_count(count)
        expect(entries.first).to_contain_text(told)
        if id == "providence":
            expect(form.get_by_label("Amount")).to_have_value("")


def test_a_rule_that_refuses_a_form_is_overruled_with_a_reason(site, visit, expect):
    gm = visit(site.link("gm"))
    gm.get_by_text("Karma and providence").click()
    gm.locator("#buy").get_by_label("Kind").select_option("feat")
    gm.locator("#buy").get_by_label("Which").fill("critical-weapon:axe")
    press(gm, "Buy")
    gm.once("dialog", lambda dialog: dialog.accept("a gift of the smith"))
    press(gm, "Overrule")
    expect(gm.locator("#log li").first).to_contain_text("a gift of the smith")
