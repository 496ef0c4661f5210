"""A small fight to argue about, and a way to open its pages."""

from contextlib import contextmanager
from itertools import count
from pathlib import Path

CAST = """
character add Héros --player Marc con=12 --item sword
character add Orque --npc con=5 --item axe
session start Gué
"""
START = "fight start Gué --side groupe=Héros --side orques=Orque --order Héros,Orque"
_PAGES = count()


def blow(game, who, whom, dice):
    """The entries that declare and resolve it."""
    declared = game(f"fight act {who} attack {whom} --dice {dice}")["entry"]
    return declared, game("fight next")["entry"]


def ford(game, dice="9,6"):
    """The hero needs an 11 and misses; the orc answers, for 5 damage."""
    game(CAST + START)
    return (*blow(game, "Héros", "Orque", dice), *blow(game, "Orque", "Héros", "17,5"))


def written(game, command):
    """The file of a command's page."""
    return Path(game(f"{command} --html page-{next(_PAGES)}.html")["file"]).resolve()


@contextmanager
def opened(browser, file, anchor="", width=1100, **settings):
    """A tab that must raise no error, open no dialog, and ask for nothing but its file."""
    faults = []
    tab = browser.new_page(viewport={"width": width, "height": 800}, **settings)
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("console", lambda message: faults.append(message.text))
    tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    tab.on("request", lambda asked: asked.url.startswith(file.as_uri()) or faults.append(asked.url))
    try:
        tab.goto(file.as_uri() + anchor)
        yield tab
    finally:
        tab.close()
    assert faults == []


def overflows(tab):
    return tab.evaluate("document.documentElement.scrollWidth > innerWidth")
