"""A GM who plays a fight at random, in any rule system.

game = cast(new_game, "deck")
for step in RandomPlayer(game, seed=1).play(40):
    ...
"""

from random import Random
from typing import NamedTuple

from edad.ledger.core.faces import Chance
from edad.ledger.core.system import SYSTEMS
from edad.ledger.refusal import Refusal
from support import CASTS

CAST_SYSTEMS = [system for system in SYSTEMS if (CASTS / f"{system}.txt").exists()]
PCS, NPCS = ("A", "B", "C"), ("X", "Y", "Z")
EVERYONE = (*PCS, *NPCS)

# What a GM might add to a choice. Each suits some systems, and the others must refuse it.
_EXTRAS = (
    "damage=1d8",
    "roll=1d20+2 vs=11 damage=2d6",
    "roll=1d20 vs=8 heal=1d4",
    "condition=dazed rounds=2",
    "cost=2 damage=3",
    "lucidity=2 pool=1",
    "velocity=7 roll=1d20 vs=9 damage=1d6",
    "energy=3 damage=2",
    "bonus=3",
    "focus=yes",
)
_VERBS = ("attack", "attack", "dodge", "parry", "defend", "instant", "cast", "juggle")


class Step(NamedTuple):
    """`sure` when the line is one of the fight's own choices. `answer` is None if it is refused."""

    line: str
    sure: bool
    seed: int
    answer: dict | None = None


def cast(new_game, system):
    """A campaign with the system's cast, whose player characters can afford rerolls."""
    game = new_game(system)
    script = (CASTS / f"{system}.txt").read_text("utf-8")
    script += "\ncult add Aube\ncult join A Aube\nprovidence adjust A Aube 200 for the test"
    game(script + "".join(f"\nkarma adjust {who} 200 for the test" for who in PCS))
    return game


def attempt(game, line, seed, *, sure=False):
    """The answer to a line whose dice come from `seed`, or None if it is refused and not `sure`."""
    game.context.chance = Chance(seed)
    try:
        return game(line)
    except Refusal as refusal:
        assert not sure, line
        assert refusal.render("fr") != refusal.render("en"), line
        return None


class RandomPlayer:
    """The same seed on the same cast plays the same fight, dice included."""

    def __init__(self, game, seed, *, corrections=True):
        self.game = game
        self.random = Random(seed)
        self.corrections = corrections

    def play(self, count):
        """Starts a fight, then tries `count` commands. It yields each once it has been tried."""
        yield self.run(self.opening())
        for _ in range(count):
            yield self.run(self.pick())

    def run(self, step):
        answer = attempt(self.game, step.line, step.seed, sure=step.sure)
        return step._replace(answer=answer)

    def opening(self):
        """Two sides or three, and someone left out who may join later."""
        pcs, npcs = self.random.sample(PCS, 3), self.random.sample(NPCS, 3)
        sides = [f"us={','.join(pcs[: self.random.randint(2, 3)])}", f"them={','.join(npcs[:2])}"]
        if self.random.random() < 0.4:
            sides.append(f"others={npcs[2]}")
        self.random.shuffle(sides)
        surprise = self.random.choice(["", "", " --surprised us", " --surprised them"])
        return self._step(f"fight start --side {' --side '.join(sides)}{surprise}", sure=True)

    def pick(self):
        """The next command, not yet tried."""
        frame, luck = self.game("fight show"), self.random.random()
        choices = frame["choices"]
        if not choices:
            return self._step(self.upset(frame, "rise"))
        actions = [line for line in choices if line.split()[1] in ("act", "react")]
        moving = [line for line in choices if line not in actions]
        if luck < 0.25:
            return self._step(self.random.choice(choices), sure=True)
        if luck < 0.5 or (luck < 0.7 and not actions):
            return self._step(self.random.choice(moving or choices), sure=True)
        if luck < 0.7:
            return self._step(f"{self.random.choice(actions)} {self.random.choice(_EXTRAS)}")
        if luck < 0.82:
            return self._step(self.upset(frame))
        if luck < 0.92 or not self.corrections:
            return self._step(self._anything(frame))
        return self._step(self._correction(frame))

    def upset(self, frame, kind=None):
        """Someone joins, leaves, falls, rises, or is merely hurt or healed."""
        fighters = frame["fighters"]
        up = [who for who, fighter in fighters.items() if not fighter["down"]]
        down = [who for who in fighters if who not in up]
        outside = [who for who in EVERYONE if who not in fighters]
        side = self.random.choice(["us", "them", "others"])
        lines = {
            "join": [f"fight join {who} --side {side}" for who in outside],
            "leave": [f"fight leave {who}" for who in fighters if len(fighters) > 2],
            "fall": [f"damage {who} {fighters[who]['hp']}" for who in up],
            "rise": [f"heal {who} 999" for who in down],
            "graze": [f"{verb} {who} 1d4" for who in fighters for verb in ("damage", "heal")],
        }
        possible = [found for found in lines.values() if found]
        return self.random.choice(lines.get(kind) or self.random.choice(possible))

    def _anything(self, frame):
        """Most of these are against the rules."""
        who, other = self.random.sample(EVERYONE, 2)
        verb, fighters = self.random.choice(_VERBS), list(frame["fighters"])
        return self.random.choice(
            [
                f"fight act {who} {verb} {other}",
                f"fight react {who} {verb} {other}",
                f"fight react {who} {verb}",
                f"fight act {who} attack {other} nonsense=1",
                f"fight pass {who}",
                f"fight wait {self.random.choice(frame['may_act'] or [who])} --after {other}",
                f"fight order {','.join(self.random.sample(fighters, len(fighters)))}",
                f"fight join {who} --side us",
                "fight next",
                f"fight next card={who}",
            ]
        )

    def _correction(self, frame):
        who, roller = self.random.choice(PCS), self.random.choice(EVERYONE)
        lines = [
            f"karma reroll {who}",
            f"karma reroll {who} --roll damage",
            f"karma reroll {who} --roll initiative",
            f"providence reroll A Aube --roller {roller}",
        ]
        # An undo in the first round could take back the fight itself.
        return self.random.choice([*lines, "undo", "undo"] if frame["round"] > 1 else lines)

    def _step(self, line, *, sure=False):
        return Step(line, sure, self.random.getrandbits(32))
