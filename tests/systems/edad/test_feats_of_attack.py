"""Each feat that bears on an attack, played without it and with it."""

from edad.ledger.messages import Message

SWORD = "--item sword --feat weapon-handling:sword"
QUICK = f"{SWORD} --feat quick-weapon:sword"
DAGGER = "--item dagger --feat weapon-handling:dagger"
BOW = "--item shortbow --feat weapon-handling:bow"
GREATAXE = "str=14 --item greataxe --feat weapon-handling:axe"


def test_weapon_handling_adds_two_to_hit_lightens_the_weapon_and_draws_it_free(pair):
    plain, handled = pair("weapon-handling:sword", '--item "sword stowed"')
    assert plain.game("fight act A draw")["may_act"] == []
    plain.game("fight next\nfight pass B\nfight next")
    assert handled.game("fight act A draw")["may_act"] == ["A"]
    assert (plain.to_hit(), handled.to_hit()) == (0, 2)
    assert [d.item("A", "sword")["place"] for d in (plain, handled)] == ["both", "main"]


def test_weapon_handling_is_of_no_use_with_another_weapon(duel):
    assert duel("--item axe --feat weapon-handling:sword").to_hit() == 0


def test_weapon_mastery_adds_three_more_and_holds_a_greataxe_in_one_hand(pair):
    plain, master = pair("weapon-mastery:axe", GREATAXE)
    assert (plain.to_hit(), master.to_hit()) == (2, 5)
    assert [d.item("A", "greataxe")["place"] for d in (plain, master)] == ["both", "main"]


def test_critical_weapon_doubles_the_range(pair):
    plain, critical = pair("critical-weapon:sword", SWORD)
    assert [d.damage("--dice 17,3") for d in (plain, critical)] == [3, 6]
    assert critical.damage("--dice 16,3") == 3


def test_quick_weapon_attacks_as_a_simple_action(pair):
    assert [d.cost("attack B") for d in pair("quick-weapon:sword", SWORD)] == ["complex", "simple"]


def test_cleave_strikes_twice_as_a_complex_action(pair):
    plain, cleaver = pair("cleave", QUICK)
    plain.game.refuses(
        "fight act A attack B double=yes", "edad.key-needs-feat", feat=Message("edad.feat.cleave")
    )
    assert cleaver.cost("attack B double=yes") == "complex"
    assert cleaver.damage("double=yes --dice 15,2,15,5") == 7
    assert cleaver.damage("double=yes --dice 2,2,15,5") == 5


def test_cleave_needs_the_weapon_in_hand_to_be_quick(duel):
    game = duel("--item axe --feat quick-weapon:sword --feat cleave").game
    game.refuses(
        "fight act A attack B double=yes",
        "edad.for-weapon",
        feat=Message("edad.feat.quick-weapon"),
        weapon=Message("edad.skill.axe"),
    )


def test_a_second_blow_is_not_struck_at_the_fallen(duel):
    fight = duel(f"{QUICK} --feat cleave", "con=2")
    assert len(fight.turn("attack B double=yes --dice 15,3,15,3")["rolls"]) == 2


def test_feint_makes_one_feint_a_turn_free(pair):
    plain, deft = pair("feint", SWORD)
    assert plain.cost("feint B") == "simple"
    feinted = deft.game("fight act A feint B --dice 15,3")
    assert (feinted["success"], feinted["may_act"]) == (True, ["A"])
    assert deft.cost("feint B") == "simple"
    deft.game("fight act A attack B")
    deft.game.refuses("fight react B dodge", "edad.feinted")


def test_precise_shot_lifts_the_penalty_for_a_moving_target(pair):
    assert [d.to_hit("moving=yes") for d in pair("precise-shot", BOW)] == [-2, 2]


def test_volley_shoots_two_arrows_on_one_roll_at_minus_four(pair):
    plain, archer = pair("volley", BOW)
    plain.game.refuses(
        "fight act A attack B volley=yes", "edad.key-needs-feat", feat=Message("edad.feat.volley")
    )
    assert archer.damage("volley=yes --dice 13,2,5") == 7
    assert archer.damage("volley=yes --dice 12,2,5") == 0


def test_shot_on_the_run_shoots_while_moving(pair):
    plain, runner = pair("shot-on-the-run", BOW)
    plain.game.refuses("fight act A attack B run=yes", "edad.feat.shot-on-the-run")
    assert runner.damage("run=yes --dice 15,4") == 4
    assert runner.to_hit("melee=yes") == -2


def test_shot_on_the_run_with_a_quick_weapon_shoots_freely_in_melee(pair):
    duels = pair("shot-on-the-run", f"{BOW} --feat quick-weapon:bow")
    assert [d.to_hit("melee=yes") for d in duels] == [-2, 2]


def test_rapid_reload_takes_a_simple_action_off(pair):
    duels = pair("rapid-reload", "--item crossbow --feat weapon-handling:crossbow")
    for fight in duels:
        fight.turn("attack B")
    assert [d.cost("reload") for d in duels] == ["complex", "simple"]


def test_power_attack_trades_to_hit_for_damage(pair, duel):
    plain, heavy = pair("power-attack", GREATAXE)
    plain.game.refuses(
        "fight act A attack B power=2",
        "edad.key-needs-feat",
        feat=Message("edad.feat.power-attack"),
    )
    heavy.game.refuses("fight act A attack B power=5", "edad.too-much-power", most=4)
    assert heavy.to_hit("power=3") == -1
    assert heavy.damage("power=3 --dice 15,5") == 5 + 4 + 6
    assert duel(f"str=14 {SWORD} --feat power-attack").damage("power=3 --dice 15,5") == 5 + 4 + 3


def test_a_feats_weapon_is_checked_when_it_is_used(duel):
    light = duel(f"str=14 {DAGGER} --feat power-attack").game
    light.refuses("fight act A attack B power=1", "edad.sort.weighty")
    unhandled = duel("--item dagger --feat sneak-attack").game
    unhandled.refuses(
        "fight act A attack B sneak=yes",
        "edad.for-weapon",
        feat=Message("edad.feat.weapon-handling"),
        weapon=Message("edad.skill.dagger"),
    )


def test_sunder_doubles_the_damage_to_what_parries_and_not_to_armour(pair):
    duels = pair("sunder", GREATAXE, "--item shield --item plate")
    for fight in duels:
        fight.turn("attack B --dice 12,5", "parry --dice 19")
        fight.turn("attack B --dice 12,5")
    assert [d.item("B", "shield")["hp"] for d in duels] == [31, 22]
    assert [d.item("B", "plate")["hp"] for d in duels] == [391, 391]


def test_sneak_attack_makes_a_hit_critical_and_criticals_add_up(pair):
    plain, thief = pair("sneak-attack", DAGGER)
    plain.game.refuses(
        "fight act A attack B sneak=yes",
        "edad.key-needs-feat",
        feat=Message("edad.feat.sneak-attack"),
    )
    blows = ("--dice 15,3", "sneak=yes --dice 15,3", "sneak=yes --dice 20,3")
    assert [thief.damage(blow) for blow in blows] == [3, 6, 9]


def test_precise_attack_ignores_one_armour_and_only_one(pair):
    plain, precise = pair("precise-attack", DAGGER, "--item plate --item mail")
    assert [d.damage("--dice 12,3") for d in (plain, precise)] == [0, 3]
    assert precise.damage("--dice 11,3") == 0
    assert precise.item("B", "mail")["hp"] == 297
