"""An encounter played in memory, held against duels whose odds are known on paper."""

import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from threading import Event

import pytest

from edad.ledger.core.system import SYSTEMS
from edad.ledger.store.snapshots import dump_state
from edad.projections import processes
from edad.projections.encounters import estimates, tactic
from edad.projections.encounters.simulation import simulate
from support import CASTS


@pytest.fixture
def duel(new_game):
    """Ana against one Ogre. Each has a sheet, and the lines of `more` follow."""

    def make(system, ana, ogre, more=""):
        game = new_game(system)
        game(f"character add Ana --player Anne {ana}\ncharacter add Ogre --model {ogre}\n{more}")
        game("encounter add Duel Ogre")
        return game

    return make


def played(game, runs=400):
    return game(f"encounter simulate Duel --runs {runs} --seed 1")


def is_near(figures, key, expected):
    """Within twice the margin, which chance alone passes once in 10,000 times."""
    margin = figures[f"{key}_margin"]
    assert 0 < margin < max(0.06, expected / 5)
    return abs(figures[key] - expected) < 2 * margin


def warned(game, runs=5):
    found = simulate(game.campaign.state(), "Duel", runs, 1)
    return {warning.key: warning.values for warning in found.warnings}


def test_the_first_to_strike_at_even_odds_wins_two_duels_in_three(duel):
    blow = "coup attack roll=1d20 vs=11 damage=1"
    actions = f"action add Ana {blow}\naction add Ogre {blow}"
    found = played(duel("classic", "hp=1 initiative=20", "hp=1 initiative=1", actions))
    # A round settles it 3 times in 4, and 2 of those 3 are Ana's.
    assert is_near(found, "wins", 2 / 3)
    assert is_near(found, "rounds", 4 / 3)
    ana = found["characters"]["Ana"]
    assert ana["falls"] == ana["hp_lost"] == pytest.approx(1 - found["wins"])


def test_an_edad_blow_must_beat_ten_and_a_defence_is_made_between_turns(duel):
    game = duel("edad", "con=1 bonus.initiative=30", "con=1")
    game("character add Dormeur --npc con=1\ncondition Dormeur add asleep")
    game("encounter add Duel Dormeur")
    # Half the faces hit. Each miss costs two turns, hers and the sleeper's.
    assert is_near(played(game), "rounds", 3)

    game("encounter add Duel Ogre")
    # She strikes at a dodge, which must be beaten too: (10 + 11 + … + 19) / 400. That dodge costs
    # the ogre its place, so she strikes again at no defence, and then it is the ogre's go.
    first = 1 - (1 - 145 / 400) / 2
    assert is_near(played(game), "wins", 1 / (2 - first))


def test_a_percentile_duel_takes_the_action_that_does_the_most_harm(duel):
    game = duel("percentile", "hp=900 attack=60 damage=20", "hp=20 attack=0 parry=0 dodge=0")
    # Two blows at 50 % do more than one at 60 %, or a charge at 70 %. One lands 3 times in 4.
    assert is_near(played(game), "rounds", 4 / 3)
    game("action add Ana foudre cast damage=50")
    assert played(game, 20)["rounds"] == 1


def test_points_are_spent_to_the_last_and_a_free_blow_comes_once_a_turn(duel):
    game = duel("groups", "agility=15 hp=9 rapidity=3", "agility=5 hp=12")
    game("action add Ogre massue attack damage=2\naction add Ana dague attack rapidity=1 damage=1")
    found = played(game, 5)
    assert (found["wins"], found["rounds"], found["characters"]["Ana"]["hp_lost"]) == (1, 4, 6)


def test_a_blow_that_costs_two_cards_is_found_and_played(duel):
    game = duel("deck", "hp=9 actions=2", "hp=6 actions=1", "action add Ana estoc cost=2 damage=6")
    assert played(game, 10)["wins"] == 1
    assert warned(game)["encounter.harmless"]["names"] == ["Ogre"]


def test_a_save_halves_a_blow_at_several(duel):
    breath = "action add Ogre souffle attack damage=10 save=str dc=10 half=yes"
    game = duel("classic", "hp=50 str=0 initiative=1", "hp=1 initiative=20", breath)
    game("character add Bob hp=50 str=0 initiative=2\naction add Ana coup attack damage=1")
    for figures in played(game)["characters"].values():
        assert is_near(figures, "hp_lost", 7.5)
        assert (figures["worst_blow"], figures["worst_action"]) == (10, "souffle")


def test_the_worst_blow_is_the_critical_with_the_best_dice(duel):
    game = duel("edad", "con=10", "str=16 con=24 --item mace", "heal Ana 4 --temp")
    ana = played(game, 1)["characters"]["Ana"]
    game("fight start --encounter Duel --order Ogre,Ana\nfight act Ogre1 attack Ana --dice 20,6")
    dealt = 14 - game("fight next")["fighters"]["Ana"]["hp"]
    assert (ana["worst_blow"], ana["worst_by"]) == (dealt, "Ogre")
    assert dealt > 14 and ana["hp_lost"] <= 10


def test_dice_that_explode_give_the_worst_blow_that_was_seen(duel):
    game = duel("classic", "hp=60", "hp=1", "action add Ogre coup attack damage=1d4!")
    assert played(game, 20)["characters"]["Ana"]["worst_blow"] > 4


def test_a_crossbow_is_reloaded(duel):
    game = duel("edad", "con=900 crossbow=10 --item heavy-crossbow", "con=40")
    bare = duel("edad", "con=900 str=1", "con=40")
    assert played(game, 10)["rounds"] < played(bare, 10)["rounds"] / 2


def test_it_takes_the_party_as_it_stands(duel):
    game = duel("classic", "hp=9", "hp=1", "action add Ogre coup attack damage=1")
    game("character add Bob hp=9\ncharacter add Cléo hp=9\nsession start --absent Cléo")
    game("damage Ana 6\ndamage Bob 9")
    found = played(game, 3)
    assert {name: c["hp_lost"] for name, c in found["characters"].items()} == {"Ana": 3, "Bob": 0}
    assert (found["wins"], found["rounds"]) == (0, 3)
    assert warned(game)["encounter.already-down"]["names"] == ["Bob"]


def test_it_says_who_is_harmless_and_when_fights_do_not_end(duel):
    game = duel("classic", "hp=9", "hp=9")
    told = warned(game, 1000)
    assert sorted(told["encounter.harmless"]["names"]) == ["Ana", "Ogre"]
    assert told["encounter.unfinished"]["count"] == 1000
    game("action add Ana coup attack roll=1d20 vs=21 damage=1")
    assert warned(game, 1)["encounter.never-wounds"]["names"] == ["Ana"]
    found = played(game, 1)
    assert (found["wins"], found["unfinished"], found["rounds"]) == (0, 1, 200)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_system_plays_to_the_end_and_records_nothing(new_game, system):
    game = new_game(system)
    game((CASTS / f"{system}.txt").read_text("utf-8"))
    for who in "ABCXYZ" if system in ("classic", "deck", "groups") else "":
        game(f"action add {who} coup attack roll=1d20 vs=8 damage=1d8")
    game("character add Sbire --model --like X\nencounter add Duel Sbire=2 Y")
    game("option dice.missing ask\nfight start --side a=A --side z=Z --order A,Z")
    before = game.campaign.stream.head, dump_state(game.campaign.state())
    found = played(game, 8)
    assert (found["unfinished"], found["warnings"]) == (0, [])
    assert all(figures["worst_blow"] for figures in found["characters"].values())
    assert any(figures["hp_lost"] for figures in found["characters"].values())
    assert (game.campaign.stream.head, dump_state(game.campaign.state())) == before


def test_a_seed_repeats_it_whatever_the_processes_and_from_a_thread(duel, monkeypatch):
    state = duel("edad", "con=4 --item sword", "con=4 --item mace").campaign.state()
    alone = simulate(state, "Duel", 40, processes=1)
    assert alone.characters != simulate(state, "Duel", 40, alone.seed + 1).characters
    helped, own, send, play = Event(), [], processes._send, tactic.Plan.play

    def sending(value, pipe):
        send(value, pipe)
        if isinstance(value, range):
            helped.set()

    # A method is pickled by its name.
    counted = wraps(play)(lambda *args: own.append(args) or play(*args))
    monkeypatch.setattr(processes, "_send", sending)
    monkeypatch.setattr(tactic.Plan, "play", counted)
    with ThreadPoolExecutor() as threads:
        more = {"processes": 2, "advance": lambda _: helped.wait(60)}
        assert threads.submit(simulate, state, "Duel", 40, alone.seed, **more).result() == alone
    assert len(own) < 4


@pytest.mark.parametrize("helper", [[sys.executable, "-c", "pass"], ["no-such-program"]])
def test_it_does_without_helpers_that_fail(duel, monkeypatch, helper):
    state = duel("edad", "con=3", "con=3").campaign.state()
    start, done = subprocess.Popen, []
    monkeypatch.setattr(subprocess, "Popen", lambda _, **pipes: start(helper, **pipes))
    found = simulate(state, "Duel", 35, 1, processes=3, advance=done.append)
    assert found == simulate(state, "Duel", 35, 1, processes=1)
    assert done == [10, 20, 30, 35]


def test_margins_are_those_of_the_textbooks():
    assert estimates.chance(Counter({0: 1000})).margin == pytest.approx(0.0038, abs=1e-4)
    assert estimates.chance(Counter({0: 500, 1: 500})).margin == pytest.approx(0.031, abs=1e-3)
    assert estimates.mean(Counter([1, 3])) == estimates.Estimate(2, 1.96)
    assert estimates.mean(Counter([7])).margin is None


def test_limits_and_secrecy(duel):
    game = duel("edad", "", "")
    game.refuses("encounter simulate Duel --runs 0", "input.too-small", least=1)
    game.refuses("encounter simulate Duel --runs 100001", "input.too-large", most=100_000)
    game.refuses("encounter simulate Duel --as Anne", "input.unknown-none")
    game("character retire Ana")
    game.refuses("encounter simulate Duel", "encounter.no-party")
