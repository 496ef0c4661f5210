"""Scripts whose every line makes the state larger. Ten times the lines, ten times as long."""

import time
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import at_most, quickest

from support import Game

LINES = {
    "`character add`": "character add Héros{0} --player Anne",
    "`character add --like`": "character add Garde{0} --npc --like Gobelin",
    "`give`, each of another thing": "give Brann relique-{0}",
}


def _played(folder, line, count):
    """The processor time of a script, in a campaign with a session open."""
    with TemporaryDirectory(dir=folder) as scratch:
        script = Path(scratch, "script.txt")
        script.write_text("\n".join(map(line.format, range(count))), "utf-8")
        with closing(Game(Path(scratch, "script.edad"))) as game:
            game("character add Brann\ncharacter add Gobelin --npc --item dagger\nsession start")
            start = time.process_time()
            game(f'run "{script}"')
        return time.process_time() - start


def measure(folder, quick):
    few = 300 if quick else 1000
    for what, line in LINES.items():
        short, long = quickest(2, *(partial(_played, folder, line, n) for n in (few, 10 * few)))
        yield at_most(f"a script of {what}, {10 * few:,} lines ÷ {few:,}", long / short, 13)
