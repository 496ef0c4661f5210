"""Several targets, and a save for each, in every system."""

import os

import pytest

from edad.cli.language import run
from random_play import RandomPlayer, cast


def blast(table, *keys):
    table.start()
    _, dice, made, missed = table.spell
    return table.act(f"blast X,Y {' '.join(keys)} --dice {dice},{made},{missed}")


def test_one_roll_serves_for_all_and_a_save_halves_it(table):
    answer = blast(table)
    assert table.lost("X", "Y", "Z") == [3, 7, 0]
    saves = [(roll["by"], roll["success"]) for roll in answer["rolls"] if roll["purpose"] == "save"]
    assert saves == [("X", True), ("Y", False)]
    assert table.game("audit")["problems"] == []


def test_a_typed_key_prevails_and_a_save_escapes_the_rest(table):
    blast(table, "half=no", "condition=slowed")
    assert table.lost("X", "Y") == [0, 7]
    assert (table.conditions("X"), table.conditions("Y")) == ([], ["slowed"])


def test_a_save_is_rerolled(table):
    blast(table)
    table.game(f"karma reroll X --roll save --dice {table.spell.missed}")
    assert table.lost("X", "Y") == [7, 7]


def test_the_faces_are_corrected(table):
    table.start()
    _, dice, made, missed = table.spell
    entry = int(table.game("log --last 1")["entries"][0]["entry"]) + 1
    table.act(f"blast X,Y --dice {dice},{made},{missed}")
    table.game(f"correct {entry} --dice {dice},{missed},{made} --reason swapped")
    assert table.lost("X", "Y") == [7, 3]


def test_a_what_if_supposes_another_save(table):
    entry = blast(table)["entry"]
    other = table.game(f"replay --what-if {entry}:X.save={table.spell.missed}")
    x = other["frames"][-1]["fighters"]["X"]
    assert (other["diverges_at"], x["max_hp"] - x["hp"]) == (entry, 7)


def test_outside_a_fight_it_is_a_saved_roll(table):
    _, dice, made, missed = table.spell
    rolls = table.game(f"fight act C blast --dice {dice}")["rolls"]
    assert (rolls[-1]["purpose"], rolls[-1]["total"]) == ("damage", 7)
    assert table.game(f"roll blast --by C --dice {dice}")["rolls"] == rolls
    table.game(f"fight act C blast X,Y --dice {dice},{made},{missed}")
    assert table.lost("X", "Y") == [3, 7]
    table.game.refuses("fight act A blast", "fight.none-open")


def test_a_player_plays_their_own_whatever_its_keys(table):
    table.start()
    reply = run(table.game.campaign, "fight act C blast X,Y", sender="player:Chloé")
    assert "blast" in reply.text
    assert table.game("audit")["problems"] == []


def test_a_waiting_spell_still_reaches_those_who_are_left(new_game):
    game = new_game("edad")
    game("character add A\ncharacter add X --npc\ncharacter add Y --npc")
    game("fight start --side a=A --side b=X,Y --order A,X,Y\nfight act A cast X,Y damage=3")
    before = game("damage X 99")["fighters"]["Y"]["hp"]
    assert game("fight next")["fighters"]["Y"]["hp"] == before - 3


def test_one_roll_is_held_against_each_target(game):
    game("fight start --side a=A --side b=X,B --order A,X,B")
    answer = game("fight act A sweep X,B roll=1d20 vs=armour damage=1d6 --dice 12,5")
    assert answer["success"]
    assert [answer["fighters"][name]["hp"] for name in "XB"] == [15, 11]


def test_the_table_never_learns_the_keys_of_an_npc(new_game):
    def told(dc):
        game = new_game("classic")
        game("character add A --player Anne hp=20\ncharacter add X --npc")
        game(f"action add X spit damage=1d6 save=wis dc={dc} half=yes")
        game("fight start --side a=A --side b=X --order X,A\nfight act X spit A --dice 4,19")
        return game.text("log --as Anne"), game.text("replay --as Anne")

    assert told(11) == told(17)


def test_a_batch_is_a_target_only_for_what_is_meant_for_several(game):
    game("character add Rat --npc --count 2 hp=9\nfight start --side a=A --side b=Rat")
    game("action add A bolt damage=1\naction add A hail damage=2 targets=2")
    game.refuses("fight react A bolt Rat", "input.ambiguous")
    game.refuses("fight react A hail Rat,A", "action.too-many-targets", most=2)
    fighters = game("fight react A hail Rat")["fighters"]
    assert (fighters["Rat1"]["hp"], fighters["Rat2"]["hp"]) == (7, 7)


def test_what_cannot_be_played_is_refused_before_any_die(new_game):
    game = new_game("edad")
    game("character add A\ncharacter add X --npc\ncharacter add Y --npc")
    game("fight start --side a=A --side b=X,Y --order A,X,Y")
    game.refuses("fight act A attack X,Y", "action.one-target")
    game.refuses("fight act A cast X damage=1 save=agility", "action.save-needs-dc")
    game.refuses("fight act A cast X damage=1 half=yes", "action.needs.save")
    game.refuses("fight act A cast X damage=1 save=zzz dc=9", "input.unknown")
    game.refuses("fight act A cast save=agility dc=9", "fight.effect-needs-target")
    game("damage Y 99")
    game.refuses("fight act A cast X,Y damage=1", "fight.target-down", name="Y")


def test_a_target_that_lacks_the_stat_is_named(game):
    game("action add A shot roll=1d20 vs=armour damage=1\nfight start --side a=A --side b=X,Y")
    game.refuses("fight react A shot X,Y", "action.no-such-stat", name="Y", stat="armour")


def test_in_event_healing_the_party_reaches_the_fallen(new_game):
    game = cast(new_game, "event")
    game("damage A 60\nfight start --side a=A,C --side b=X --order C,X,A")
    assert not game("fight act C heal party")["fighters"]["A"]["down"]


def test_in_event_a_defence_covers_several_and_nobody_intercepts_a_blow_at_several(new_game):
    game = cast(new_game, "event")
    game("fight start --side a=A,B,C --side b=X --order X,A,B,C")
    game("fight react A defend A,B bonus=50\nfight react C intercept A advantage=light")
    fighters = game("fight act X attack A,B,C --dice 40,6")["fighters"]
    assert [f["max_hp"] - f["hp"] for f in map(fighters.get, "ABC")] == [0, 0, 10]


class Blaster(RandomPlayer):
    def pick(self):
        blasts = [line for line in self.game("fight show")["choices"] if "blast" in line]
        if not blasts or self.random.random() < 0.5:
            return super().pick()
        return self._step(self.random.choice(blasts) + self.random.choice(["", ",B", ",X,Y"]))


@pytest.mark.parametrize("seed", range(int(os.environ.get("EDAD_FIGHTS", "1"))))
def test_random_fights_with_named_actions_replay_as_they_were_played(table, seed):
    game = table.game
    keys = table.spell.keys.replace("with=fire", "kind=arcane")
    game(
        f"action add A,B,C,X,Y,Z blast {keys} half=yes condition=dazed rounds=2\nheal A,X 4 --temp"
    )
    steps = list(Blaster(game, seed).play(25))
    assert any("blast" in step.line and step.answer for step in steps)
    shown = game("fight show")["fighters"]
    assert game("replay")["frames"][-1]["fighters"] == shown
    assert game("audit")["problems"] == []
