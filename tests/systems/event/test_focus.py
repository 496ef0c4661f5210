def focus(game, who="A", seen=""):
    return game(f"sheet {who} {seen}")["stats"]["focus"]


def test_strengthening_a_roll_takes_one_point_until_none_is_left(game):
    game("character set A focus=1\ntest A sword focus=yes")
    assert focus(game) == 0
    game.refuses("test A sword focus=yes", "event.no-focus", held=0)
    game('test A sword focus=yes --force "on credit"')
    assert focus(game) == 0


def test_three_points_reroll_a_roll_for_success_twice_a_day(game):
    game("test A sword --dc 35 --dice 2")
    assert game("focus reroll A --dice 36")["success"] is True
    assert game("focus reroll A --dice 1")["success"] is False
    game.refuses("focus reroll A", "event.no-more-rerolls", most=2)
    game("day")
    assert focus(game) == 4
    game("focus reroll A")
    game.refuses("focus reroll A", "event.no-focus", price=3, name="A", held=1)


def test_undoing_a_reroll_gives_back_its_points_and_its_place_in_the_day(game):
    game("test A sword\nfocus reroll A\nfocus reroll A\nundo")
    assert focus(game) == 7
    game("focus reroll A")
    assert focus(game) == 4


def test_a_strengthened_roll_keeps_its_range_when_rerolled_and_is_paid_once(game, span):
    game("test A sword focus=yes")
    assert span("focus reroll A") == (14, 85)
    assert focus(game) == focus(game, seen="--as table") == 6


def test_an_npc_may_strengthen_a_roll_but_never_reroll_it(game, span):
    game("character set X focus=9")
    assert span("test X club focus=yes") == (10, 80)
    game.refuses("focus reroll X", "event.npc-never-rerolls")


def test_focus_does_nothing_for_initiative_or_damage(game):
    game.refuses("fight start --side us=A --side them=X focus=yes", "input.unknown-key")
    game("fight start --side us=A --side them=X")
    game.refuses("focus reroll A --roll initiative", "event.not-for-success")
    game("fight act A attack X --dice 74,8")
    game.refuses("focus reroll A --roll damage", "event.not-for-success")


def test_a_reroll_turns_a_miss_into_a_hit_with_the_damage_that_was_typed(fight):
    fight("fight act A attack X --dice 35,17")
    assert fight("focus reroll A --dice 74")["fighters"]["X"]["hp"] == 56
    assert fight("undo\nfight show")["fighters"]["X"]["hp"] == 80


def test_another_system_has_neither_focus_nor_phases(new_game):
    other = new_game("percentile")
    other("character add A")
    for line in ("focus reroll A", "phase exposition"):
        other.refuses(line, "event.other-system")


def test_why_tells_a_spend_of_focus_from_a_setting(game):
    game("test A strength focus=yes")
    told = game.text("why A focus")
    assert ("focus set to 10" in told, "focus −1" in told, "set to 9" in told) == (
        True,
        True,
        False,
    )
