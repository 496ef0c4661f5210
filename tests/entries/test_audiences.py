"""A program names viewers and senders as text, and a slip must not pass for somebody."""

import pytest

from edad.ledger.dice.commands import RollDice
from edad.ledger.refusal import Refusal
from edad.projections.view import View
from support import assert_says


@pytest.fixture
def campaign(game):
    game("character add Brann --player Éloïse\nnote un secret --to Éloïse")
    return game.campaign


@pytest.mark.parametrize(
    ("viewer", "key"),
    [
        ("GM", "input.not-a-viewer"),
        ("Éloïse", "input.not-a-viewer"),
        ("player:Elo", "input.unknown-near"),
        ("player:Marc", "input.unknown"),
        ("player:", "input.unknown"),
    ],
)
def test_an_unknown_viewer_is_refused(campaign, viewer, key):
    with pytest.raises(Refusal) as refused:
        View(campaign, viewer)
    assert_says(refused.value, key)


def test_a_player_is_found_whatever_the_case_and_the_accents(campaign):
    assert View(campaign, "player:eloise").locate("2-Éloïse-a")[0] == "2-Éloïse-a"
    receipt = campaign.send(RollDice(expression="d6", by="Brann"), sender="player:ELOISE")
    assert {record.sender for record in receipt.records} == {"player:Éloïse"}


@pytest.mark.parametrize(
    ("sender", "key"),
    [
        ("table", "input.not-a-sender"),
        ("DOMAINE\\bot", "input.not-a-sender"),
        ('player:a\\"b', "input.unknown"),
    ],
)
def test_an_unknown_sender_records_nothing(campaign, sender, key):
    head = campaign.stream.head
    with pytest.raises(Refusal) as refused:
        campaign.send(RollDice(expression="d6"), sender=sender)
    assert_says(refused.value, key)
    assert campaign.stream.head == head
