"""A thousand Edad fights of nine: four armed player characters, four goblins and an ogre."""

import resource
from contextlib import closing
from statistics import median

from timing import EDAD, FLOOR, at_most, process, timed, watched

from edad.projections.processes import cores
from support import Game

CAST = """
character add Brann --player Hugo str=15 con=16 sword=5 --item sword --item leather
character add Maëlle --player Inès dex=14 con=12 bow=5 agility=3 --item longbow
character add Tybalt --player Noé str=13 con=14 axe=4 --item axe --item leather
character add Ysolde --player Lou int=15 dagger=2 --item dagger
action add Ysolde givre cast damage=1d6
character add Gobelin --model con=6 dagger=2 worth=20 --item dagger
character add Ogre --model str=16 con=24 mace=2 worth=100 --item mace
encounter add Embuscade Gobelin=4 Ogre=1
"""


def _cpu():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def measure(folder, quick):
    path = folder / "encounter.edad"
    if not path.exists():
        with closing(Game(path)) as game:
            game(CAST)
    command = [*EDAD, "-c", str(path), "encounter", "simulate", "Embuscade", "--seed", "1"]
    start, peaks = _cpu(), []
    floors = [process(FLOOR) for _ in range(5)]
    between = _cpu()
    took = timed(lambda: peaks.append(watched(command)[1]))
    cpu = (_cpu() - between) / ((between - start) / len(floors))
    what = f"`encounter simulate`, 1,000 fights of nine on {cores()} cores"
    yield at_most(f"{what} ÷ the import floor", took / median(floors), 40)
    yield "the same in CPU time, all its processes together", cpu, None, True
    yield at_most("the same, peak memory of its largest process", peaks[0], 150, "MB")
