"""The short forms, through `run`, which the prompt and the web console share."""

import pytest
from tests.support import CASTS, refusing, scratch_game

from edad.cli.language import run
from edad.cli.language.shorthand import expand
from edad.cli.language.words import split_words
from edad.ledger.core.system import SYSTEMS


@pytest.fixture
def fight(game):
    game("""
        character add Brann --player Hugo --item dagger --feat sneak-attack con=40
        character add "Dame Ysolde" --player Lou reactivity=30 con=40
        character add Gobelin --npc --count 2 con=30 reactivity=30 --item dagger
        character add Absent --npc
        fight start --side a=party --side b=Gobelin --order Brann,Gobelin,dame
    """)
    return game


def expanded(game, line):
    return " ".join(expand(split_words(line), game.campaign.state()))


def typed(game, line, **more):
    return run(game.campaign, line, **more).data


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("a g2 14 3", "fight act Brann attack g2 --dice 14,3"),
        ("a g2 14, 3 --forcer 7", "fight act Brann attack g2 --forcer 7 --dice 14,3"),
        ("a gobelin 2 14", "fight act Brann attack gobelin 2 --dice 14"),
        ("a g2 sournoise 14 3", "fight act Brann attack g2 sneak=yes --dice 14,3"),
        ("a sour g2 cible mouvante", "fight act Brann attack g2 sneak=yes moving=yes"),
        ("Dame Ysolde se déplacer", "fight react Dame Ysolde se déplacer"),
        ("ysolde esquive 12", "fight react Dame Ysolde esquive --dice 12"),
        ("lancer g2", "fight act Brann lancer g2"),
        ("lancer 2d6", "lancer 2d6"),
        ("fiche Brann", "fiche Brann"),
        ("test Brann perception --dd 15 14", "test Brann perception --dd 15 --dice 14"),
        ("test Brann crochetage piège 9", "test Brann crochetage trap=yes --dice 9"),
        ("voir 1", "fight show 1"),
    ],
)
def test_numbers_are_dice_and_a_bare_key_is_yes(fight, short, full):
    assert expanded(fight, short) == full


def test_a_full_stop_moves_on_and_the_reply_has_all_the_entries(fight):
    data = typed(fight, "a g2 14 3.")
    assert (data["may_act"], data["fighters"]["Gobelin2"]["hp"]) == (["Gobelin1"], 27)
    assert len(data["entries"]) == 2
    assert [roll["faces"] for roll in data["rolls"]] == [[14], [3]]


def test_reactions_take_their_places_whatever_their_order_on_the_line(fight):
    data = typed(fight, "ysolde a g1 5; g2 esquive 12; a g2 15 4")
    assert [action["actor"] for action in data["stack"]] == ["Brann", "Gobelin2", "Dame Ysolde"]


def test_a_line_is_recorded_whole_or_not_at_all(fight):
    head = fight.campaign.stream.head
    with refusing("usage.line-dropped"):
        typed(fight, "a g2 15 4; g2 esquive 99.")
    assert fight.campaign.stream.head == head


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("note il tombe; elle crie.", "il tombe; elle crie."),
        ('sort g1 nom="Un; deux."', "Un; deux."),
        ("a g1 --dice 14;3 --raison enfin.", "enfin."),
    ],
)
def test_a_text_keeps_its_signs(fight, line, kept):
    entries = fight("status")["entries"]
    assert kept in typed(fight, line)["text"]
    assert fight("status")["entries"] == entries + 1


def test_a_player_chains_only_what_is_theirs(fight):
    with refusing("player.gm-only"):
        typed(fight, "a g1.", sender="player:Hugo")
    with refusing("play.roll-ends-line"):
        typed(fight, "d20 --par Brann; a g1", sender="player:Hugo")
    typed(fight, "a g1", sender="player:Hugo")
    assert typed(fight, "ysolde a g1", sender="player:Lou")["stack"][-1]["actor"] == "Dame Ysolde"


def test_a_slip_is_compared_with_the_legal_actions_and_with_those_who_fit(fight):
    with refusing("play.unknown-near", near="attack"):
        typed(fight, "atatque g1")
    with refusing("usage.unknown-near", near="sheet"):
        typed(fight, "shet Brann")
    with refusing("input.unknown", known="Brann, Dame Ysolde, Gobelin1, Gobelin2"):
        typed(fight, "a zzz")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_stands_for_an_attack_in_every_system(system):
    with scratch_game(system) as game:
        game((CASTS / f"{system}.txt").read_text("utf-8"))
        game("character rename A Pia\nfight start --side a=Pia --side b=X --order Pia,X")
        if system == "deck":
            game("fight next card=Pia")
        assert expanded(game, "a x 9 2") == "fight act Pia attack x --dice 9,2"


@pytest.mark.parametrize(
    ("line", "is_action"),
    [
        ("lancer X", True),
        ("soigner X soins=1d4", True),
        ("lance X", True),
        ("soigner X", True),
        ("soigner X 4", False),
        ("soigner X --aide", False),
        ("fihce X", False),
        ("note X roll=3", False),
    ],
)
def test_where_any_word_is_an_action_a_command_is_told_from_one(line, is_action):
    with scratch_game("classic") as game:
        game((CASTS / "classic.txt").read_text("utf-8"))
        game("fight start --side a=B --side b=X --order B,X")
        assert expanded(game, line).startswith("fight act B") == is_action


def test_a_named_action_goes_by_any_unique_beginning(fight):
    fight("""
        action add Brann "Rayon de givre" cast damage=1d6 save=agility dc=12
        action add Brann arc-en-ciel cast
        action add Brann Gobelet cast
    """)
    for start in ("ray", "givre", "rayon de givre"):
        [*_, verb, target, half, _, faces] = expand(
            split_words(f"{start} g2 moitié 5"), fight.campaign.state()
        )
        assert (verb.lower(), target, half, faces) == ("rayon de givre", "g2", "half=yes", "5")
    assert expanded(fight, "a g2") == "fight act Brann attack g2"
    assert expanded(fight, "ar g2") == "fight act Brann arc-en-ciel g2"
    assert typed(fight, "givre g2 5 1.")["fighters"]["Gobelin2"]["hp"] == 25


def test_outside_a_fight_a_named_action_is_a_saved_roll(game):
    game("character add Ysolde\ncharacter add Pia\naction add Ysolde givre cast damage=1d6")
    for line in ("giv 5", "yso givre 5"):
        assert typed(game, line)["rolls"][0]["faces"] == [5]
    game("action add Pia givre cast damage=1d4")
    with refusing("play.who"):
        typed(game, "givre 5")


def test_an_action_that_is_no_usual_move_is_told_from_the_command_by_its_keys():
    with scratch_game("event") as game:
        game((CASTS / "event.txt").read_text("utf-8"))
        game("fight start --side a=A,B --side b=X --order A,B,X")
        assert expanded(game, "soigner B type=divine énergie=3").startswith("fight act A soigner")
        assert expanded(game, "soigner B 1d4") == "soigner B 1d4"


@pytest.mark.parametrize(
    "line", ["dégainer arc court", "draw shortbow", "dégainer arc", "fight act Brann draw shortbow"]
)
def test_an_action_with_no_target_takes_a_bare_word_as_its_item(fight, line):
    fight("equip Brann shortbow stowed\nequip Brann axe stowed\ncharacter rename Gobelin2 Archer")
    assert "shortbow" in typed(fight, line)["text"]


@pytest.mark.parametrize("word", ["dague", "Brann"])
def test_a_parry_is_followed_by_its_weapon_or_by_the_attacker(fight, word):
    typed(fight, "a g1 12 3")
    fight.refuses("fight react Gobelin1 dodge 20", "input.unknown")
    typed(fight, f"g1 parade {word} 20")
    told = fight.text("fight next --lang fr")
    assert "l'arme ou le bouclier qui subit les dégâts, pas Gobelin1. Dégâts : 3." in told
