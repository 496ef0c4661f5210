import pytest


def hp(answer, who="X"):
    return answer["fighters"][who]["hp"]


@pytest.mark.parametrize(
    ("defence", "value"), [("melee", 35), ("ranged", 8), ("magic", 13), ("psychic", 17)]
)
def test_each_defence_comes_from_the_sheet_with_its_own_bonuses(fight, defence, value):
    def lands(face):
        answer = fight(f"fight act A attack X defence={defence} --dice {face}")
        fight("undo")
        return answer["success"]

    fight("character set X intelligence=13 will=17")
    assert (lands(value), lands(value + 1)) == (False, True)
    other = "magic" if defence == "melee" else "melee"
    fight(f"character set X defence.{defence}=2 defence.{other}=50")
    fight(f"equip X charm defence.{defence}=3")
    assert (lands(value + 5), lands(value + 6)) == (False, True)


def test_melee_defence_is_agility_when_that_is_the_higher(fight):
    assert fight("fight act A attack Y --dice 16")["success"] is False
    assert fight("undo\nfight act A attack Y --dice 17")["success"] is True


def test_an_attack_on_two_defences_must_beat_both(fight):
    assert fight("fight act A attack X defence=magic,melee --dice 30")["success"] is False


def test_a_threshold_stands_in_for_the_defence(fight):
    assert fight("fight act A attack X dc=5 --dice 6")["success"] is True


@pytest.mark.parametrize(
    ("keys", "defence", "damage"),
    [
        ("kind=melee damage=8 percent=75", "melee defence", (8, 15)),
        ("kind=thrown damage=2 percent=33", "ranged defence", (2, 6)),
        ("kind=ranged ammunition=4 damage=15", "ranged defence", (4, 15)),
        ("kind=divine percent=50 energy=12", "magic defence", (4, 12)),
        ("kind=arcane percent=45 energy=7", "magic defence", (7, 11)),
        ("kind=melee damage=30 percent=100", "melee defence", (30, 30)),
        ("kind=ranged ammunition=9 damage=6", "ranged defence", (9, 9)),
        ("kind=divine percent=100 energy=2", "magic defence", (9, 9)),
    ],
)
def test_each_kind_has_its_defence_and_its_range_of_damage(fight, keys, defence, damage):
    answer = fight(f"equip A thing stat=agility {keys}\nfight act A attack X with=thing --dice 50")
    assert (answer["rolls"][1]["min"], answer["rolls"][1]["max"]) == damage
    assert defence in answer["text"]


@pytest.mark.parametrize(("face", "dealt"), [(74, 24), (38, 20), (112, 28), (35, 0)])
def test_a_hit_adds_the_tens_of_its_roll(fight, face, dealt):
    assert hp(fight(f"fight act A attack X advantage=medium --dice {face},17")) == 80 - dealt


def test_a_badly_wounded_target_raises_an_advantage_one_step(fight, span):
    fight("condition X add badly-wounded")
    assert span("fight act A attack X advantage=light") == (1, 125)
    assert span("undo\nfight act A attack Y advantage=light") == (1, 105)


def test_bare_hands_deal_the_share_of_strength_that_the_option_sets(fight, span):
    fight("unequip A sword")
    assert span("fight act A attack Y --dice 40", 1) == (1, 5)
    fight("undo\noption event.bare-hands 50")
    assert span("fight act A attack Y --dice 40", 1) == (1, 10)


def test_magic_needs_its_energy(fight, span):
    fight("fight next\nfight next")
    fight.refuses("fight act C attack X", "event.needs-energy")
    assert span("fight act C attack X energy=9 --dice 50", 1) == (9, 21)


def test_healing_in_combat_adds_the_tens_and_raises_the_fallen(fight):
    fight("damage A 65\nfight next")
    answer = fight("fight act C heal A --dice 63,10")
    assert (answer["rolls"][1]["min"], answer["rolls"][1]["max"]) == (5, 12)
    assert (hp(answer, "A"), answer["fighters"]["A"]["down"]) == (11, False)


def test_healing_that_misses_its_threshold_does_nothing(fight):
    fight("damage C 20\nfight next\nfight next")
    assert hp(fight("fight act C heal dc=30 --dice 30,10"), "C") == 20


def test_healing_outside_combat_adds_nothing(game):
    game("damage A 30\nheal A 1R5-12 --dice 12")
    assert game("sheet A")["hp"] == 42


def test_what_cannot_be_aimed_or_healed_with_is_refused(fight):
    fight.refuses("fight act A heal B", "event.nothing-to-heal-with")
    fight.refuses("fight act A attack", "fight.needs-target")
    fight("damage Y 30")
    fight.refuses("fight act A attack Y", "fight.target-down")


def test_karma_providence_and_a_correction_carry_through_to_the_damage(fight):
    fight("cult add Dawn\ncult join A Dawn\nprovidence adjust A Dawn 9 gift")
    entry = fight("fight act A attack X --dice 74,17")["entry"]
    assert hp(fight(f"correct {entry} --dice 64,17 --reason misread")) == 57
    assert hp(fight("karma reroll A --roll damage --dice 20")) == 54
    assert hp(fight("providence reroll A Dawn --dice 3")) == 80
    assert hp(fight(f"fight show --at {entry}")) == 56
