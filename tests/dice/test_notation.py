import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edad.ledger.dice.expression import evaluate
from edad.ledger.dice.notation import parse
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("1D20+12", "7", 19),
        ("d20 + 3 + -1", "7", 9),
        (" 2 d 6 − 1 ", "3,4", 6),
        ("2d6[feu]+3 [force]", "3,4", 10),
        ("1d20 + 0,14", "7", 7.14),
        ("2+1d4*3", "2", 8),
        ("(1d6-4)/2", "1", -2),
        ("-(1d4+1)", "2", -3),
        ("d%", "100", 100),
        ("4dF", "-1,0,1,1", 1),
        ("1R85", "85", 85),
        ("1r8-20+1", "8", 9),
        ("1R85 - 5", "50", 45),
        ("1R20-1d4", "10,3", 7),
        ("4d6kh3", "2,6,1,5", 13),
        ("2d20kl", "15,4", 4),
        ("4d6dh1", "2,6,1,5", 8),
        ("4d6dl1", "2,6,1,5", 13),
        ("2d6!", "6,2,6,1", 15),
        ("1d6!>=5", "5,6,1", 12),
        ("2d6kh1!", "6,3,2", 8),
        ("2d6kl1!", "6,3", 3),
        ("2d6!kh1", "6,3,2", 6),
        ("2d6!!", "6,3,6,2", 17),
        ("2d6!!kh1", "6,6,1,4", 10),
        ("2d6!!>=5kl1", "5,4,1", 4),
        ("3d6!!cs>=8", "6,6,5,1,2", 1),
        ("2d6kl1ro1", "1,3,5", 5),
        ("2d6ro1kl1", "1,3,5", 3),
        ("1d6ro1!", "1,6,1,4", 10),
        ("1d6!ro1", "1,6", 6),
        ("2d10cs>=8!", "10,3,9", 2),
        ("max(1d8, 1d6+1)", "3,4", 5),
        ("MAX (1,1d4-2)*2", "1", 2),
        ("max(1d4-2,1)", "1", 1),
        ("min(2d6;10;1d20)", "6,5,12", 10),
        ("min(1R8-20,15)+0,5", "17", 15.5),
        ("max(min(1d6,3),2.5)", "1", 2.5),
        ("1d6ro1", "1,1", 1),
        ("1d6rr<=2", "1,2,4", 4),
        ("3d10cs>=8", "8,7,10", 2),
        ("3d10cs>8", "8,7,10", 1),
    ],
)
def test_an_expression_gives_its_total_from_typed_faces(game, expression, faces, total):
    rolled = game(f'roll "{expression}" --dice {faces}')
    assert (rolled["total"], rolled["warnings"]) == (total, [])


@pytest.mark.parametrize(
    ("expression", "offer"),
    [
        ("4d6k3+1", "4d6kh3+1"),
        ("1d6r1", "1d6ro1, 1d6rr1"),
        ("1d6x2", "1d6*2, 1d6!=2"),
        ("3d10>8", "3d10cs>=8"),
        ("2d6ro<2", "2d6ro<=2, 2d6ro<=1"),
        ("1d6!!>5", "1d6!!>=5, 1d6!!>=6"),
        ("1d6!>5", "1d6!>=5, 1d6!>=6"),
    ],
)
def test_a_form_that_differs_between_tools_is_refused_with_plain_ones(game, expression, offer):
    game.refuses(f"roll {expression}", "dice.ambiguous", offers=offer)
    for plain in offer.split(", "):
        parse(plain)


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1d0", "dice.impossible"),
        ("0d6", "dice.impossible"),
        ("d1!", "dice.endless"),
        ("d1!!", "dice.endless"),
        ("1d6!!!", Message("dice.unreadable", rest="!")),
        ("max(2d6)", Message("dice.nothing-to-compare", name="max")),
        ("max(1d6,", "dice.unfinished"),
        ("max(1," * 21 + "1" + ")" * 21, Message("dice.too-deep", most=20)),
        ("1d6rr<=6", "dice.endless"),
        ("1d20+x", Message("dice.unreadable", rest="x")),
        ("1d20+", "dice.unfinished"),
        ("(1d6", "dice.unfinished"),
        ("1R20-8", Message("dice.reversed-range", high=8, low=20)),
        ("1d6/0", "dice.by-zero"),
        ("1001d6", Message("dice.too-many", most=1000)),
        ("600d6+600d6", Message("dice.too-many", most=1000)),
        ("1000d6!>=2", Message("dice.too-many", most=1000)),
        ("1d1000001", Message("dice.too-many-sides", most=1000000)),
        ("1+" * 250 + "1", Message("dice.too-long", most=500)),
        ("(" * 21 + "1" + ")" * 21, Message("dice.too-deep", most=20)),
        ("999999999*999999999", "dice.huge-total"),
    ],
)
def test_an_impossible_roll_is_refused_with_its_cause(game, expression, cause):
    game.refuses(f"roll {expression}", cause)


def test_every_face_of_a_compounded_die_is_dropped_with_it(game):
    assert "(6 dropped, 3, 2 dropped) = 3" in game.text("roll 2d6!!kl1 --dice 6,3,2")


def test_each_limit_itself_is_allowed(game):
    assert len(game("roll 1000d1000000")["rolls"][0]["faces"]) == 1000
    assert game("roll " + "(" * 20 + "1" + ")" * 20)["total"] == 1
    assert game("roll " + "1+" * 249 + "11")["total"] == 260


class Cycle:
    """Shows each face in turn, so that every explosion and reroll comes to an end."""

    drawn = 0

    def draw(self, low, high):
        self.drawn += 1
        if self.drawn > 1000:
            raise Refusal("dice.too-many", most=1000)
        return self.drawn, low + self.drawn % (high - low + 1)

    def drop(self, ordinal):
        pass


PIECES = [*"0129dDfFrR%!+-*/()[]<>=., x", "kh", "dl", "ro", "rr", "cs", "1d6", "20", "²", "٣", "\n"]
PIECES += ["max(", "min(", ";"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20))
def test_any_text_gives_a_number_or_a_refusal_in_both_languages(text):
    try:
        total = evaluate(parse(text), Cycle())
    except Refusal as refusal:
        assert refusal.render("en") != refusal.render("fr")
    else:
        assert not isinstance(total, float)
        assert abs(total) <= 10**15
