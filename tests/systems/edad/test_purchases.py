import pytest

from edad.ledger.core.state.campaign import State
from edad.ledger.systems.edad.catalogue import catalogue_of

# What each feat needs, as it is typed on a sheet, and what its refusal then names.
HANDLING = ("--feat weapon-handling:axe", "Weapon handling (axe)")
NEEDS = {
    "cold-blood": ("will=5", "5 ranks of will"),
    "uncanny-dodge": ("agility=5", "5 ranks of agility"),
    "die-hard": ("resistance=5", "5 ranks of resistance"),
    "toughness": ("resistance=5", "5 ranks of resistance"),
    "armour-mastery": ("--feat armour-training", "Armour training"),
    "shield-mastery": ("--feat shield-training", "Shield training"),
    "berserk": ("resistance=5", "5 ranks of resistance"),
    "weapon-handling:axe": ("axe=5", "5 ranks of axe"),
    "weapon-mastery:axe": ("axe=10 --feat weapon-handling:axe", "10 ranks of axe"),
    "critical-weapon:axe": HANDLING,
    "quick-weapon:axe": HANDLING,
    "rapid-reload": ("--feat weapon-handling:crossbow", "Weapon handling (crossbow)"),
    "cleave": ("--feat quick-weapon:bow", "Quick weapon"),
    "feint": ("--feat cleave", "Cleave"),
    "sunder": ("--feat power-attack", "Power attack"),
    "sneak-attack": ("agility=5", "5 ranks of agility"),
    "precise-attack": ("agility=5", "5 ranks of agility"),
}
FEATS = [f"{id}:axe" if feat.per_weapon else id for id, feat in catalogue_of(State()).feats.items()]


def offered(game, who):
    return {(offer["kind"], offer["id"]): offer for offer in game(f"sheet {who}")["offers"]}


def test_each_of_the_27_feats_is_offered_and_sold_once_its_needs_are_met(game):
    assert len(FEATS) == 27
    # Scores do not stand in for ranks.
    game("character add Novice dex=20 con=20 int=20 --feat weapon-handling:sword")
    for nth, feat in enumerate(FEATS):
        grant, named = NEEDS.get(feat, ("", None))
        assert (("feat", feat) in offered(game, "Novice")) == (named is None)
        if named:
            assert named in game.refused(f"buy Novice feat {feat}")
        game(f"character add P{nth} {grant}")
        assert offered(game, f"P{nth}")["feat", feat]["price"] == 5
        assert game(f"buy P{nth} feat {feat}\nsheet P{nth}")["karma"] == 55


def test_every_purchase_undone_gives_back_the_karma_and_the_sheet(game):
    game("character add A will=5 agility=5 resistance=5 axe=10 bow=5 --item axe --item plate")
    feats = ["weapon-handling:crossbow", *FEATS]
    game("character set A crossbow=5")
    others = [f"{kind} {id}" for kind, id in offered(game, "A") if kind != "feat"]
    assert len(others) > 20
    for purchase in [*others, *(f"feat {feat}" for feat in feats)]:
        before = game("sheet A")
        after = game(f"buy A {purchase}\nsheet A")
        assert after["karma"] < before["karma"]
        assert {**after, "karma": before["karma"]} != before
        assert game("undo\nsheet A") == before
        if purchase.startswith("feat"):
            game(f"buy A {purchase}")


@pytest.mark.parametrize("feat", ["toughness", "berserk"])
def test_each_further_rank_needs_five_more_of_resistance(game, feat):
    game(f"character add A resistance=9\nbuy A feat {feat}")
    assert "10 ranks of resistance" in game.refused(f"buy A feat {feat}")
    assert game(f"buy A skill resistance\nbuy A feat {feat}\nsheet A")["feats"] == [feat, feat]


def test_other_feats_are_taken_once_and_a_second_grant_adds_nothing(game):
    game("character add A --feat armour-training --feat armour-training --item harness")
    assert "already has" in game.refused("buy A feat armour-training")
    assert game("sheet A")["figures"]["load"] == 16


def test_handling_and_mastery_raise_a_weapons_cap(game):
    game("character add A\nbuy A skill axe 5")
    assert "Weapon handling (axe) raises it" in game.refused("buy A skill axe")
    game("buy A feat maniement:hache\nbuy A skill axe 5")
    assert "Weapon mastery (axe) raises it" in game.refused("buy A skill axe")
    game("buy A feat weapon-mastery:axe\nbuy A skill axe 4")
    assert offered(game, "A")["skill", "axe"]["most"] == 1
    game("buy A skill axe")
    assert "cap is 15" in game.refused("buy A skill axe")
    assert ("skill", "axe") not in offered(game, "A")


def test_a_feat_is_named_with_a_weapon_only_when_it_is_bought_for_one(game):
    game("character add A")
    assert "Say which" in game.refused("buy A feat quick-weapon")
    assert "not tied" in game.refused("buy A feat cleave:axe")
    assert "Unknown skill" in game.refused("buy A feat weapon-handling:bluff")
