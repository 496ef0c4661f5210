import pytest

from edad.ledger.core.state.campaign import State
from edad.ledger.messages import Message
from edad.ledger.systems.edad.catalogue import catalogue_of


def lacks_ranks(ranks, skill):
    return Message("edad.lacks-ranks", ranks=ranks, skill=Message(f"edad.skill.{skill}"))


def lacks_feat(feat):
    return Message("edad.lacks-feat", feat=Message(f"edad.feat.{feat}"))


def lacks_handling(weapon):
    feat, skill = Message("edad.feat.weapon-handling"), Message(f"edad.skill.{weapon}")
    return Message("edad.lacks-feat", feat=Message("edad.for-weapon", feat=feat, weapon=skill))


# What each feat needs, as it is typed on a sheet, and what its refusal then names.
HANDLING = ("--feat weapon-handling:axe", lacks_handling("axe"))
NEEDS = {
    "cold-blood": ("will=5", lacks_ranks(5, "will")),
    "uncanny-dodge": ("agility=5", lacks_ranks(5, "agility")),
    "die-hard": ("resistance=5", lacks_ranks(5, "resistance")),
    "toughness": ("resistance=5", lacks_ranks(5, "resistance")),
    "armour-mastery": ("--feat armour-training", lacks_feat("armour-training")),
    "shield-mastery": ("--feat shield-training", lacks_feat("shield-training")),
    "berserk": ("resistance=5", lacks_ranks(5, "resistance")),
    "weapon-handling:axe": ("axe=5", lacks_ranks(5, "axe")),
    "weapon-mastery:axe": ("axe=10 --feat weapon-handling:axe", lacks_ranks(10, "axe")),
    "critical-weapon:axe": HANDLING,
    "quick-weapon:axe": HANDLING,
    "rapid-reload": ("--feat weapon-handling:crossbow", lacks_handling("crossbow")),
    "cleave": ("--feat quick-weapon:bow", lacks_feat("quick-weapon")),
    "feint": ("--feat cleave", lacks_feat("cleave")),
    "sunder": ("--feat power-attack", lacks_feat("power-attack")),
    "sneak-attack": ("agility=5", lacks_ranks(5, "agility")),
    "precise-attack": ("agility=5", lacks_ranks(5, "agility")),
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
            game.refuses(f"buy Novice feat {feat}", named)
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
    game.refuses(f"buy A feat {feat}", lacks_ranks(10, "resistance"))
    assert game(f"buy A skill resistance\nbuy A feat {feat}\nsheet A")["feats"] == [feat, feat]


def test_other_feats_are_taken_once_and_a_second_grant_adds_nothing(game):
    game("character add A --feat armour-training --feat armour-training --item harness")
    game.refuses("buy A feat armour-training", "character.feat-owned")
    assert game("sheet A")["figures"]["load"] == 16


def test_handling_and_mastery_raise_a_weapons_cap(game):
    game("character add A\nbuy A skill axe 5")
    game.refuses(
        "buy A skill axe",
        "edad.over-weapon-cap",
        feat=Message(
            "edad.for-weapon",
            feat=Message("edad.feat.weapon-handling"),
            weapon=Message("edad.skill.axe"),
        ),
    )
    game("buy A feat maniement:hache\nbuy A skill axe 5")
    game.refuses(
        "buy A skill axe",
        "edad.over-weapon-cap",
        feat=Message(
            "edad.for-weapon",
            feat=Message("edad.feat.weapon-mastery"),
            weapon=Message("edad.skill.axe"),
        ),
    )
    game("buy A feat weapon-mastery:axe\nbuy A skill axe 4")
    assert offered(game, "A")["skill", "axe"]["most"] == 1
    game("buy A skill axe")
    game.refuses("buy A skill axe", "edad.over-cap", cap=15)
    assert ("skill", "axe") not in offered(game, "A")


def test_a_feat_is_named_with_a_weapon_only_when_it_is_bought_for_one(game):
    game("character add A")
    game.refuses("buy A feat quick-weapon", "edad.feat-needs-weapon")
    game.refuses("buy A feat cleave:axe", "edad.feat-takes-no-weapon")
    game.refuses("buy A feat weapon-handling:bluff", "input.unknown", what=Message("word.skill"))
