from edad.ledger.messages import Message


def turns(game, count):
    """Who may act now, and after each `fight next`."""
    frames = [game("fight show"), *(game("fight next") for _ in range(count - 1))]
    return ["".join(frame["may_act"]) for frame in frames]


def test_player_characters_roll_from_half_their_will_and_npcs_follow_by_side(game):
    answer = game("fight start --side them=X,Y --side us=A,C --side more=Z --dice 12,20")
    assert [(r["by"], r["min"], r["max"]) for r in answer["rolls"]] == [("A", 4, 37), ("C", 10, 20)]
    assert turns(game, 5) == ["C", "A", "XY", "Z", "C"]


def test_the_gm_may_put_a_side_first_and_have_an_important_npc_roll(game):
    sides = "--side us=A,B --side them=X,Y --side more=Z"
    game(f"fight start {sides} first=more important=Y --dice 30,9,20")
    assert turns(game, 5) == ["Z", "A", "Y", "B", "X"]


def test_a_given_order_is_kept_and_neighbours_of_one_side_share_a_turn(game):
    assert game("fight start --side us=A --side them=X,Y,Z --order Y,X,A,Z")["rolls"] == []
    assert turns(game, 4) == ["YX", "A", "Z", "YX"]


def test_keys_that_cannot_hold_are_refused(game):
    start = "fight start --side us=A --side them=X"
    game.refuses(f"{start} important=Z", "fight.not-in")
    game.refuses(f"{start} first=nobody", "input.unknown", what=Message("word.side"))
    game.refuses(f"{start} first=them --order A,X", "event.first-and-order")
    assert "advantage=" in game(f"{start} --surprised them")["warnings"][0]


def test_acting_later_lasts_for_the_whole_fight(fight):
    fight("fight wait A --after X")
    assert turns(fight, 8) == ["B", "C", "XY", "A"] * 2


def test_waiting_gives_nobody_a_second_turn(fight):
    fight("fight act A move")
    fight.refuses("fight wait A --after B", "event.too-late-to-wait")
    fight("fight next")
    fight.refuses("fight wait A --after C", "event.too-late-to-wait")
    fight.refuses("fight wait C --after B", "fight.wait-for-later")
    fight.refuses("fight wait X --after Y", "fight.wait-for-later")


def test_npcs_who_share_a_turn_wait_together(game):
    game("fight start --side us=A --side them=X,Y first=them\nfight wait Y --after A")
    assert turns(game, 3) == ["A", "XY", "A"]


def test_one_npc_who_passes_or_falls_leaves_the_turn_to_the_others(fight):
    fight("fight join Z --side them\nfight next\nfight next\nfight next")
    assert fight("fight pass X")["may_act"] == ["Y", "Z"]
    assert fight("damage Y 30")["may_act"] == ["Z"]
    assert fight("fight pass Z")["round"] == 2
    assert turns(fight, 4) == ["A", "B", "C", "XZ"]


def test_a_newcomer_takes_the_place_that_their_roll_or_their_side_gives(game):
    game("fight start --side us=A,B --side them=X --dice 30,10\nfight next")
    game("fight join C --side us --dice 20\nfight join Y --side them important=yes --dice 5")
    game("fight join Z --side more first=yes")
    assert turns(game, 8) == ["B", "Y", "X", "Z", "A", "C", "B", "Y"]


def test_an_npc_who_changes_sides_changes_turns_with_the_round(game):
    game("fight start --side us=A --side them=X,Y --side more=Z\nfight next")
    game("fight act X move\nfight leave X\nfight join X --side more")
    assert game("fight show")["fighters"]["X"]["secondary"] == 0
    assert turns(game, 5) == ["XY", "Z", "A", "Y", "ZX"]
