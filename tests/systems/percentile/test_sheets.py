import pytest

from edad.ledger.messages import Message


def test_a_sheet_can_be_typed_in_french_with_percent_signs(game):
    game("character add D dextérité=9 attaque=45% dégâts=2d4+1 bouclier=oui")
    stats = game("sheet D")["stats"]
    assert [stats[key] for key in ("dex", "attack", "damage", "shield")] == [9, 45, "2d4+1", 1]


def test_a_test_succeeds_at_the_chance_or_under_it(game):
    assert game("test A dodge --dice 30")["success"] is True
    assert game("test A dodge --dice 31")["success"] is False
    assert game("test A dodge --bonus 5 --dice 35")["success"] is True


def test_the_gm_may_give_the_chance_outright(game):
    answer = game("test A climbing --dc 60 --dice 60")
    assert (answer["success"], answer["warnings"]) == (True, [])


def test_the_better_margin_wins_a_contest(game):
    assert game("test A attack --vs X:parry --dice 40,26")["success"] is True
    assert game("test A attack --vs X:parry --dice 40,25")["success"] is False


def test_affinity_adds_to_the_chance_and_an_npc_keeps_it_secret(game):
    game("affinity shift X A 7 saved his dog")
    chance = 20 + game("affinity show X A")["affinity"]
    assert game(f"test A diplomacy --dc 20 --toward X --dice {chance}")["success"] is True
    assert "chance" not in game.text("log --last 1 --as table")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("character set A damage=lots", "dice.unreadable"),
        ("character set A damage=1/0", "dice.by-zero"),
        ("character set A shield=maybe", "input.not-yes-no"),
        ("character set A parry=-5", Message("input.too-small", least=0)),
        ("test A dodge --take 10", Message("dice.not-in-system", what="--take")),
    ],
)
def test_a_faulty_line_is_refused_with_its_cause(game, line, cause):
    game.refuses(line, cause)
