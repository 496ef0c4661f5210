from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import scratch_game


@pytest.fixture
def quest(game):
    game("""
        character add Brann --player Hugo
        character add Maëlle --player Inès
        character add Loup --npc --count 2 worth=20
        adventure start Quête
    """)
    return game


def test_each_foe_counts_once_with_its_spends_and_what_the_gm_adds(quest):
    quest("""
        fight start --side nous=party --side eux=Loup
        fight end
        fight start --side nous=Brann --side eux=Loup1
        fight end
        karma favour Loup1 3 une branche cède
        karma against 7 le piège
        adventure end
    """)
    review = quest("karma review")
    assert (review["against"], review["share"], review["rounding"]) == (50, 3, 1)
    assert [foe["name"] for foe in review["foes"]] == ["Loup1", "Loup2"]
    assert "50 × 1/10 ÷ 2 = 2.5, so 3 each" in quest.text("karma review")


def test_an_ally_is_no_foe_even_after_the_party_has_left_its_side(quest):
    quest("""
        fight start --side nous=Brann,Loup1 --side eux=Loup2
        fight leave Brann
        fight end
        karma favour Loup1 9 un allié
        adventure end
    """)
    assert quest("karma review")["against"] == 20


def test_an_unstated_worth_is_the_price_of_the_sheet(quest):
    quest("character add Ogre --npc str=13 int=6 axe=4 --feat gambler")
    quest("fight start --side nous=party --side eux=Ogre\nfight end")
    assert quest("karma review")["against"] == 3 * 5 + 4 + 5


def test_a_worthless_foe_is_warned_of_and_can_be_valued_until_the_end(quest):
    quest("character add Rat --npc")
    assert "Rat" in quest("fight start --side nous=party --side eux=Rat")["warnings"][0]
    quest("fight end\ncharacter set Rat worth=40\nadventure end\ncharacter set Rat worth=0")
    assert quest("karma review")["share"] == 2


def test_the_dead_have_no_share_unless_the_party_names_them(quest):
    quest("karma against 100 le dragon\ncharacter retire Brann --dead")
    assert quest("adventure end --dry-run")["share"] == 10
    quest("adventure end --party Brann,Maëlle --fraction 1/4")
    assert quest("sheet Brann")["karma"] == 60 + 13


def test_a_preview_shows_who_was_present_and_writes_nothing(quest):
    quest("""
        session start --absent Brann
        session end
        session start --absent Brann
        session join Brann
        session end
        session start
    """)
    before = quest("status")["events"]
    assert "present 2 of 3" in quest.text("adventure end --dry-run")
    assert quest("status")["events"] == before


def test_a_review_covers_one_adventure_one_session_or_everything(quest):
    quest("""
        session start
        karma bonus Brann bravo
        session end
        karma against 40 un piège
        adventure end
        adventure start Suite
        session start
        buy Brann skill axe 2
        character add Lou
    """)

    def figures(scope, name="Brann"):
        account = quest(f"karma review {scope}")["characters"][name]
        return [account[key] for key in ("opening", "earned", "spent", "closing", "sessions")]

    assert figures("Quête") == [60, 3, 0, 63, 1]
    assert figures("") == [63, 0, 2, 61, 1]
    assert figures("", "Lou") == [60, 0, 0, 60, 1]
    assert figures("--session 1") == [60, 1, 0, 61, 1]
    assert figures("--all") == [60, 3, 2, 61, 2]


def test_an_opening_balance_follows_a_later_undo(game):
    slip = game("character add Brann\nkarma adjust Brann 9 erreur")["entry"]
    ended = game("adventure start Quête\nadventure end")["entry"]
    game(f"undo {slip}")
    assert game("karma review")["characters"]["Brann"]["opening"] == 60
    assert game(f"karma review --at {ended}")["characters"]["Brann"]["opening"] == 69


def test_players_learn_their_share_and_not_what_it_came_from(quest):
    quest("karma against 40 la TRAPPE\nadventure end")
    review = quest("karma review --as Hugo")
    assert (review["against"], review["share"]) == (None, 2)
    assert "TRAPPE" not in quest.text("karma review --as Hugo")


@given(st.integers(1, 999), st.integers(1, 5), st.integers(1, 12))
def test_a_share_is_the_nearest_whole_number_and_a_half_rounds_up(against, heads, divisor):
    with scratch_game() as game:
        game(f"character add P --count {heads}\nadventure start A\nkarma against {against} piège")
        game(f"adventure end --fraction 1/{divisor}")
        error = game("karma review")["share"] - Fraction(against, divisor * heads)
        assert -Fraction(1, 2) < error <= Fraction(1, 2)
