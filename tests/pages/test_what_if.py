import pytest

from edad.ledger.core.audience import player
from edad.ledger.messages import Message
from fords import CAST, START, blow, ford, written


def fighters(answer, frames="frames"):
    return answer[frames][-1]["fighters"]


def test_a_better_face_fells_the_orc_whose_answer_can_no_longer_be_declared(game):
    _, miss, answer, _ = ford(game)
    before = game.campaign.stream.head
    other = game(f"replay --what-if {miss}:Héros=11")
    assert (other["diverges_at"], other["stops_at"]) == (miss, answer)
    assert "Orque" in other["stop_reason"]
    assert fighters(other)["Orque"]["down"]
    assert (fighters(other)["Héros"]["hp"], fighters(other, "real_frames")["Héros"]["hp"]) == (
        12,
        7,
    )
    assert game.campaign.stream.head == before


def test_a_face_that_still_misses_changes_nothing(game):
    _, miss, *_ = ford(game)
    other = game(f"replay --what-if {miss}:Héros=10")
    assert (other["diverges_at"], other["stops_at"]) == (None, None)
    assert "changed nothing" in game.text(f"replay --what-if {miss}:Héros=10")


def test_bonuses_add_up_and_go_with_a_face(game):
    declared, miss, answer, _ = ford(game)
    assert game(f"replay --what-if {miss}:Héros=+1")["stops_at"] is None
    for second in ("+1", "10"):
        both = f"replay --what-if {miss}:Héros=+1 --what-if {declared}:her={second}"
        assert game(both)["stops_at"] == answer


def test_a_penalty_spares_the_hero_and_the_fight_goes_on(game):
    *_, struck = ford(game)
    other = game(f"replay --what-if {struck}:Orque=-9")
    assert (other["diverges_at"], other["stops_at"]) == (struck, None)
    assert fighters(other)["Héros"]["hp"] == 12


def test_a_purpose_names_another_roll_even_one_that_was_never_made(game):
    _, miss, _, struck = ford(game)
    assert fighters(game(f"replay --what-if {struck}:Orque.dégâts=1"))["Héros"]["hp"] == 11
    other = game(f"replay --what-if {miss}:Héros=11 --what-if {miss}:Héros.damage=2")
    assert (fighters(other)["Orque"]["hp"], other["stops_at"]) == (3, None)


def test_a_die_that_was_never_rolled_comes_from_the_seed_and_is_marked(game):
    _, miss, *_ = ford(game, dice="9")

    def made_up(more=""):
        frames = game(f"replay --what-if {miss}:Héros=11 {more}")["frames"]
        [die] = [die for frame in frames for die in frame["never_rolled"]]
        assert (die["by"], die["purpose"]) == ("Héros", "damage")
        return die["face"]

    assert made_up() == made_up("--seed 1")
    assert len({made_up(f"--seed {seed}") for seed in range(8)}) > 1
    assert "Never rolled, so taken from seed 7" in game.text(
        f"replay --what-if {miss}:Héros=11 --seed 7"
    )


def test_a_reroll_stands_and_any_of_its_entries_cites_it(game):
    game(CAST + START)
    declared, miss = blow(game, "Héros", "Orque", "9,2")
    reroll = game("karma reroll Héros --dice 15")["entry"]
    *_, struck = blow(game, "Orque", "Héros", "17,5")
    assert fighters(game(f"replay --what-if {struck}:Orque=1"))["Orque"]["hp"] == 3
    for cited in (declared, miss, reroll):
        other = game(f"replay --what-if {cited}:Héros=3")
        assert (other["diverges_at"], fighters(other)["Orque"]["hp"]) == (miss, 5)


def test_an_undone_entry_is_in_neither_fight(game):
    _, miss, *_ = ford(game)
    undone = game("damage Héros 1d4 --dice 4")["entry"]
    game("undo")
    other = game(f"replay --what-if {miss}:Héros=10")
    assert fighters(other)["Héros"]["hp"] == fighters(other, "real_frames")["Héros"]["hp"] == 7
    game.refuses(f"replay --what-if {undone}:Héros=1", "entry.already-undone")


def test_an_old_fight_is_found_by_the_entry_and_keeps_a_correction_made_after_it(game):
    _, miss, _, struck = ford(game)
    game("fight end")
    correction = game(f"correct {struck} --dice 17,2 --reason misread")["entry"]
    game("fight start Pont --side a=Héros --side b=Orque --order Orque,Héros")
    other = game(f"replay --what-if {miss}:Héros=10")
    assert (other["name"], fighters(other)["Héros"]["hp"]) == ("Gué", 10)
    assert game(f"replay --what-if {correction}:Orque=1")["diverges_at"] == struck
    assert fighters(game(f"replay --at {struck} --what-if {miss}:Héros=10"))["Héros"]["hp"] == 7
    game.refuses(f"replay Pont --what-if {miss}:Héros=11", "whatif.outside")


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("Héros=11", "whatif.not-understood"),
        ("{miss}:Héros=", "whatif.not-understood"),
        ("{miss}:Héros=21", Message("dice.impossible-face", face=21)),
        ("{miss}:Héros=0", Message("dice.die-of", die="d20")),
        ("{miss}:Héros=11,3", Message("whatif.too-many-faces", count=1)),
        ("{miss}:Héros=11 --what-if {miss}:Héros=12", "whatif.twice"),
        ("{miss}:Orque=11", "whatif.no-roll"),
        ("{miss}:Héros.parry=11", "whatif.no-roll"),
        ("{miss}:Héros.damage=6", "whatif.no-roll"),
        ("{miss}:Zorglub=11", Message("input.unknown", text="Zorglub")),
        ("999:Héros=11", Message("entry.unknown", entry="999")),
        ("2:Héros=11", "whatif.outside"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(game, asked, said):
    _, miss, *_ = ford(game)
    game.refuses("replay --what-if " + asked.format(miss=miss), said)


def test_a_name_may_hold_a_full_stop(game):
    _, miss, answer, _ = ford(game)
    game('character rename Héros "St. Jean"')
    assert game(f'replay --what-if "{miss}:St. Jean=11"')["stops_at"] == answer
    assert game(f'replay --what-if "{miss}:St. Jean.hit=11"')["stops_at"] == answer


def test_a_player_is_shown_only_what_they_would_have_seen(game):
    _, miss, *_ = ford(game)
    asked = f"replay --what-if {miss}:Héros=11 --what-if {miss}:Héros.damage=2 --as Marc"
    assert all(frame["fighters"]["Orque"]["hp"] is None for frame in game(asked)["frames"])
    assert "Orque: HP" not in game.text(asked) + written(game, asked).read_text("utf-8")
    assert "Orque: HP" in game.text(asked.removesuffix("--as Marc"))


def test_a_secret_entry_that_fells_the_orc_in_the_other_fight_keeps_its_number_and_reason(game):
    game(CAST + START)
    _, hit = blow(game, "Héros", "Orque", "15,1")
    secret = game("damage Orque 2 --reason poison")["entry"]
    blow(game, "Orque", "Héros", "2")
    asked = f"replay --what-if {hit}:Héros.damage=3"
    assert secret in [frame["entry"] for frame in game(asked)["frames"]]
    other = game(f"{asked} --as Marc")
    assert fighters(other)["Orque"]["down"]
    shown = str(other) + game.text(f"{asked} --as Marc")
    shown += written(game, f"{asked} --as Marc").read_text("utf-8").partition("</style>")[2]
    assert secret not in shown
    assert "poison" not in shown


def test_a_refusal_that_quotes_a_secret_is_not_passed_on(game):
    game(CAST + "character add Chef --npc con=30 reactivity=4 --item axe")
    game("fight start --side a=Héros --side b=Orque,Chef --order Héros,Orque,Chef")
    _, kill = blow(game, "Héros", "Orque", "15,6")
    game("fight pass Chef\nfight next\nfight act Héros attack Chef")
    asked = f"replay --what-if {kill}:Héros=1"
    assert game(asked)["stop_reason"]
    assert game(f"{asked} --as Marc")["stop_reason"] is None
    assert game(f"{asked} --as Marc")["stops_at"] == game(asked)["stops_at"]


def test_a_player_cannot_ask_for_themselves(game):
    _, miss, *_ = ford(game)
    game.context.sender = player("Marc")
    game.refuses(f"replay --what-if {miss}:Héros=11", "player.gm-only")
