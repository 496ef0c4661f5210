"""Importing takes time in proportion to the file, and 100,000 rolls fit in 300 MB."""

import os
import random
import sys
from functools import partial

from timing import at_most, quickest, watched

import other_tools as tools
from support import edad

# The import's own process reports its time, less start-up.
_MEASURED = """
import sys, time
from edad.cli.language.context import Context
from edad.cli.language.dispatch import prepare
import edad.cli.importers.rolls
context = Context("en", sys.argv[1])
call = prepare(context, ["import", "rolls", sys.argv[2]])
start = time.process_time()
data = call.run().to_data()
context.close()
print(data["imported"], time.process_time() - start)
"""
NAMES = ("Éloïse", "Bourrin", "Rôdeur", "Gaëlle", "Noé")


def _roll20(n, name, face):
    attack = tools.roll20_inline("2d20kh1 + 5", face + 5, [face, "1"])
    body = f"<table><caption>Épée</caption><tr><td>Pour toucher… {attack}</td></tr></table>"
    return tools.roll20_message(n, body, name)


def _foundry(n, name, face):
    terms = [tools.foundry_die(20, face, "1"), {"class": "NumericTerm", "number": 5}]
    return tools.foundry_message(
        f"{n:016}", n, name, tools.foundry_roll("2d20kh + 5", face + 5, *terms)
    )


def _wow(n, name, face):
    return tools.wow_line(n, f"{name} obtient un {face} (1-20).")


def _spreadsheet(n, name, face):
    return (
        f"09/03/2024;{n // 3600 % 24}:{n // 60 % 60:02}:{n % 60:02};{name};1d20+5;{face};{face + 5}"
    )


FORMATS = {
    "Roll20": ("<html><body><div>", _roll20),
    "Foundry": ("", _foundry),
    "World of Warcraft": ("", _wow),
    "a spreadsheet": ("Date;Heure;Personnage;Formule;Faces;Total", _spreadsheet),
}


def _import(folder, kind, count):
    header, line = FORMATS[kind]
    chance, file, campaign = random.Random(0), folder / "rolls.txt", folder / "import.edad"
    with file.open("w", encoding="utf-8") as out:
        print(header, file=out)
        for n in range(count):
            print(line(n, chance.choice(NAMES), chance.randint(1, 20)), file=out)
    edad("-c", campaign, "init", "Import", cwd=folder)
    words = [sys.executable, "-c", _MEASURED, os.fspath(campaign), os.fspath(file)]
    told, peak = watched(words)
    imported, seconds = told.split()
    assert int(imported) == count
    for made in (file, *folder.glob("import.edad*")):
        made.unlink()
    return float(seconds), peak


def measure(folder, quick):
    large = 10_000 if quick else 100_000
    for kind in FORMATS:
        works = (partial(_import, folder, kind, count) for count in (large // 10, large))
        (short, _), (long, peak) = quickest(3, *works)
        what = f"importing {large:,} rolls from {kind}"
        yield at_most(f"{what} ÷ a tenth of them", long / short, 12)
        yield at_most(f"memory of {what}", peak, 300, "MB")
