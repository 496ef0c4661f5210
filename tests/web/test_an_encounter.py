"""A prepared fight, from the place where the GM plays to its end."""

from edad.cli.web.controls import Form
from edad.cli.web.page_context import PageContext
from edad.cli.web.screens import Screen, Sight
from edad.ledger.core.audience import GM

PREPARED = """
character add Ana --player Anne --item sword
character add Loup --model
encounter add Trahison Loup=2
note Faire hurler les loups --session next --secret
session start
"""


def drawn(game, viewer=GM):
    screen = Screen(game.campaign, Sight(viewer, "fr", ()))
    screen.update()
    return "".join(screen.whole().values())


def test_it_starts_under_another_name_with_real_dice_for_the_foes_that_it_makes(game):
    game(PREPARED)
    assert "Trahison" in drawn(game) and "Faire hurler" in drawn(game)
    page = PageContext(game.campaign, GM, "fr")
    [start] = [c for c in page.controls("encounters") if c.offer.deed == "fight start"]
    assert not start.at_once
    fields = [("offer", start.address), ("filled", "yes"), ("value:name", "Au bois")]
    boxes = Form(page, fields).outlook.boxes
    assert [box.newcomer for box in boxes[1:]] == ["Loup1", "Loup2"]
    faces = [(f"die:{box.id}", face) for box, face in zip(boxes, ("10", "2", "19"), strict=True)]
    game.campaign.send(Form(page, fields + faces).command())
    assert game("fight show")["order"] == ["Loup2", "Ana", "Loup1"]
    assert "Trahison" not in drawn(game, "player:Anne")


def test_a_player_is_told_to_wait_and_the_gm_that_the_fight_is_won(game):
    game(f"{PREPARED}fight start --encounter Trahison --dice 19,2,3")
    assert 'id="waiting"' not in drawn(game, "player:Anne")
    game("fight act Ana attack Loup1")
    assert 'id="waiting"' in drawn(game, "player:Anne")
    assert 'id="one-side"' not in drawn(game)
    game("fight next\ndamage Loup 99")
    assert 'id="one-side"' in drawn(game)
