import pytest
from hypothesis import given
from hypothesis import strategies as st

from edad.ledger.messages import Message
from support import scratch_game


@pytest.fixture
def party(game):
    game("""
        character add Brann --player Hugo
        character add Maëlle --player Inès --feat gambler
        character add Corbin --npc
    """)
    return game


def karma(game, name, viewer="gm"):
    return game(f"sheet {name} --as {viewer}")["karma"]


def test_a_pc_starts_with_the_option_and_an_npc_with_nothing(party):
    party("option karma.start 30\ncharacter add Lou\ncharacter add Vétéran karma=-4")
    assert [karma(party, n) for n in ("Brann", "Lou", "Vétéran", "Corbin")] == [60, 30, -4, 0]


def test_a_purchase_answers_with_its_price_and_the_balance(party):
    assert party.text("buy Brann skill Hache 3") == (
        "[4] Brann buys 3 ranks of axe. Brann: karma −3, now 57."
    )
    party("buy Brann attribute for\nbuy Brann don joueur")
    moved = party("karma statement Brann")["movements"]
    assert [(m["kind"], m["amount"]) for m in moved] == [
        ("start", 60),
        ("skill", -3),
        ("attribute", -5),
        ("feat", -5),
    ]


def test_a_spend_may_go_into_debt_with_a_warning(party):
    assert party("karma favour Brann 60 une corde")["warnings"] == []
    assert party("karma favour Brann 1 une autre")["warnings"] == ["Brann is in debt, at −1 karma."]


def test_a_disaster_needs_a_deep_debt_unless_the_gm_rules_otherwise(party):
    party("karma adjust Brann -64 dette")
    party.refuses("karma disaster Brann 2 la foudre", "karma.no-disaster", at=-5)
    party("option karma.disaster-at -4\nkarma disaster Brann 2 la foudre")
    party('karma disaster Brann 1 encore --force "le sort s\'acharne"')
    assert karma(party, "Brann") == -1
    assert "le sort s'acharne" in party.text("log --kind ruling")


def test_a_forced_reroll_needs_a_true_debt_and_a_success(party):
    party("karma adjust Brann -62 dette\nkarma gamble Brann 1d6 --dice 2")
    party("test Brann stealth --dc 10 --dice 15")
    party.refuses("karma force-reroll Brann", "karma.not-in-debt", balance=0)
    party("karma adjust Brann -1 dette")
    assert party("karma force-reroll Brann --dice 3")["success"] is False
    party("karma adjust Brann -1 dette")
    party.refuses("karma force-reroll Brann", "karma.roll-not-successful")


def test_a_gamble_is_hidden_from_all_but_a_gambler(party):
    party("karma gamble Brann 1d6 --dice 4\nkarma gamble Maëlle 1d6 --dice 5")
    assert [karma(party, "Brann", viewer) for viewer in ("gm", "Hugo")] == [64, 60]
    assert [karma(party, "Maëlle", viewer) for viewer in ("gm", "Inès", "Hugo")] == [65, 65, 60]


@pytest.mark.parametrize(
    ("wager", "balances"),
    [
        ("Brann=4 Maëlle=2 --winner Maëlle", [56, 64, 0]),
        ("Brann=1 Maëlle=2 Corbin=3 --winner Brann", [65, 58, -3]),
        ("Brann=4 --winner Brann", [64, 60, 0]),
        ("Brann=4 house=9 --winner Brann", [69, 60, 0]),
        ("Brann=4 Maëlle=1 --winner maison", [56, 59, 0]),
    ],
)
def test_the_winner_of_a_wager_takes_the_other_stakes(party, wager, balances):
    party(f"karma wager {wager}")
    assert [karma(party, name) for name in ("Brann", "Maëlle", "Corbin")] == balances


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("karma bonus Brann", Message("input.blank-text", what=Message("word.reason"))),
        ('karma bonus Brann "  "', Message("input.blank-text", what=Message("word.reason"))),
        ("karma favour Brann -2 non", Message("input.too-small", least=1)),
        ("karma adjust Brann 0 rien", "input.zero"),
        ("karma adjust Brann 99999999999999999999 trop", "input.too-large"),
        ("karma wager Brann=2 Maëlle=2 --winner Corbin", "karma.winner-staked-nothing"),
        ("karma wager Brann=2 bra=3 --winner Brann", "karma.staked-twice"),
        (
            "karma wager Brann=0 --winner Brann",
            Message("input.too-small", what=Message("karma.stake-of", name="Brann"), least=1),
        ),
        ("karma against 5 piège", "story.no-adventure"),
        ("character set Brann karma=3", "character.karma-is-moved"),
    ],
)
def test_a_faulty_movement_is_refused_with_its_cause(party, line, cause):
    party.refuses(line, cause)


@given(st.lists(st.tuples(st.integers(-40, 40).filter(bool), st.booleans()), max_size=8))
def test_a_balance_is_the_sum_of_the_movements_that_stand(steps):
    with scratch_game() as game:
        game("character add Brann")
        for amount, taken_back in steps:
            game(f"karma adjust Brann {amount} essai" + "\nundo" * taken_back)
        expected = 60 + sum(amount for amount, taken_back in steps if not taken_back)
        assert karma(game, "Brann") == game("karma statement Brann")["balance"] == expected
