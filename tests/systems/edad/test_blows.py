"""Attacks, parries, dodges, feints and spells."""

import pytest


def test_an_attack_reads_term_by_term(duel):
    game = duel("dex=12 sword=5 --item sword --feat weapon-handling:sword", "--item leather").game
    assert "A: attack on B (sword, complex action)." in game.text(
        "fight act A attack B --dice 14,5"
    )
    told = game.text("fight next")
    assert "14 + 7 sword + 2 handling = 23, beats the leather's 13: success. Damage: 5." in told


def test_a_blow_must_beat_the_defence_which_is_an_option(duel):
    fight = duel()
    assert [fight.damage(f"--dice {face},2") for face in (10, 11)] == [0, 2]
    fight.game("option edad.defence 11")
    assert [fight.damage(keys) for keys in ("--dice 11,2", "bonus=1 --dice 11,2")] == [0, 2]


def test_a_blow_does_one_damage_at_least(duel):
    assert duel("str=4").damage("--dice 15,2") == 1


def test_excess_load_weighs_on_attacks(duel):
    assert duel("--item sword --item mail").to_hit() == -3


def test_a_critical_multiplies_the_die_alone_and_only_on_the_body(duel):
    assert duel('str=12 --item "sword +1"').damage("--dice 19,3") == 3 * 2 + 1 + 2
    stopped = duel("dex=5 --item sword", "--item harness")
    stopped.turn("attack B --dice 20,3")
    assert stopped.item("B", "harness")["hp"] == 497
    assert duel("--item sword", '--item "mail vital"').damage("--dice 20,3") == 3


def test_the_first_armour_that_is_not_beaten_takes_the_blow(duel):
    fight = duel("", "--item plate --item leather")
    assert [fight.damage(f"--dice {face},{face - 12}") for face in (13, 14)] == [0, 0]
    assert [fight.item("B", name)["hp"] for name in ("leather", "plate")] == [199, 398]
    assert fight.damage("--dice 16,3") == 3


@pytest.mark.parametrize(
    ("b", "react", "face"),
    [
        ("dex=11 agility=2", "dodge", 12),
        ('dex=11 sword=2 --item "sword short" --feat weapon-handling:sword', "parry", 8),
        ("dex=11 --item shield", "parry", 10),
    ],
)
def test_a_guard_that_ties_holds(duel, b, react, face):
    fight = duel("", b)
    assert fight.damage("--dice 15,3", f"{react} --dice {face}") == 0
    assert fight.damage("--dice 15,3", f"{react} --dice {face - 1}") == 3


def test_a_guard_needs_an_attack_and_a_parry_needs_an_item(duel):
    game = duel("", "--item mail").game
    game.refuses("fight react B dodge", "edad.not-attacked")
    game("fight act A attack B")
    game.refuses("fight react B parry", "edad.nothing-to-parry-with")
    game.refuses("fight react B parry with=mail", "edad.not-a-weapon")


def test_a_flanked_target_can_still_parry(duel):
    assert duel("", "--item shield").damage("flank=yes --dice 12,3", "parry --dice 15") == 0


def test_a_dodge_meets_the_attack_in_front_and_not_the_one_from_the_flank(game):
    game("character add A\ncharacter add C reactivity=9\ncharacter add B con=20 reactivity=9")
    game("fight start --side a=A,C --side b=B --order A,C,B\nfight act A attack B --dice 15,1")
    game("fight react C attack B flank=yes --dice 15,2\nfight react B dodge --dice 19")
    assert game("fight next")["fighters"]["B"]["hp"] == 18


def test_the_surprised_guard_again_after_their_first_turn(duel):
    fight = duel("", "", "--surprised b")
    fight.turn("move")
    assert fight.damage("--dice 12,3", "dodge --dice 15") == 0


def test_a_feint_bares_its_target_to_one_attack_when_it_succeeds(duel):
    fight = duel("bluff=2", "psychology=2 --item shield")
    fight.turn("feint B --dice 10,10")
    assert fight.damage("--dice 12,3", "parry --dice 15") == 0
    fight.turn("feint B --dice 11,10")
    fight.game("fight act A attack B --dice 2")
    fight.game.refuses("fight react B parry", "edad.feinted")
    fight.game("fight next\nfight pass B\nfight next")
    assert fight.damage("--dice 12,3", "parry --dice 15") == 0


def test_a_spell_is_told_by_name_and_goes_straight_to_the_body(duel):
    game = duel("", "--item harness").game
    game('fight act A cast B name="Rayon de givre" damage=1d6+1 --dice 4')
    told = game.text("fight next")
    assert "A casts Rayon de givre on B." in told
    assert "now 195" in told


def test_a_sleeper_can_only_pass_and_wakes_when_wounded(duel):
    fight = duel()
    fight.game("fight act A cast B condition=endormi\nfight next")
    fight.game.refuses("fight act B attack A", "edad.asleep")
    assert fight.game("fight show")["choices"] == ["fight pass B"]
    fight.game("fight pass B\nfight next")
    assert fight.turn("attack B --dice 15,1")["fighters"]["B"]["conditions"] == []


def test_one_put_to_sleep_loses_the_action_unless_the_gm_had_overruled_the_sleep(duel):
    fight = duel()
    assert fight.damage("--dice 15,3", "cast A cost=simple condition=asleep") == 0
    assert fight.damage('--dice 15,3 --force "somnambule"') == 3


def test_an_attack_is_lost_when_its_weapon_has_gone(duel):
    game = duel("--item sword").game
    game("fight act A attack B\nunequip A sword")
    assert "is lost" in game.text("fight next")


def test_the_table_learns_nothing_of_an_npcs_sheet_from_its_actions(new_game):
    feats = "--feat weapon-handling:axe --feat quick-weapon:axe --feat power-attack"
    seen = []
    for sheet, keys in (("--item mace", ""), (f'axe=4 {feats} --item "axe +1"', "power=1")):
        game = new_game()
        game(f"character add A con=30\ncharacter add X --npc str=12 {sheet}")
        game("fight start --side a=A --side x=X --order X,A")
        game(f"fight act X attack A {keys} --dice 2,3\nfight next")
        seen.append([game.text(f"{read} --as table") for read in ("log", "replay")])
        assert "axe" not in str(game("log --as table"))
    assert seen[0] == seen[1]
