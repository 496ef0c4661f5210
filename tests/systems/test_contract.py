"""What holds in every rule system, on seeded random fights. EDAD_FIGHTS plays more of them."""

import os
from collections import Counter

import pytest

from edad.ledger.core.audience import GM, TABLE
from edad.ledger.core.faces import Chance
from edad.ledger.dice.events import rolls_in
from edad.ledger.store.snapshots import copy_state
from edad.projections.fights.frames import frame_of
from edad.projections.view import View
from random_play import CAST_SYSTEMS, NPCS, PCS, RandomPlayer, attempt, cast

SEEDS = range(int(os.environ.get("EDAD_FIGHTS", "1")))
STEPS = 40
SHARED = ("round", "order", "may_act", "fighters", "stack")
PRICES = ("velocity=99", "cost=9 lucidity=99", "essence=999", "focus=yes")
# The Action cards that one holds lie face up on the table.
IN_PLAIN_SIGHT = ("cards",)


@pytest.fixture(params=CAST_SYSTEMS)
def system(request):
    return request.param


@pytest.fixture
def game(new_game, system):
    return cast(new_game, system)


seeded = pytest.mark.parametrize("seed", SEEDS)


def picture(frame):
    return {key: frame[key] for key in SHARED}


def numbers(fighter):
    return {key: value for key, value in fighter.items() if type(value) in (int, float)}


def rehearsed(game, work):
    """What `work` gives, with nothing kept of what it did."""
    return game.campaign.rehearse(work)


def idle(game, frame):
    """Moves the fight on with nobody doing anything."""
    passes = [line for line in frame["choices"] if line.startswith("fight pass")]
    return game("fight next" if "fight next" in frame["choices"] else passes[0])


@seeded
def test_a_replay_shows_what_was_shown_at_the_time_even_after_reopening(game, seed):
    live = {"gm": {}, "table": {}}
    for step in RandomPlayer(game, seed).play(STEPS):
        if step.answer:
            for viewer, frames in live.items():
                frames[step.answer["entry"]] = picture(game(f"fight show --as {viewer}"))
            if "round" in step.answer:
                assert picture(step.answer) == live["gm"][step.answer["entry"]], step.line
    states = {viewer: copy_state(game.campaign.state(viewer)) for viewer in (GM, TABLE)}
    for _ in range(2):
        for viewer, frames in live.items():
            replayed = {f["entry"]: picture(f) for f in game(f"replay --as {viewer}")["frames"]}
            assert replayed.keys() <= frames.keys()
            shown = None
            for entry, frame in frames.items():
                # An entry that changed nothing in the fight has no frame of its own.
                shown = replayed.get(entry, shown)
                assert shown == frame, (viewer, entry)
        game.reopen()
    assert {viewer: game.campaign.state(viewer) for viewer in states} == states
    for entry, frame in list(live["gm"].items())[::4]:
        assert picture(game(f"fight show --at {entry}")) == frame


@seeded
def test_a_refusal_changes_nothing(game, seed):
    refused, before = 0, None
    for step in RandomPlayer(game, seed).play(STEPS * 2):
        now = (game.campaign.stream.head, copy_state(game.campaign.state()))
        if step.answer is None:
            refused += 1
            assert now == before, step.line
        before = now
    assert refused


@seeded
def test_an_undo_and_the_same_command_again_equal_the_command_alone(game, new_game, system, seed):
    twin = cast(new_game, system)
    for step in RandomPlayer(game, seed, corrections=False).play(STEPS):
        before = copy_state(twin.campaign.state())
        if attempt(twin, step.line, step.seed) is None:
            assert step.answer is None, step.line
            continue
        twin("undo")
        assert twin.campaign.state() == before, step.line
        assert attempt(twin, step.line, step.seed)["rolls"] == step.answer["rolls"]
        assert picture(twin("fight show")) == picture(game("fight show")), step.line


@seeded
def test_every_choice_is_accepted_with_each_of_its_targets(game, seed):
    player = RandomPlayer(game, seed)
    for _ in player.play(STEPS // 2):
        for viewer in (GM, TABLE):
            moves = frame_of(game.campaign.state(viewer)).moves
            for move in player.random.sample(moves, min(len(moves), 3)):
                target = player.random.choice(move.targets or [None])
                rehearsed(game, lambda move=move, target=target: game(move.typed(target)))


@seeded
def test_someone_can_always_act_or_the_round_can_move_on(game, seed):
    def reach_the_next_round():
        start = frame = game("fight show")
        for _ in range(100):
            if frame["round"] > start["round"] or not frame["choices"]:
                return frame
            frame = idle(game, frame)
        pytest.fail(f"The round is stuck: {frame}")

    for number, _ in enumerate(RandomPlayer(game, seed).play(STEPS)):
        frames = [game("fight show")]
        if number % 8 == 0:
            frames.append(rehearsed(game, reach_the_next_round))
        for frame in frames:
            up = {who for who, fighter in frame["fighters"].items() if not fighter["down"]}
            assert set(frame["may_act"]) <= up <= set(frame["order"]) <= set(frame["fighters"])
            assert len(set(frame["order"])) == len(frame["order"])
            assert frame["choices"] or not up


def turns_ahead(game, system, last_round):
    """Who would get a turn, and when, if nobody did anything from now on."""
    frame, turns = game("fight show"), []
    if system == "edad":
        # Its queue is its turns, and it has no rounds.
        return [(0, who) for who in frame["order"]]
    while frame["choices"] and frame["round"] <= last_round:
        before, frame = frame, idle(game, frame)
        if system == "deck":
            # A turn is a card, and cards come in any order.
            held = [(who, f["cards"]) for who, f in frame["fighters"].items()]
            drawn = [who for who, cards in held if cards > before["fighters"][who]["cards"]]
            turns = sorted([*turns, *((frame["round"], who) for who in drawn)])
        else:
            turns += [(before["round"], who) for who in before["may_act"]]
    return turns


@seeded
def test_comings_and_goings_cost_nobody_else_a_turn_and_give_them_none(game, system, seed):
    player, tried = RandomPlayer(game, seed), 0
    for _ in player.play(STEPS * 2):
        frame = game("fight show")
        # What waits on the stack may fell someone, depending on who is there.
        up = sum(not fighter["down"] for fighter in frame["fighters"].values())
        if frame["stack"] or up < 2 or player.random.random() < 0.7:
            continue
        line = player.upset(frame, ["join", "leave", "fall", "rise"][tried % 4])
        who, last = line.removeprefix("fight ").split()[1], frame["round"] + 1

        def after(line=line, last=last):
            game(line)
            return turns_ahead(game, system, last)

        expected = rehearsed(game, lambda last=last: turns_ahead(game, system, last))
        got = rehearsed(game, after)
        assert [t for t in got if t[1] != who] == [t for t in expected if t[1] != who], line
        assert system == "deck" or max(Counter(got).values(), default=1) == 1, line
        if (tried := tried + 1) == 4:
            break
    assert tried


class Highest(Chance):
    def face(self, die, *, asking):
        return die.high, "seeded"


def test_ties_keep_the_order_in_which_they_were_named(game):
    game("character add T --like A --count 5")
    game.context.chance = Highest()
    assert game("fight start --side us=T3,T1 --side them=T4,T2")["order"] == [
        "T3",
        "T1",
        "T4",
        "T2",
    ]
    assert game("fight join T5 --side them")["order"] == ["T3", "T1", "T4", "T2", "T5"]
    game("damage T1 999\nfight leave T4\nheal T1 999\nfight join T4 --side them")
    order = game("fight show")["order"]
    assert [who for who in order if who not in ("T1", "T4")] == ["T3", "T2", "T5"]


@seeded
def test_no_resource_goes_below_zero_even_when_the_gm_overrules(game, seed):
    def check(line):
        for viewer in (GM, TABLE):
            for fighter in game.campaign.state(viewer).fight.fighters.values():
                assert min(fighter.resources.values(), default=0) >= 0, line
        frame = game("fight show")
        for fighter in frame["fighters"].values():
            assert all(n >= 0 for key, n in numbers(fighter).items() if key != "hp"), line
        return frame

    def overspend(line):
        if attempt(game, line, seed):
            check(line)

    player = RandomPlayer(game, seed)
    for step in player.play(STEPS):
        choices = check(step.line)["choices"]
        if actions := [line for line in choices if line.split()[1] in ("act", "react")]:
            for price in PRICES:
                line = f"{player.random.choice(actions)} {price} --force why"
                rehearsed(game, lambda line=line: overspend(line))


@seeded
def test_the_table_sees_the_same_fight_without_the_numbers_of_npcs(game, seed):
    for step in RandomPlayer(game, seed).play(STEPS):
        full, seen = game("fight show"), game("fight show --as table")
        for key in ("round", "order", "may_act"):
            assert seen[key] == full[key], step.line
        for shown, action in zip(seen["stack"], full["stack"], strict=True):
            assert shown["keys"].items() <= action["keys"].items()
            assert shown | {"keys": None} == action | {"keys": None}
        assert seen["fighters"].keys() == full["fighters"].keys()
        for who, fighter in seen["fighters"].items():
            assert fighter["down"] == full["fighters"][who]["down"]
            if who in PCS:
                assert fighter == full["fighters"][who], step.line
            else:
                assert numbers(fighter).keys() <= set(IN_PLAIN_SIGHT), step.line
    npcs = {c.id for c in game.campaign.state().everyone() if c.name in NPCS}
    events = [(r.audience, r.event) for r in View(game.campaign, TABLE).records()]
    assert not [roll for roll in rolls_in(events) if roll.by in npcs and roll.sum]


@seeded
def test_every_entry_of_a_fight_reads_as_a_sentence_in_both_languages(game, seed):
    for step in RandomPlayer(game, seed).play(STEPS):
        assert step.answer is None or step.answer["text"].strip(), step.line
    game("fight end")
    for viewer in ("gm", "table"):
        for language in ("en", "fr"):
            seen = f"--as {viewer} --lang {language}"
            told = [*game(f"log {seen}")["entries"], *game(f"replay {seen}")["frames"]]
            assert all(entry["text"].strip() for entry in told)
            for command in ("replay", "export", "fight show"):
                text = game.text(f"{command} {seen}")
                assert "{" not in text
                assert "@" not in text


def test_the_example_adventure_plays_and_holds_a_fight(new_game, system):
    game = new_game()
    game(f"demo --system {system}")
    assert game("status")["system"] == system
    assert len(game("replay 1")["frames"]) > 5
    assert game("audit")["ok"]
