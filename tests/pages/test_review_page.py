import pytest

from fords import opened, overflows, written
from support import edad

STORY = """
character add Anne --player Alice
character add Bran --player Bob
character add Gobelin --npc
cult add Aube
cult join Anne Aube
adventure start Cloche
session start Un --date 2026-01-10
test Anne perception --dc 12 --dice 3
karma reroll Anne --dice 18
test Bran perception --dc 12 --dice 3
karma reroll Bran --dice 4
karma bonus Anne holds the bridge
providence adjust Anne Aube 2 a prayer
providence offer Anne Aube 1d6 --dice 5
affinity shift Anne Bran -4 a lie
affinity shift Gobelin Anne 3 a bribe
karma adjust Bran -9 a curse --secret
karma against 40 a trap
session end
adventure end
"""


@pytest.fixture
def story(game):
    game(STORY)
    return game


def results(game):
    return [(r["before"], r["after"], r["result"]) for r in game("karma review --all")["rerolls"]]


def test_the_review_tells_what_each_reroll_bought_as_it_now_stands(game):
    game("character add Anne --player Alice\ntest Anne perception --dc 12 --dice 3")
    game("karma reroll Anne --dice 5")
    second = game("karma reroll Anne --dice 6")["entry"]
    assert results(game) == [([3], [5], "failed"), ([5], [6], "failed")]
    game(f"correct {second} --dice 16 --reason misread")
    assert results(game) == [([3], [5], "failed"), ([5], [16], "turned")]
    game("undo\nundo")
    assert results(game) == [([3], [5], "failed")]


def test_an_affinity_that_a_factor_moved_is_listed_beside_the_shifts(story):
    story("adventure start Suite\naffinity factor Bran race nain 2")
    [moved] = story("karma review")["affinities"]
    assert (moved["who"], moved["toward"], moved["amount"]) == ("Bran", "Anne", -2)


def test_the_page_has_each_part_and_needs_no_script(browser, story):
    with opened(browser, written(story, "karma review"), width=320) as tab:
        closing = [str(c["closing"]) for c in story("karma review")["characters"].values()]
        assert tab.locator(".party .big").all_inner_texts() == closing
        assert tab.locator(".plot path").count() == 2
        assert "rerolled 2 failures, and turned 1" in tab.inner_text("#rerolls")
        assert "1 bonus, for 1 of the 2" in tab.inner_text("#bonuses")
        assert "5 hidden" in tab.inner_text("#providence")
        assert "a lie" in tab.inner_text("#affinities")
        assert "a trap" in tab.inner_text("#award")
        tab.locator("summary").last.press("Enter")
        assert "a curse" in tab.inner_text(".ledger")
        assert tab.locator("script").count() == 0
        assert not overflows(tab)


def test_a_players_file_holds_no_secret(story):
    secrets = ("a curse", "a trap", "a bribe", "Gobelin", "5 hidden")
    for viewer, holds in (("gm", True), ("Bob", False), ("table", False)):
        source = written(story, f"karma review --as {viewer}").read_text("utf-8")
        assert [secret in source for secret in secrets] == [holds] * len(secrets)


def test_the_page_says_who_was_left_out_and_what_came_later(browser, story):
    story("adventure start Suite\nkarma bonus Anne brave\ncharacter add Cid\nkarma against 100 x")
    award = story('adventure end --party Anne,Bran --reason "was away"')["entry"]
    story(f"karma adjust Anne -7 a miscount --about {award}")
    with opened(browser, written(story, "karma review"), width=320) as tab:
        assert f"karma adjust Cid 5 missed share --about {award}" in tab.inner_text("#findings")
        assert "a miscount" in tab.inner_text("#later")
        assert all(said in tab.inner_text("#award") for said in ("Cid (left out)", "was away"))
        from_the_edge = [p.get_attribute("d").startswith("M0 ") for p in tab.locator("path").all()]
        assert from_the_edge == [True, True, False]
        assert not overflows(tab)


def test_the_standings_page_ranks_characters_then_players(browser, story):
    with opened(browser, written(story, "karma standings"), width=320) as tab:
        assert tab.locator(".tinted").all_inner_texts() == ["Anne", "Bran", "Alice", "Bob"]
        assert tab.locator(".earned").all_inner_texts() == ["3", "2", "3", "2"]
        assert not overflows(tab)


def test_an_empty_campaign_has_a_page(game):
    assert "No player character yet" in written(game, "karma standings").read_text("utf-8")
    assert "No player character yet" in written(game, "karma review").read_text("utf-8")


def test_the_demo_writes_three_pages_and_spares_a_file_in_the_way(tmp_path):
    (tmp_path / "demo-log.html").write_text("mine")
    said = edad("demo", "--lang", "fr", cwd=tmp_path).stdout
    assert (tmp_path / "demo-log.html").read_text() == "mine"
    for page in ("demo-2-replay.html", "demo-2-review.html", "demo-2-log.html"):
        assert page in said
        assert '<html lang="fr">' in (tmp_path / page).read_text("utf-8")
