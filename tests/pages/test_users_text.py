"""Whatever a user types stays text on a page."""

from edad.ledger.characters.commands import AddCharacter
from edad.ledger.fights.commands import Act, StartFight
from edad.ledger.karma.commands import GiveBonus
from edad.ledger.story.commands import StartAdventure, StartSession
from fords import opened, overflows, written

NAME = "<img src onerror'><b>{{7*7}}&amp;"
TITLE = "</title></script><script>alert(1)</script>\"'"
NOTE = f"{TITLE} <!-- \x1b[2J\u202e {'w' * 300}"


def test_markup_quotes_and_escapes_are_shown_and_never_run(browser, game):
    send = game.campaign.send
    send(AddCharacter(name=NAME, player="Marc", items=("sword",)))
    game("character add Orque --npc con=5")
    send(StartAdventure(name=TITLE))
    send(StartSession(title=TITLE, date="2026-01-10"))
    sides = (("<u>us", "party"), ("them", "Orque"))
    send(StartFight(name=TITLE, sides=sides, order="party,Orque"))
    send(Act(who=NAME, verb="attack", target="Orque", dice="9,6", force=NOTE))
    miss = game("fight next")["entry"]
    send(GiveBonus(who=NAME, reason=NOTE))
    for command in ("replay", f"replay --what-if {miss}:<img=15", "karma review"):
        file = written(game, command)
        assert not {"\x1b", "\u202e"} & {*file.read_text("utf-8")}
        with opened(browser, file, width=360) as tab:
            tab.keyboard.press("ArrowRight")
            text = tab.inner_text("body").replace("\N{NO-BREAK SPACE}", " ")
            assert all(typed in text for typed in (NAME, TITLE, "<!-- ␛[2J"))
            assert TITLE in tab.title()
            assert tab.locator("img, u").count() == 0
            assert tab.locator("script").count() == command.startswith("replay")
            assert not overflows(tab)
