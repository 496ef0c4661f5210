def lands(game, line):
    return game(line)["success"]


def test_a_defence_raises_the_threshold_of_the_next_attack_on_its_subject_only(fight):
    fight("fight react X defend bonus=10")
    fight("equip A dirk kind=melee slot=secondary")
    assert lands(fight, "fight act A attack Y with=dirk --dice 17")
    answer = fight("fight act A attack X --dice 45")
    assert (answer["success"], answer["stack"]) == (False, [])
    assert lands(fight, "fight next\nfight act B attack X defence=melee --dice 36")


def test_defences_of_several_fighters_add_up_on_one_ally(fight):
    fight("equip Y ward bonus=4\nfight react Y defend X with=ward\nfight react X defend bonus=10")
    assert not lands(fight, "fight act A attack X --dice 49")
    assert lands(fight, "karma reroll A --dice 50")


def test_a_defence_lapses_with_the_turn_or_with_its_maker(fight):
    fight("fight react X defend bonus=50\nfight react Y defend X bonus=50")
    assert [action["actor"] for action in fight("damage Y 30")["stack"]] == ["X"]
    assert fight("fight next")["stack"] == []
    assert fight("fight react X defend\nfight wait B --after C")["stack"] == []


def test_each_has_two_defensive_actions_a_round_and_none_in_their_own_turn(fight):
    fight.refuses("fight react A defend", "event.no-defence-on-turn")
    fight.refuses("fight act A defend", "event.no-defence-on-turn")
    fight.refuses("fight act X defend", "event.defence-is-a-reaction")
    fight("fight react X defend\nfight next\nfight react X intercept Y")
    fight.refuses("fight react X defend", "event.no-defence-left")
    assert fight("fight next\n" * 3)["fighters"]["X"]["defences"] == 2


def test_an_interception_takes_the_attack_and_gives_the_attacker_an_advantage(fight):
    fight("fight react X intercept Y advantage=light")
    answer = fight("fight act A attack Y advantage=light --dice 36,10")
    assert answer["rolls"][0]["max"] == 125
    assert [answer["fighters"][who]["hp"] for who in "XY"] == [67, 30]
    fight.refuses("fight act A move", "event.is-engaged", foes="X")
    assert (
        fight("fight act A attack Y slot=secondary --force again --dice 20,8")["fighters"]["Y"][
            "hp"
        ]
        == 20
    )


def test_an_interception_is_for_another_who_is_up_and_once_a_round(fight):
    fight.refuses("fight react X intercept X", "fight.needs-target")
    fight("fight react X intercept Y")
    fight.refuses("fight react X intercept Y", "event.one-interception")
    fight("damage C 40")
    fight.refuses("fight react B intercept C", "event.nobody-to-guard")


def test_an_interception_that_gives_no_advantage_is_warned_of(fight):
    assert "gives none" in fight("fight react X intercept Y")["warnings"][0]
    assert fight("fight react Y intercept X advantage=light")["warnings"] == []


def test_an_interruption_spoils_the_next_action_of_its_target_and_no_other(fight):
    answer = fight("fight react X interrupt A stat=strength dc=30 --dice 31")
    assert (answer["success"], answer["fighters"]["X"]["defences"]) == (True, 1)
    spoilt = fight("fight act A attack Y --dice 80,20")
    assert (spoilt["rolls"], spoilt["stack"], spoilt["fighters"]["A"]["main"]) == ([], [], 0)
    assert lands(fight, "fight act A utility stat=agility slot=secondary dc=5 --dice 6")


def test_an_interruption_that_fails_is_spent_and_may_be_rerolled(fight):
    fight("fight next\nfight next\nfight next")
    failed = fight("fight react A interrupt X dc=30 --dice 30")
    assert (failed["stack"], failed["fighters"]["A"]["defences"]) == ([], 1)
    assert [action["actor"] for action in fight("focus reroll A --dice 31")["stack"]] == ["A"]
    assert fight("fight act Y attack A")["rolls"]
    assert fight("fight next")["stack"] == []


def test_with_no_threshold_an_interruption_must_beat_its_target_s_defence(fight):
    assert "fight react X interrupt A" in fight("fight show")["choices"]
    assert not lands(fight, "fight react X interrupt A --dice 25")
    assert lands(fight, "fight react X interrupt A --dice 26")
    fight.refuses("fight react X interrupt A", "event.no-defence-left")


def test_only_one_who_is_about_to_act_is_interrupted_and_only_by_a_reaction(fight):
    fight.refuses("fight react X interrupt B", "event.nothing-to-interrupt", name="B")
    fight.refuses("fight react X interrupt", "fight.needs-target")
    fight.refuses("fight act A interrupt X", "event.no-defence-on-turn")
    fight("fight act A attack Y\nfight act A utility stat=will slot=secondary")
    fight.refuses("fight react X interrupt A", "event.nothing-to-interrupt", name="A")


def test_one_defence_meets_the_next_attack_on_each_of_several(fight):
    fight("fight next\nfight next\nfight next\nequip X dirk kind=melee slot=secondary")
    covered = fight("fight react A defend A,B bonus=20")
    assert (covered["fighters"]["A"]["defences"], "defends A, B" in covered["text"]) == (1, True)
    assert not lands(fight, "fight act X attack B --dice 38")
    assert lands(fight, "fight act X attack B with=dirk --dice 19,1")
    last = fight("fight act Y attack A --dice 29")
    assert (last["success"], last["stack"]) == (False, [])
