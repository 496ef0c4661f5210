"""Making a character: purchases, descriptive words, what breaks the rules, and the interview."""

import pytest
from tests.support import interviewed

from edad.cli.language import run
from edad.ledger.core.system import SYSTEMS


@pytest.fixture
def brann(game):
    game("character add Brann --player Hugo")
    return game


@pytest.mark.parametrize(
    "line",
    [
        "skill axe 5 skill perception 2 feat weapon-handling:axe feat power-attack attribute str",
        "skill axe 5, perception 2, feat weapon-handling:axe, power attack, attribute str 1",
        "compétence hache=5 perception=2 don weapon-handling:axe , power-attack, attribute force",
    ],
)
def test_several_purchases_make_one_entry(brann, line):
    assert brann(f"buy Brann {line}")["entry"] == "3"
    sheet = brann("sheet Brann")
    assert (sheet["karma"], sheet["ranks"]) == (38, {"axe": 5, "perception": 2})
    assert (sheet["feats"], sheet["stats"]["str"]) == (["weapon-handling:axe", "power-attack"], 11)
    assert brann("audit")["ok"]


@pytest.mark.parametrize(
    "feat",
    [
        *("skill focus", "Greater Skill Focus", "word of power strike"),
        *("petit don inné", "Grand don des langues", "grande compétence martiale", "vrai don"),
    ],
)
def test_a_feat_whose_name_holds_a_kind_is_one_purchase(new_game, feat):
    game = new_game("classic")
    assert game(f"character add A\nbuy A feat {feat}\nsheet A")["feats"] == [feat]


@pytest.mark.parametrize(
    ("system", "line", "feats", "ranks"),
    [
        ("classic", "don petit don inné, don alerte", ["petit don inné", "alerte"], {}),
        ("classic", "don vrai don, Alerte", ["vrai don", "Alerte"], {}),
        ("classic", "don Alerte don Chanceux", ["Alerte", "Chanceux"], {}),
        ("classic", "feat alert feat lucky", ["alert", "lucky"], {}),
        ("classic", "don alerte compétence nage 2", ["alerte"], {"nage": 2}),
        ("edad", "don joueur don berserk", ["gambler", "berserk"], {}),
        ("edad", "don joueur compétence hache", ["gambler"], {"axe": 1}),
    ],
)
def test_the_word_for_a_kind_ends_a_feat_or_is_part_of_it(new_game, system, line, feats, ranks):
    sheet = new_game(system)(f"character add A\nbuy A {line} --force essai\nsheet A")
    assert (sheet["feats"], sheet["ranks"]) == (feats, ranks)


def test_several_purchases_are_all_or_none(brann):
    brann.refuses("buy Brann skill perception 2, axe 3, axe 3", "edad.over-weapon-cap")
    brann.refuses("buy Brann skill axe 2, power Soin", "usage.power-alone")
    assert brann("sheet Brann")["karma"] == 60


def test_a_player_buys_several_and_is_warned_of_debt_once(brann):
    reply = run(brann.campaign, "buy Brann attribute str 13, dex 1", "player:Hugo")
    assert reply.data["warnings"] == ["Brann is in debt, at −10 karma."]


@pytest.mark.parametrize("system", SYSTEMS)
def test_descriptive_words_feed_affinity_whatever_they_are_called(new_game, system):
    game = new_game(system)
    game("character add A peuple=nain:2 factor.clan=Fer:1\ncharacter add B people=Nain")
    assert game("sheet A")["factors"] == {"peuple": "nain", "clan": "Fer"}
    assert game("affinity show A B")["affinity"] == 2 - 1
    game("character set B race=elfe facteur.clan=Fer\naffinity grudge A race elfe 2")
    assert game("sheet B")["factors"] == {"people": "elfe", "clan": "Fer"}
    assert game("affinity show A B")["affinity"] == -4 + 1


def test_an_npcs_description_is_the_gms(game):
    game("character add Espion --npc métier=assassin")
    assert "assassin" in game.text("sheet Espion")
    assert "assassin" not in game.text("log --as table")


@pytest.mark.parametrize(
    ("story", "kinds"),
    [
        ("buy Brann skill resistance 10, feat toughness, toughness", []),
        ("character set Brann axe=6", ["cap"]),
        ("character set Brann --feat cleave", ["prerequisite"]),
        ("character set Brann resistance=5 --feat toughness --feat toughness", ["prerequisite"]),
        ("character set Brann --feat gambler --feat gambler", ["repeat"]),
        ("equip Brann plate", ["overloaded"]),
        ("equip Brann axe\nequip Brann shield --force strong", ["hands"]),
        ("buy Brann attribute str 30", ["debt"]),
    ],
)
def test_the_sheet_says_what_breaks_the_rules(brann, story, kinds):
    breaches = brann(f"{story}\nsheet Brann")["breaches"]
    assert [breach["kind"] for breach in breaches] == kinds
    assert all(breach["text"] in brann.text("sheet Brann") for breach in breaches)


def test_a_hidden_debt_is_not_on_a_players_sheet(brann):
    brann("karma adjust Brann -70 a curse --secret")
    assert [len(brann(f"sheet Brann --as {who}")["breaches"]) for who in ("gm", "Hugo")] == [1, 0]


def test_an_interview_shows_prices_and_asks_again_after_a_slip(brann):
    seen = interviewed(
        brann,
        *("Brann", "Pia", "Léa", "elfe", "", "", "dex=14"),
        *("str 20", "n", "str 1", ""),
        *("bow 6", "bow 5, perception 2", ""),
        *("weapon-handling:bow", ""),
        *("shortbow", "", "y"),
    )
    brann("character add")
    sheet = brann("sheet Pia")
    assert (sheet["player"], sheet["karma"], sheet["factors"]) == ("Léa", 43, {"people": "elfe"})
    assert (sheet["stats"]["dex"], list(sheet["items"])) == (14, ["shortbow"])
    said = "\n".join(seen)
    for text in ("already a character", "5 karma a point", "in debt", "the cap is 5", "55 karma."):
        assert text in said


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_interview_that_is_dropped_records_nothing(new_game, system):
    game = new_game(system)
    interviewed(game, "Pia", *[""] * 9, "no")
    game.refuses("character add", "interview.dropped")


def test_only_a_terminal_is_asked(game):
    game.refuses("character add", "interview.no-terminal")
    interviewed(game)
    game.context.confined = True
    game.refuses("character add", "interview.no-terminal")
