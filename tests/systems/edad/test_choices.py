"""Random fights between characters who have every feat and every sort of gear."""

import random

import pytest

from edad.ledger.core.state.campaign import State
from edad.ledger.refusal import Refusal
from edad.ledger.systems.edad.actions import VERBS
from edad.ledger.systems.edad.catalogue import catalogue_of

GEAR = {
    "A": ("sword", "buckler", "heavy-crossbow stowed", "plate stowed"),
    "B": ("dagger", "dagger stowed", "shortbow stowed", "leather light"),
    "X --npc": ("crossbow", "greataxe stowed", "mail stowed"),
    "Y --npc": ("hatchet", "mail vital"),
}


def muster(game):
    catalogue = catalogue_of(State())
    feats = [
        f"--feat {id}:{skill}" if feat.per_weapon else f"--feat {id}"
        for id, feat in catalogue.feats.items()
        for skill in (("sword", "dagger", "bow", "crossbow") if feat.per_weapon else [None])
    ]
    for who, gear in GEAR.items():
        items = " ".join(f'--item "{item}"' for item in gear)
        own = "" if who.startswith("Y") else " ".join(feats)
        game(f"character add {who} str=20 con=90 reactivity=9 {items} {own}")
    return game("fight start --side a=A,B --side x=X,Y")


def is_accepted(game, line):
    try:
        game(line)
    except Refusal:
        return False
    game("undo")
    return True


@pytest.mark.parametrize("seed", range(2))
def test_random_choices_are_accepted_and_are_decided_the_same_again(new_game, seed):
    game, chance = new_game(seed=seed), random.Random(seed)
    frame = muster(game)
    for _ in range(60):
        seen = game("fight show --as table")
        assert set(seen["choices"]) <= set(frame["choices"])
        assert (seen["order"], seen["may_act"]) == (frame["order"], frame["may_act"])
        frame = game(chance.choice(frame["choices"]))
        assert all(fighter["reactivity"] >= 0 for fighter in frame["fighters"].values())
    assert frame["round"] > 3
    audit = game("audit")
    assert (audit["ok"], audit["problems"]) == (True, [])
    assert not any("{" in game.text(f"replay --lang {language}") for language in ("en", "fr"))


def test_every_choice_is_accepted_and_every_kind_of_action_that_is_accepted_is_a_choice(game):
    frame, chance = muster(game), random.Random(4)
    for step in range(24):
        if step % 6 == 5:
            assert all(is_accepted(game, line) for line in frame["choices"])
            listed = {tuple(line.split()[2:4]) for line in frame["choices"]}
            for who in frame["order"]:
                command = "act" if who in frame["may_act"] else "react"
                for verb in (verb for verb in VERBS if (who, verb) not in listed):
                    target = ("X" if who in "AB" else "A") if VERBS[verb].aim != "none" else ""
                    assert not is_accepted(game, f"fight {command} {who} {verb} {target}")
        frame = game(chance.choice(frame["choices"]))
