"""Whole campaigns played at random, and checked against books kept in the plainest way.

EDAD_SIMULATE=50 plays fifty seeds of each system, and five times as long.
"""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from edad.ledger.core.system import SYSTEMS
from edad.ledger.refusal import Refusal
from support import CASTS

SEEDS = int(os.environ.get("EDAD_SIMULATE", "1"))
STEPS = 250 if SEEDS == 1 else 1250
PCS, NPCS = ["A", "B", "C"], ["X", "Y", "Z"]
WORTH = 17
READINGS = [
    "status",
    "log",
    "karma review --all",
    "karma review",
    "affinity show",
    "replay",
    "stats",
]
READINGS += [f"{what} {who}" for what in ("sheet", "karma statement") for who in PCS]


class Simulation:
    """Its books are, for each entry that stands, what that entry should have moved."""

    def __init__(self, game, system, seed):
        self.game, self.random = game, random.Random(seed)
        game((CASTS / f"{system}.txt").read_text("utf-8"))
        game(f"character set X,Y,Z worth={WORTH}\ncharacter set party wis=12\ncult add Aube")
        game("cult join party Aube\nadventure start Une\nsession start")
        self.start = Counter({("karma", who): game(f"sheet {who}")["karma"] for who in PCS})
        self.books, self.done = {}, Counter()

    def total(self, *key):
        return self.start[key] + sum(moved.get(key, 0) for moved in self.books.values())

    def since_last_award(self, kind):
        found = []
        for moved in self.books.values():
            found = [] if "award" in moved else [*found, *moved.get(kind, ())]
        return found

    def record(self, line, moved=None):
        self.books[self.game(line)["entry"]] = moved or {}

    def step(self):
        moves = [self.fortune] * 5 + [self.fight] * 8 + [self.reroll] * 2 + [self.undo] * 2
        move = self.random.choice([*moves, self.chapter, self.game.reopen, self.read])
        with suppress(Refusal):
            move()
            self.done[move.__name__] += 1

    def fortune(self):
        who, other = self.random.sample(PCS, 2)
        n = self.random.randint(1, 6)
        self.record(
            *self.random.choice(
                [
                    (f"karma bonus {who} bravo", {("karma", who): 1}),
                    (f"karma favour {who} {n} chance", {("karma", who): -n}),
                    (f"karma gamble {who} 1d6 --dice {n}", {("secret", who): n}),
                    (f"karma adjust {who} -{n} chut --secret", {("secret", who): -n}),
                    (
                        f"karma wager {who}={n} {other}=2 --winner {other}",
                        {("karma", who): -n, ("karma", other): n},
                    ),
                    (f"karma against {n * 7} piège", {"against": [n * 7]}),
                    (f"providence offer {who} Aube 1d6 --dice {n}", {("hidden", who): n}),
                    (f"providence adjust {who} Aube {n} prière", {("known", who): n}),
                    (f"providence intervene {who} Aube {n} signe", self.by_god(who, n)),
                    (f"give {who} or {n - 3}", {("or", who): n - 3}),
                    (f"affinity shift {who} {other} {n} merci", {("likes", who, other): n}),
                    (f"roll 2d6 --by {who}",),
                    (f"heal {self.random.choice(PCS + NPCS)} 3d6",),
                    ("note chut --secret",),
                    (f"note psst --to {self.game(f'sheet {who}')['player']}",),
                ]
            )
        )

    def by_god(self, who, cost):
        hidden = min(cost, self.total("hidden", who))
        return {("hidden", who): -hidden, ("known", who): hidden - cost}

    def fight(self):
        if not self.game.campaign.state().open_fight:
            foes = self.random.sample(NPCS, 2)
            self.record(f"heal party,{','.join(foes)} 99")
            self.record(f"fight start --side a=party --side b={','.join(foes)}", {"facing": foes})
        elif (choices := self.game("fight show")["choices"]) and self.random.random() > 0.04:
            self.record(self.random.choice(choices))
        else:
            self.end_fight()

    def end_fight(self):
        """Its foes count in the adventure that it ends in."""
        fights = [moved["facing"] for moved in self.books.values() if "facing" in moved]
        self.record("fight end", {"foes": fights[-1]})

    def reroll(self):
        who = self.random.choice(PCS)
        if self.random.random() < 0.6:
            self.record(f"karma reroll {who}", {("karma", who): -1})
        else:
            self.record(f"providence reroll {who} Aube", self.by_god(who, 1))

    def undo(self):
        if self.books:
            entry = self.random.choice(list(self.books)[-self.random.choice((1, 1, 12)) :])
            self.game(f"undo {entry}")
            del self.books[entry]

    def chapter(self):
        state = self.game.campaign.state()
        if not state.open_adventure:
            self.record("adventure start Suite", {"award": True})
        elif not state.open_session:
            self.record("session start")
        elif self.random.random() < 0.3:
            self.record("session end")
        else:
            if state.open_fight:
                self.end_fight()
            against = sum(self.since_last_award("against"))
            against += WORTH * len(set(self.since_last_award("foes")))
            share = (against + 15) // 30
            moved = {("karma", who): share for who in PCS} | {("known", who): 2 for who in PCS}
            self.record("adventure end", moved)
            self.record("adventure start Suite", {"award": True})

    def read(self):
        """Checks the books, and so makes the projections catch up bit by bit."""
        game = self.game
        for who in PCS:
            karma, known = self.total("karma", who), self.total("known", who)
            for viewer, secret in (("gm", 1), ("table", 0)):
                sheet = game(f"sheet {who} --as {viewer}")
                balance = karma + secret * self.total("secret", who)
                assert (
                    sheet["karma"]
                    == game(f"karma statement {who} --as {viewer}")["balance"]
                    == balance
                )
                assert sheet["providence"]["Aube"] == known + secret * self.total("hidden", who)
                assert sheet["goods"].get("or", 0) == self.total("or", who)
            assert min(known, self.total("hidden", who), self.total("or", who)) >= 0
        for who, account in game("karma review")["characters"].items():
            assert account["closing"] == game(f"sheet {who}")["karma"] or not self.in_adventure()
        terms = game("affinity show A B")["terms"]
        assert sum(t["amount"] for t in terms if t["kind"] == "shifts") == self.total(
            "likes", "A", "B"
        )

    def in_adventure(self):
        return self.game.campaign.state().open_adventure is not None


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_random_campaign_keeps_its_books_and_reads_the_same_once_rebuilt(new_game, system, seed):
    game = new_game(system, seed=seed)
    simulation = Simulation(game, system, f"{system} {seed}")
    for _ in range(STEPS):
        simulation.step()
    simulation.read()
    assert all(simulation.done[move] for move in ("fortune", "fight", "reroll", "undo", "reopen"))

    def readings():
        viewers = ("gm", "table", game("sheet A")["player"])
        return [game(f"{line} --as {viewer}") for line in READINGS for viewer in viewers]

    incremental = readings()
    assert game("audit")["problems"] == []
    game("rebuild")
    game.reopen()
    assert readings() == incremental
