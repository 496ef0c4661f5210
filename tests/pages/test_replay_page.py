import pytest

from fords import CAST, START, blow, ford, opened, overflows, written


@pytest.fixture
def eventful(game):
    """A reroll, an undone entry and a ruling. Gives the page, and the entries by what they are."""
    game(CAST + START)
    _, miss = blow(game, "Héros", "Orque", "9,2")
    entries = {"miss": miss, "reroll": game("karma reroll Héros --dice 15")["entry"]}
    entries["undone"] = game("damage Héros 3")["entry"]
    game("undo")
    entries["ruling"] = game('fight act Orque attack Héros --dice 17,5 --force "I say so"')["entry"]
    entries["last"] = game("fight next")["entry"]
    return written(game, "replay"), entries


def shown(tab):
    return tab.inner_text("#stage .entry")


def order(tab):
    return tab.locator("#stage .name").all_inner_texts()


def test_keys_buttons_and_the_slider_move_through_the_fight(browser, eventful):
    file, entries = eventful
    with opened(browser, file) as tab:
        first = shown(tab)
        assert order(tab) == ["Héros", "Orque"]
        tab.keyboard.press("ArrowRight")
        assert "Héros: attack on Orque" in tab.inner_text("#stage .stack")
        tab.click("#forward")
        assert (shown(tab), order(tab)) == (entries["miss"], ["Orque", "Héros"])
        assert tab.inner_text("#stage .lost .die") == "9"
        tab.keyboard.press("End")
        assert shown(tab) == entries["last"]
        assert "7/12" in tab.inner_text("#stage .seats")
        tab.locator("#scrub").fill("0")
        assert shown(tab) == first


def test_it_plays_to_the_end_and_stops(browser, eventful):
    file, entries = eventful
    with opened(browser, file) as tab:
        tab.clock.install()
        tab.keyboard.press("Space")
        assert tab.inner_text("#play").strip() == "Pause"
        tab.clock.run_for(60_000)
        assert (shown(tab), tab.inner_text("#play").strip()) == (entries["last"], "Play")
        assert tab.evaluate("location.hash") == f"#entry-{entries['last']}"


def test_a_link_opens_its_step_with_rerolls_undos_and_rulings_marked(browser, eventful):
    file, entries = eventful
    with opened(browser, file, f"#entry-{entries['miss']}") as tab:
        tab.click(f"#stage >> text=rerolled in {entries['reroll']}")
        assert shown(tab) == entries["reroll"]
        assert tab.is_visible("#stage .tag.reroll")
        tab.check("#slips")
        for kind, mark in (("undone", ".struck"), ("ruling", ".tag.ruling")):
            tab.click(f".account .entry >> text='{entries[kind]}'")
            assert tab.is_visible(f"#stage {mark}")


def test_with_no_script_and_on_paper_every_step_is_there_to_read(browser, eventful):
    file, _ = eventful
    for scripts in (False, True):
        with opened(browser, file, java_script_enabled=scripts) as tab:
            if scripts:
                tab.emulate_media(media="print")
            assert not tab.is_visible("#play")
            assert not tab.is_visible("#stage")
            text = tab.inner_text(".account")
            assert all(part in text for part in ("9 becomes 15", "I say so", "7/12"))
            assert tab.locator(".board:visible").count() == tab.locator(".account .scene").count()


def test_it_fits_a_phone_in_french_and_turns_dark(browser, game):
    _, miss, *_ = ford(game)
    file = written(game, f"replay --what-if {miss}:Héros=11 --lang fr")
    papers = set()
    for scheme in ("light", "dark"):
        with opened(browser, file, width=320, color_scheme=scheme) as tab:
            assert not overflows(tab)
            assert tab.inner_text("#play").strip() == "Lecture"
            papers.add(tab.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(papers) == 2


def test_a_what_if_opens_where_the_fights_part_and_sets_them_side_by_side(browser, game):
    _, miss, answer, _ = ford(game, dice="9")
    file = written(game, f"replay --what-if {miss}:Héros=20 --what-if {miss}:Héros.damage=+9")
    with opened(browser, file) as tab:
        assert shown(tab) == miss
        real, other = (panel.bounding_box() for panel in tab.locator("#stage .panel").all())
        assert real["y"] == other["y"]
        assert real["x"] + real["width"] <= other["x"]
        assert tab.inner_text("#stage .supposed .die") == "20"
        assert "never rolled" in tab.inner_text("#stage .term.invented")
        assert tab.locator(".faces .wins").all_inner_texts() == [*map(str, range(11, 21))]
        tab.click("text=could no longer have been played >> nth=0")
        assert shown(tab) == answer


def test_a_page_replaces_a_file_only_when_asked_and_warns_the_gm(game):
    ford(game)
    assert "--as table" in game("replay --html gué.html")["warnings"][0]
    game.refuses("replay --html gué.html", "file.exists")
    assert game("replay --html gué.html --overwrite --as table")["warnings"] == []
    game.refuses(f'replay --html "{game.location}" --overwrite', "file.is-campaign")


def test_the_timeline_cuts_a_long_name_short_and_keeps_its_number(browser, game):
    game(CAST + "\ncharacter add Contrebandier-des-marais --npc --count 2")
    game("fight start --side us=Héros --side them=Contrebandier-des-marais")
    with opened(browser, written(game, "replay")) as tab:
        label = tab.locator(".lane > span").last
        stem = label.locator(".stem")
        assert (stem.inner_text(), label.text_content()[-2:]) == ("Contrebandier-des-marais", "s2")
        assert stem.evaluate("stem => stem.scrollWidth > stem.clientWidth")
        assert stem.bounding_box()["width"] < label.bounding_box()["width"]


def test_an_undone_slip_is_skipped_until_it_is_asked_for(browser, eventful):
    file, entries = eventful
    with opened(browser, file, f"#entry-{entries['reroll']}") as tab:
        assert not tab.is_visible(".account .struck")
        tab.click("#forward")
        assert (shown(tab), tab.inner_text(".count")) == (entries["ruling"], "5 / 6")
        tab.click("#back")
        assert shown(tab) == entries["reroll"]
        tab.check("#slips")
        tab.click("#forward")
        assert (shown(tab), tab.inner_text(".count")) == (entries["undone"], "5 / 8")
    with opened(browser, file, f"#entry-{entries['undone']}") as tab:
        assert shown(tab) == entries["undone"]


def test_an_entry_undone_after_more_play_stays_in_sight(game):
    game(CAST + START)
    slip = game("damage Héros 3")["entry"]
    game(f"damage Héros 1\nundo {slip}")
    assert 'id="slips"' not in written(game, "replay").read_text("utf-8")


@pytest.mark.parametrize("width", [320, 390])
def test_a_phone_lands_on_the_top_of_a_step_with_the_blow_first(browser, game, width):
    game(f"{CAST}character add Rat --npc --count 12 reactivity=0")
    game("fight start --side a=Héros --side b=Orque,Rat --order Héros,Orque,Rat")
    _, miss = blow(game, "Héros", "Orque", "9,2")
    game("karma reroll Héros --dice 15")
    with opened(browser, written(game, "replay --lang fr"), f"#entry-{miss}", width) as tab:

        def top(part):
            return tab.locator(f"#stage {part}").first.bounding_box()["y"]

        assert 0 <= top(".fate") < top(".roll") < top(".board") < 400
        tab.evaluate("scrollBy(0, 300)")
        tab.click("#forward")
        assert 0 <= top(".entry") < 100
        boxes = [part.bounding_box() for part in tab.locator(".controls > :visible").all()]
        assert all(0 <= box["x"] <= width - box["width"] for box in boxes)


def test_the_stage_draws_an_exploding_die_once_and_names_its_turn_and_a_penalty(browser, game):
    game(f"{CAST}option edad.exploding on\n{START}")
    game("fight act Héros attack Orque bonus=-2 --dice 1\nfight next --dice 7")
    _, last = blow(game, "Orque", "Héros", "2")
    frames = game("replay")["frames"]
    assert frames[-1]["round"] == frames[-2]["round"] + 1
    with opened(browser, written(game, "replay"), f"#entry-{frames[2]['entry']}") as tab:
        drawn = tab.locator("#stage .term > b").all_inner_texts()
        assert drawn == ["1", "−", "7", "−2", "= −8"]
        assert "penalty" in tab.inner_text("#stage .sum")
        tab.click("#last")
        assert shown(tab) == last
        assert f" {frames[-2]['round']} ·" in tab.inner_text("#stage .board .label")
