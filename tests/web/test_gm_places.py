"""Characters, Prepare and Karma: in any system, each control opens and says what it will do."""

import html
import re

import pytest

from edad.cli.web.controls import Form
from edad.cli.web.page_context import PageContext
from edad.cli.web.place import draw_card
from edad.cli.web.screens import Screen, Sight
from edad.ledger.core.audience import GM
from support import CASTS

STORY = """
adventure start Le puits
character add Loup --model
give A florins 12
equip A dagger --force essai
give purse florins 9
cult add Aube
cult power Aube Lueur 2
cult join A Aube
affinity factor A peuple nain 2
affinity shift A B 2 un service
action add A botte attack condition=sonné rounds=2
thread open Qui ment ?
encounter add Meute Loup=2
"""
_BUTTON = re.compile(r'name="(offer|card)" value="([^"]*)"')


def drawn(game, **query):
    screen = Screen(game.campaign, Sight(GM, "fr", tuple(query.items())))
    screen.update()
    return "".join(screen.whole().values())


def forms_on(game, shown):
    """Those of its buttons, and of the cards that it opens."""
    page = PageContext(game.campaign, GM, "fr")
    for kind, address in dict.fromkeys(_BUTTON.findall(shown)):
        if kind == "offer":
            yield Form(page, [("offer", html.unescape(address))])
        elif not address.startswith(("shop/", "odds/")):
            yield from forms_on(game, draw_card(page, html.unescape(address)))


@pytest.mark.parametrize("cast_file", sorted(CASTS.glob("*.txt")), ids=lambda file: file.stem)
def test_all_that_a_gm_records_in_these_places_has_a_control(new_game, cast_file):
    game = new_game(cast_file.stem)
    game(cast_file.read_text("utf-8") + STORY)
    ids = {character.name: character.id for character in game.campaign.state().on_stage()}
    queries = [{"tab": tab} for tab in ("roster", "belongings", "cults", "affinities")]
    queries += [{"who": ids["A"]}, {"who": ids["Loup"]}, {"made": "99"}]
    shown = "".join(drawn(game, place="characters", **query) for query in queries)
    shown += drawn(game, place="karma") + drawn(game, place="prepare")
    assert not re.search(r"\w=", re.sub("<.*?>", "", shown, flags=re.S))
    forms = list(forms_on(game, shown))
    for form in forms:
        assert not re.search(r"(offer|rule|web)\.[a-z]", re.sub("<.*?>", "", form.draw()))
    assert {form.offer.deed for form in forms} >= {
        *(f"character {word}" for word in ("add", "set", "rename", "retire")),
        *(f"cult {word}" for word in ("add", "power", "join", "leave")),
        *(f"providence {word}" for word in ("offer", "adjust", "intervene")),
        *(f"affinity {word}" for word in ("factor", "grudge", "shift")),
        *(f"karma {word}" for word in ("bonus", "favour", "disaster", "adjust", "gamble", "wager")),
        *("karma against", "adventure end", "note", "thread open", "thread close"),
        *("encounter add", "encounter remove", "fight start", "action remove"),
        *("action add", "equip", "unequip", "give", "transfer", "split", "damage", "condition"),
    }


@pytest.mark.parametrize("cast_file", sorted(CASTS.glob("*.txt")), ids=lambda file: file.stem)
def test_a_form_of_stats_records_only_what_was_changed(new_game, cast_file):
    game = new_game(cast_file.stem)
    game(cast_file.read_text("utf-8"))
    page = PageContext(game.campaign, GM, "fr")
    together = page.controls("stats", "A")[0]
    values = {parameter.id: parameter.default for parameter in together.parameters}
    assert together.offer.command(values=values | {"wis": "17"}).keys == {"wis": "17"}
    changed = {id: "yes" if value == "no" else "3" for id, value in values.items()}
    game.campaign.send(together.offer.command(values=changed))
    after = PageContext(game.campaign, GM, "fr").controls("stats", "A")[0]
    assert {parameter.id: parameter.default for parameter in after.parameters} == changed
