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
from edad.ledger.store.types import all_types

# The commands and fields that no offer fills, each with what stands for it.
ELSEWHERE = {
    "Init": "the page that makes a campaign",
    "ImportCharacters": "the import form",
    "ImportKarma": "the import form",
    "ImportRolls": "the import form",
    "LeaveOut": "the merge form",
    "BuySeveral": "one Buy after another",
    "WriteNote": "FileNote, which has all its fields",
    "AddCharacter.feats": "the sheet's own controls, once it is made",
    "AddCharacter.items": "the sheet's own controls, once it is made",
    "CorrectAndCarry.text": "Correct, as no later entry builds on a text",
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
condition A add tired
action add A blow attack
equip A dagger stowed
thread open who?
session start
session end
damage Y 999
providence adjust A Aube 3 prays
"""
FIGHT = "fight start --side a=A,B --side b=X --order A,X,B"
DENT = "fight pass A\nfight next\nfight act X attack A --dice 9,2\nfight next"
# Each system plays these in turn, and the GM then looks at some places.
SCENES = {
    "edad": [
        (SETTING, [*GM_PLACES]),
        ("adventure start Mine\nsession start --absent B\nnote hush --secret", ["play", "karma"]),
        ("karma adjust B -200 debt\nroll 1d20 --by A,B", ["play"]),
        (f"{FIGHT}\n{DENT}", ["play", "characters"]),
    ],
    "event": [("equip A shield bonus=6\ntest A strength", ["play"])],
    "classic": [("", ["play", "characters"]), (FIGHT, ["play"])],
    "groups": [("encounter add Cave X", ["play"])],
    "deck": [(FIGHT, ["play"])],
    "percentile": [("fight start --side a=A --side b=B", ["play"])],
}
_BUTTON = re.compile(r'name="(card|offer)" value="([^"]+)')


def drawn_offers(game, places):
    """Follows each card, as a GM who taps everything. Of the log, only the latest entry."""
    game.campaign.refresh()
    page = PageContext(game.campaign, GM, "en")
    latest = next(game.campaign.timeline.history().standing()).id
    queries = [(("place", place),) for place in places]
    parts = [("tab", tab) for tab in ("belongings", "cults", "affinities")]
    parts.append(("made", "99"))
    parts += (("who", c.id) for c in page.state.everyone() if c.name in ("A", "C", "D", "M", "Y"))
    queries += [(("place", "characters"), part) for part in parts if "characters" in places]
    waiting, cards, addresses = [], set(), set()
    for query in queries:
        (screen := Screen(game.campaign, Sight(GM, "en", query))).update()
        waiting += map(str, screen.whole().values())
    while waiting:
        for name, value in _BUTTON.findall(html.unescape(waiting.pop())):
            is_old = value.startswith("entry/") and value != f"entry/{latest}"
            if name == "offer":
                addresses.add(value)
            elif not (value in cards or is_slow(value) or is_old):
                cards.add(value)
                waiting.append(draw_card(page, value))
    sources = {(source, subject) for source, _, _, subject in (a.split("/", 3) for a in addresses)}
    return [c.offer for pair in sources for c in page.controls(*pair) if c.address in addresses]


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
        for scene, places in SCENES[system]:
            game(f"{scene}\nstatus")
            for offer in drawn_offers(game, places):
                found[offer.kind] |= filled(offer)
    commands = (kind for kind in all_types().values() if issubclass(kind, Command))
    kinds = [kind for kind in commands if kind.upcast is Command.upcast]
    missing = {kind.__name__ for kind in kinds if kind not in found}
    unfilled = {
        f"{kind.__name__}.{field}"
        for kind, fields in found.items()
        for field in kind.model_fields.keys() - Command.model_fields.keys() - fields
    }
    assert sorted((missing | unfilled) ^ {*ELSEWHERE}) == []
