import pytest

from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal


def item(game, name, who="A"):
    return game(f"sheet {who}")["items"][name]


@pytest.mark.parametrize(
    ("words", "id", "facts"),
    [
        ("sword short", "sword", {"load": 2, "hit": 2, "damage": 29}),
        ("épée longue", "sword", {"load": 4, "hit": -2, "damage": 31}),
        ("sword keen +2", "sword", {"critical": 17, "damage": 32, "hp": 60, "hit": 0}),
        ("arc long tension 3", "longbow", {"damage": 3, "place": "both", "hp": 40}),
        ("arbalète lourde", "heavy-crossbow", {"damage": 4, "die": "1d10"}),
        ("épée à deux mains +1", "greatsword", {"load": 4, "critical": 19}),
        ("light-crossbow", "light-crossbow", {"place": "main", "damage": 0}),
        ("plate light", "plate", {"load": 12, "hp": 200, "guard": 15}),
        ("cuir lourde +1", "leather", {"load": 12, "hp": 400}),
        ("corde load=3", "corde", {"load": 3, "place": "carried"}),
    ],
)
def test_an_item_and_its_keywords_give_its_numbers(game, words, id, facts):
    game(f"character add A str=40\nequip A {words}")
    assert facts.items() <= item(game, id).items()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("dagger short", "edad.wrong-keyword"),
        ("sword vital", "edad.wrong-keyword"),
        ("crossbow pull=1", "edad.wrong-keyword"),
        ("sword short long", "edad.opposite-keywords"),
        ("sword +1 +2", "input.key-twice"),
        ("sword shiny", "input.unknown-key-near"),
        ("longbow pull", "input.not-whole"),
        ("swrod", Message("input.unknown-near", near="sword")),
        ("bare-hands", Message("input.unknown", what=Message("word.item"))),
    ],
)
def test_a_wrong_keyword_or_item_is_refused(game, words, cause):
    game("character add A")
    game.refuses(f"equip A {words}", cause)


def test_a_refusal_names_the_full_hands_and_the_item_can_still_be_carried(game):
    game("character add A --item greataxe")
    game.refuses("equip A buckler", "edad.holding.both", item=Message("edad.item.greataxe"))
    assert game("equip A buckler stowed\nsheet A")["figures"]["load"] == 6


def test_a_forearm_shield_shares_its_hands_allowance(game):
    feats = "--feat weapon-handling:dagger --feat shield-training"
    game(f"character add A {feats} --item dagger --item dagger --item buckler")
    places = {id: facts["place"] for id, facts in game("sheet A")["items"].items()}
    assert places == {"dagger": "main", "dagger-2": "off", "buckler": "main"}
    game.refuses("equip A buckler", "edad.hands-full")


def test_a_bow_takes_both_hands_however_light(game):
    game("character add A --feat weapon-handling:bow --feat weapon-handling:dagger --item dagger")
    game.refuses("equip A shortbow", "edad.hands-full", needs=Message("edad.needs-both-hands"))


def test_two_armours_are_worn_at_most_and_their_loads_add(game):
    game("character add A --item mail")
    assert "−15 on every skill" in game.text("equip A plate")
    assert [item(game, name)["place"] for name in ("mail", "plate")] == ["inner", "outer"]
    game.refuses("equip A leather", "edad.too-many-armours")


def test_putting_an_item_away_does_not_repair_it(duel):
    fight = duel("", "--item plate")
    game = fight.game
    fight.turn("attack B --dice 12,3")
    assert game("fight end\nunequip B plate\nsheet B")["items"] == {}
    game.reopen()
    assert "397 HP left" in game.text("equip B plate")
    game("unequip B plate --stow\nequip B plate")
    assert item(game, "plate", "B")["hp"] == 397
    game("unequip B plate\nequip B plate new\nequip B plate")
    assert [item(game, name, "B")["hp"] for name in ("plate", "plate-2")] == [400, 397]
    game('repair B "plaques 2"')
    assert item(game, "plate-2", "B")["hp"] == 400


def test_a_broken_weapon_is_of_no_use_until_repaired(duel):
    fight = duel("str=40", "--item dagger")
    game = fight.game
    game("fight act A attack B --dice 12,3\nfight react B parry --dice 19")
    assert "dagger breaks" in game.text("fight next")
    assert (fight.item("B", "dagger")["hp"], fight.item("B", "dagger")["broken"]) == (0, True)
    game("fight act A attack B")
    game.refuses("fight react B parry with=dagger", "edad.broken")
    game("repair B dagger\nfight react B parry")


def test_a_broken_armour_guards_no_more(duel):
    fight = duel("str=120", '--item "leather light"')
    assert [fight.damage("--dice 12,1") for _ in range(2)] == [0, 111]


def test_drawing_takes_a_simple_action_and_stows_what_is_in_the_way(duel):
    fight = duel('--item shortbow --item "sword stowed"')
    fight.game.refuses("fight act A attack B with=sword", "edad.not-in-hand")
    assert fight.cost("draw") == "simple"
    fight.turn("draw with=épée")
    assert [fight.item("A", name)["place"] for name in ("shortbow", "sword")] == ["stowed", "both"]
    fight.game("option edad.draw complex")
    assert fight.cost("draw") == "complex"


@pytest.mark.parametrize(("item", "cause"), [("sword", "already in use"), ("leather", "not fit")])
def test_what_cannot_be_drawn_is_refused_with_its_own_cause(duel, item, cause):
    fight = duel("--item sword --item leather")
    with pytest.raises(Refusal) as refused:
        fight.game(f"fight act A draw with={item}")
    assert cause in refused.value.render("en")


def test_what_was_taken_off_the_sheet_is_drawn_again_as_it_was(duel):
    fight = duel('--item "sword +2"')
    fight.game("unequip A sword")
    fight.turn("draw with=sword")
    assert fight.item("A", "sword")["keywords"] == {"magic": 2}


@pytest.mark.parametrize(("armour", "turns"), [("leather", 1), ("plate", 3), ("plate handy", 1)])
def test_armour_is_put_on_in_complex_actions(duel, armour, turns):
    fight = duel(f'--item "{armour} stowed"')
    assert fight.cost("don") == "complex"
    places = []
    for _ in range(turns):
        fight.turn("don")
        places.append(fight.item("A", armour.split()[0])["place"])
    assert places == ["stowed"] * (turns - 1) + ["worn"]


def test_a_heavy_crossbow_takes_a_complex_and_a_simple_action_to_reload(duel):
    fight = duel("str=16 --item heavy-crossbow")
    fight.game.refuses("fight act A reload", "edad.nothing-to-reload")
    assert fight.damage("--dice 15,5") == 9
    for cost in ("complex", "simple"):
        fight.game.refuses("fight act A attack B", "edad.unloaded")
        assert fight.cost("reload") == cost
        fight.turn("reload")
    assert fight.damage("--dice 15,1") == 5


def test_a_bows_pull_needs_the_strength_and_adds_no_more(duel):
    assert duel('str=15 --item "longbow pull=2"').damage("--dice 15,3") == 5
    weak = duel('str=11 --item "longbow pull=2"').game
    weak.refuses("fight act A attack B", "edad.too-weak", pull=2)


def test_a_thrown_dagger_adds_strength_and_must_be_picked_up(duel):
    fight = duel("str=12 --item dagger --feat weapon-handling:dagger")
    assert fight.damage("thrown=yes --dice 15,3") == 5
    assert fight.game("sheet A")["figures"]["load"] == 0
    assert "bare-handed" in fight.game("fight act A attack B")["warnings"][0]
    fight.game("undo")
    assert fight.cost("draw") == "simple"
    duel("--item sword").game.refuses("fight act A attack B thrown=yes", "edad.not-throwable")


def test_shots_are_at_minus_four_for_a_moving_target_and_in_melee(duel):
    assert duel("--item shortbow").to_hit("moving=yes melee=yes") == -8
    duel("--item sword").game.refuses("fight act A attack B moving=yes", "edad.only-for-shots")


def test_drawing_what_is_not_on_the_sheet_is_not_told_as_stowing_it(duel):
    game = duel("--item sword").game
    assert "stows" not in game.text("fight act A draw with=axe")
    assert "A stows sword. A equips axe." in game.text("fight next")


@pytest.mark.parametrize(
    ("name", "item", "skill"),
    [
        ("couteau", "dagger", "dagger"),
        ("marteau de guerre", "hammer", "mace"),
        ("masse légère", "light-mace", "mace"),
        ("masse lourde", "maul", "mace"),
        ("épieu", "spear", "staff"),
        ("pique", "pike", "halberd"),
        ("arbalète de poing", "light-crossbow", "crossbow"),
    ],
)
def test_each_weapon_that_the_game_names_is_found_with_its_skill(duel, name, item, skill):
    armed = duel(f'{skill}=3 --item "{name}"')
    assert list(armed.game("sheet A")["items"]) == [item]
    assert armed.to_hit() == 3


def test_only_metal_armour_can_be_handy(duel):
    game = duel().game
    game.refuses("equip B leather handy", "edad.wrong-keyword", keyword="handy")
    assert game("equip B mail handy")["entry"]


@pytest.mark.parametrize(
    ("item", "warned"),
    [
        ("arc long +3", True),
        ("shortbow pull=3", False),
        ("shortbow +1 pull=3", False),
        ("sword +3", False),
    ],
)
def test_a_bow_s_bonus_is_said_to_be_magic(duel, item, warned):
    warnings = duel().game(f"equip B {item}")["warnings"]
    assert any("pull=3" in warning for warning in warnings) is warned
