import pytest

from random_play import cast


@pytest.fixture
def game(new_game):
    """Agility: A 14, B 9, C 12, X 12, Y 12, Z 7."""
    return cast(new_game, "groups")


def order(answer):
    return "".join(answer["order"])


@pytest.mark.parametrize(
    ("sides", "expected"),
    [
        ("--side us=B,A --side them=Y,X", "YXAB"),
        # 11.67 beats 11.5, which would tie if either were rounded.
        ("--side two=A,B --side three=Z,Q,C", "QCZAB"),
        ("--side one=Y --side other=C", "YC"),
        ("--side slow=Z --side us=B,C --side them=X", "XCBZ"),
        ("--side us=A --side them=Z --surprised us", "ZA"),
        ("--side us=A --side them=Z --side wolves=X --surprised us,wolves", "ZAX"),
        ("--side us=A --side them=Z --side wolves=X ambush=them", "ZAX"),
        ("--side us=A --side them=Z --side wolves=X --surprised us embuscade=th", "ZAX"),
        ("--side us=A,B --side them=X,Y --order B,A,Y,X", "BAYX"),
    ],
)
def test_ambush_then_mean_agility_orders_the_groups_and_agility_their_members(
    game, sides, expected
):
    game("character add Q --npc agility=16")
    started = game(f"fight start {sides}")
    assert (order(started), started["may_act"], started["rolls"]) == (expected, [expected[0]], [])


def test_an_ambush_sets_the_order_of_every_round(game):
    game("fight start --side us=A --side them=Z --surprised us\nfight next")
    assert game("fight next")["may_act"] == ["Z"]


def test_an_ambush_that_could_be_of_several_groups_is_warned_of(game):
    started = game("fight start --side us=A --side them=Z --side wolves=X --surprised us")
    assert order(started) == "XZA"
    assert "ambush=SIDE" in started["warnings"][0]


@pytest.mark.parametrize(
    ("words", "key"),
    [
        ("ambush=us --surprised us", "groups.surprised-ambusher"),
        ("ambush=us --order A,Z", "groups.ambush-and-order"),
        ("ambush=wolves", "input.unknown"),
    ],
)
def test_an_ambush_that_makes_no_sense_is_refused(game, words, key):
    game.refuses(f"fight start --side us=A --side them=Z {words}", key)


@pytest.mark.parametrize(
    ("start", "then", "expected"),
    [
        ("", "fight show", "YXBA"),
        ("", "fight order us,them", "BAYX"),
        ("", "fight order A,B,them", "ABYX"),
        ("", "fight wait X --after Y", "YXBA"),
        ("--order X,Y,A,B", "fight show", "XYAB"),
    ],
)
def test_a_change_of_agility_counts_from_the_next_round_unless_the_order_was_chosen(
    game, start, then, expected
):
    game(f"fight start --side us=A,B --side them=X,Y {start}")
    before = order(game(then))
    game("character set B agility=30\ncharacter set Y agility=13")
    assert order(game("fight next\n" * 3)) == before
    begun = game("fight next")
    assert (order(begun), begun["may_act"]) == (expected, [expected[0]])


def test_a_group_that_joins_follows_agility_too(game):
    game("fight start --side us=B --side them=Z --order B,Z\nfight join C,A --side riders")
    assert order(game("character set C agility=20" + "\nfight next" * 4)) == "BZCA"


def test_a_newcomer_joins_their_group_by_agility_and_moves_no_group(game):
    game("fight start --side us=A,B --side them=X")
    assert order(game("fight join Z --side them")) == "XZAB"
    assert order(game("fight join C --side us")) == "XZACB"
    assert order(game("fight join Y --side them")) == "XYZACB"


def test_a_new_group_plays_last(game):
    game("fight start --side us=B --side them=Z")
    assert order(game("fight join C,A --side riders")) == "BZAC"


def test_one_who_comes_back_finds_their_place_unless_they_change_sides(game):
    game("fight start --side us=A,B --side them=X,Z --order B,A,X,Z\nfight leave A")
    assert order(game("fight join A --side us")) == "BAXZ"
    game("fight leave X")
    assert order(game("fight join X --side us")) == "XBAZ"


def test_the_gm_reorders_groups_by_name_or_members_within_one(game):
    game("fight start --side us=A,B --side them=X,Y")
    swapped = game("fight order us,them")
    assert (order(swapped), swapped["may_act"], swapped["warnings"]) == ("ABXY", ["A"], [])
    assert "Order: B, A, X, Y." in game("fight order B,A,them")["text"]


def test_those_who_have_played_do_not_play_again_in_a_new_order(game):
    game("fight start --side us=A,B --side them=X,Y\nfight next\nfight next")
    game("fight order B,A,them")
    frames = [game("fight show"), game("fight next"), game("fight next")]
    assert [(f["round"], *f["may_act"]) for f in frames] == [(1, "B"), (1, "A"), (2, "B")]


def test_the_fallen_stay_with_their_group_in_a_new_order(game):
    game("fight start --side us=A,B --side them=X,Y\ndamage B 99")
    assert order(game("fight order A,X,Y")) == "ABXY"


def test_the_gm_may_split_a_group_and_is_told_so(game):
    game("fight start --side us=A,B --side them=X,Y")
    split = game("fight order X,A,B,Y")
    assert order(split) == "XABY"
    assert split["warnings"][0].endswith("them.")


def test_one_waits_only_within_their_group(game):
    game("fight start --side us=A,B --side them=X,Y")
    game.refuses("fight wait X --after A", "groups.wait-in-group")
    assert game("fight wait X --after Y")["may_act"] == ["Y"]
