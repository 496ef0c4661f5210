"""Commands as a GM first types them, and their answers in French."""

import pytest
from tests.support import interviewed

from edad.ledger.core.system import SYSTEMS, load_system
from edad.ledger.messages import Message


@pytest.fixture
def table(game):
    game("""
        character add Thorgal --player Hugo str=18 con=30
        character add Gobelin --npc --count 2 --item dagger
        character add Ogre --npc con=30
    """)
    return game


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_action_with_stray_words_is_refused_with_an_example_that_works(new_game, system):
    game = new_game(system)
    game("character add A")
    refusal = game.refuses(
        "action add A épée attaque +5 1d8+3", "action.stray-words", words="+5 1d8+3"
    )
    for language in ("en", "fr"):
        example = refusal.message.values["example"].render(language).partition(",")[0]
        game(f"action add A épée {example}")
    assert game("sheet A")["actions"]["épée"]
    if load_system(system).fights.any_verb:
        for idle in ("", "attaque", "contre=12"):
            game.refuses(f"action add A hache {idle}", "action.does-nothing")
        assert game("action add A hache jet=1d20 dégâts=1d6")["warnings"]


@pytest.mark.parametrize(
    ("system", "action"),
    [("edad", "cast cost=bogus"), ("edad", "test skill=bogus"), ("event", "attack slot=bogus")],
)
def test_a_choice_is_checked_as_it_is_saved(new_game, system, action):
    game = new_game(system)
    game("character add A")
    game.refuses(f"action add A coup {action}", "input.unknown", text="bogus")


@pytest.mark.parametrize(("system", "verb"), [("edad", "sort"), ("classic", "")])
def test_a_saved_switch_goes_by_its_bare_word(new_game, system, verb):
    game = new_game(system)
    keys = f"{verb} dégâts=3d6 sauvegarde=agilité DD=14 moitié"
    game(f"character add A agility=1\naction add A feu {keys}\naction add A gel {keys}=oui")
    actions = game("sheet A")["actions"]
    assert actions["feu"] == actions["gel"]


@pytest.mark.parametrize("names", ["", "gobelins ogre"])
def test_the_fallen_are_looted(table, names):
    table.refuses("butin", "fight.none-fallen")
    table("""
        give Ogre 50 po
        fight start --side a=party --side b=Gobelin,Ogre
        damage Gobelin,Ogre 99
        fight end
    """)
    table(f"butin {names}")
    purse = table("purse")
    assert (purse["goods"], len(purse["items"])) == ({"po": 50}, 2)


def test_a_condition_needs_no_add_and_says_what_its_length_counts(table):
    table("fight start --side a=party --side b=Ogre")
    assert "2 de ses propres tours" in table.text("état ogre étourdi 2 tours --lang fr")
    assert "étourdi (2 de ses tours)" in table.text("fight show --lang fr")
    table.refuses("état ogre retier étourdi", "input.unknown-near", near="remove")
    table("état ogre à terre\nétat Thorgal sonné")
    assert table("état ogre ajouter lent 2 tours")["warnings"]


def test_the_kind_of_a_purchase_is_inferred(table):
    table("acheter Thorgal hache 5, résistance 5, Robustesse, maniement de l'arme hache, force 1")
    table("acheter Thorgal Joueur")
    table("acheter Thorgal compétence perception 1, Ambidextrie")
    sheet = table("sheet Thorgal")
    assert sheet["feats"] == ["toughness", "weapon-handling:axe", "gambler", "ambidexterity"]
    assert (sheet["stats"]["str"], sheet["karma"]) == (19, 24)
    table.refuses("acheter Thorgal Robustese", "input.unknown-near", near={"toughness"})


def test_an_interview_takes_lists(game):
    interviewed(game, "Pia", *[""] * 4, "int 16, dex 12 for=18", "", "", "", "bâton, cuir", "", "o")
    game("character add")
    sheet = game("sheet Pia")
    assert (sheet["stats"]["int"], sheet["stats"]["dex"]) == (16, 12)
    assert list(sheet["items"]) == ["staff", "leather"]


def test_a_hoard_keeps_the_warning_for_its_first_goods_and_knows_its_last(table):
    table("give Ogre 50 rubis")
    table("\n".join(f"give Ogre relique-{number}" for number in range(120)))
    warning = Message("belongings.close", thing="rubi", close=["rubis"]).render("en")
    assert table("give Thorgal 2 rubi")["warnings"] == [warning]
    assert table("give Thorgal relique-119")["warnings"] == []


@pytest.mark.parametrize(("first", "second"), [("po", "pièces d'or"), ("gold pieces", "GP")])
def test_initials_are_not_a_second_pile_in_silence(table, first, second):
    table(f"give Ogre 50 {first}")
    warning = Message("belongings.close", thing=second, close=[first]).render("en")
    assert table(f"give Thorgal 7 {second}")["warnings"] == [warning]


def test_french_suggestions_and_lists_show_no_id(table):
    for line, key in (
        ("character set Thorgal arcanes=5", "input.unknown-key-near"),
        ("test Thorgal arcanaa", "input.unknown-near"),
        ("why Thorgal arcanaa", "sheet.near-field"),
    ):
        suggested = table.refuses(line, key).render("fr").partition("»")[2]
        assert "arcane" in suggested and "arcana" not in suggested
    assert "arcana" not in table.text("catalogue --lang fr")


def test_one_of_a_plural_and_a_parried_blow_read_well_in_french(table):
    assert "1 × pièces d'or" in table.text('give Thorgal 1 "pièces d\'or" --lang fr')
    table("""
        fight start --side a=party --side b=Gobelin --order Thorgal,Gobelin
        fight act Thorgal attack Gobelin1 --dice 15,1
        fight react Gobelin1 parry --dice 19
    """)
    told = " ".join(table.text("fight next --lang fr").split())
    assert "ce qui suffit, mais pas contre le jet de Gobelin1 (19)" in told
    assert "s'abîme (dague)" in told


def test_full_hands_say_how_to_hold_both(table):
    table("equip Thorgal axe")
    table.refuses("equip Thorgal shield", "edad.both.shield")
    table("""
        character set Thorgal --feat weapon-handling:axe --feat shield-training
        equip Thorgal buckler
    """)
    assert list(table("sheet Thorgal")["items"]) == ["axe", "buckler"]
