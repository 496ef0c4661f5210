"""Everything that a GM can record has a control, on a page or on a card that a page opens."""

import html
import re
from collections import defaultdict
from contextlib import suppress

from pydantic import ValidationError

from controlling import of_system
from edad.cli.web.page_context import PageContext
from edad.cli.web.place import draw_card, is_slow
from edad.cli.web.places import GM_PLACES
from edad.cli.web.screens import Screen, Sight
from edad.ledger.core.audience import GM
from edad.ledger.core.command import Command
from edad.ledger.core.system import SYSTEMS
from edad.ledger.refusal import Refusal
from edad.ledger.store.types import all_types, is_latest

# Those that no offer makes, each with what stands for it.
ELSEWHERE = {
    "Init": "the page that makes a campaign",
    "ImportCharacters": "the import form",
    "ImportKarma": "the import form",
    "ImportRolls": "the import form",
    "LeaveOut": "the merge form",
    "BuySeveral": "one Buy after another",
    "WriteNote": "FileNote, which has all its fields",
}
OTHER_WAYS = {
    "AddCharacter.feats": "the sheet's own controls, once it is made",
    "AddCharacter.items": "the sheet's own controls, once it is made",
    "Equip.keywords": "a key for each",
    "StartEncounter.sides": "JoinFight",
}
SETTING = """
cult add Aube
cult power Aube Lueur 1
cult join A Aube
affinity factor A people elf
character add M --model --like X
character add D --player Denis
character retire D
encounter add Cave M=2
give A gold 5
give Y gold 5
damage Y 999
condition A add tired
action add A blow attack
thread open who?
session start
session end
"""
SCENES = (
    "note hush --secret",
    """adventure start Mine
    session start --absent B
    karma adjust B -200 debt
    roll 1d20 --by A,B""",
    "fight start --side a=A,B --side b=X --order A,X,B",
)
OWN = {
    "edad": "equip B dagger stowed\ncharacter set A --feat gambler",
    "event": "test A strength",
}


def drawn_offers(game):
    """Follows each card, as a GM who taps everything."""
    game.campaign.refresh()
    page = PageContext(game.campaign, GM, "en")
    queries = [(("place", place),) for place in GM_PLACES]
    parts = [("tab", tab) for tab in ("belongings", "cults", "affinities")]
    parts += (("who", c.id) for c in page.state.everyone() if c.name in "ABDM")
    queries += [(("place", "characters"), part) for part in parts]
    waiting = []
    for query in queries:
        (screen := Screen(game.campaign, Sight(GM, "en", query))).update()
        waiting += map(str, screen.whole().values())
    seen = set()
    while waiting:
        for name, value in re.findall(r'name="(card|offer)" value="([^"]+)', waiting.pop()):
            if (value := html.unescape(value)) not in seen:
                seen.add(value)
                if name == "card" and not is_slow(value):
                    waiting.append(draw_card(page, value))
    subjects = {(a.split("/")[0], a.split("/", 3)[3]) for a in seen if a.count("/") > 2}
    return [c.offer for pair in subjects for c in page.controls(*pair) if c.address in seen]


def filled(offer):
    """The fields that its command holds once every parameter is given."""
    samples = {"number": "7", "yes-no": "yes", "dice": "1d4", "date": "2026-01-31"}
    values = {
        p.id: next((id for id, _ in p.options if id != p.default), samples.get(p.kind, "x"))
        for p in offer.parameters
    }
    values |= {p.id: str(min(7, p.most)) for p in offer.parameters if p.kind == "number"}
    with suppress(Refusal, ValidationError):
        return offer.command(*(t.id for t in offer.targets[:1]), values=values).model_fields_set
    return set()


def test_every_command_and_each_of_its_fields_has_a_control(new_game):
    found = defaultdict(set)
    for system in SYSTEMS:
        game = of_system(new_game, system)
        game(SETTING + OWN.get(system, ""))
        for scene in SCENES:
            game(scene + "\n")
            for offer in drawn_offers(game):
                found[offer.kind] |= filled(offer)
    kinds = [
        kind for name, kind in all_types().items() if issubclass(kind, Command) and is_latest(name)
    ]
    assert {kind.__name__ for kind in kinds if kind not in found} == {*ELSEWHERE}
    unfilled = {
        f"{kind.__name__}.{field}"
        for kind, fields in found.items()
        for field in kind.model_fields.keys() - Command.model_fields.keys() - fields
    }
    assert unfilled == {*OTHER_WAYS}
