import random
from collections import Counter
from contextlib import suppress

import pytest

from edad.ledger.characters import ammunition
from edad.ledger.core.names import normalise
from edad.ledger.core.system import SYSTEMS
from edad.ledger.refusal import Refusal
from support import CASTS, scratch_game

GOLD = '"pièces d\'or"'
PARTY = f"""
character add Ana --player Anne
character add Bob --player Boris
character add Cid --player Chloé
character add Orc --model --item "axe +1"
give Orc {GOLD} 25
character add Orc --like Orc --npc --count 2
"""


@pytest.fixture
def party(game):
    game(PARTY)
    return game


def gold(game, *names):
    lines = ("purse" if name == "purse" else f"sheet {name}" for name in names)
    return [game(line)["goods"].get("pièces d'or", 0) for line in lines]


def test_a_batch_is_looted_once_it_is_down(party):
    party("damage Orc1 99")
    party.refuses("loot Orc", "belongings.objects", name="Orc2")
    party("damage Orc2 99")
    assert "From Orc2 to the purse: 25 pièces d'or, axe 2." in party.text("loot Orc")
    purse = party("purse --as Anne")
    assert (purse["goods"], list(purse["items"])) == ({"pièces d'or": 50}, ["axe", "axe-2"])
    party.refuses("loot Orc1 Orc2", "belongings.no-loot")
    party("transfer bourse Ana hache 2")
    assert (party("purse")["items"], list(party("sheet Ana")["items"])) == ({}, ["axe", "axe-2"])


def test_a_split_is_among_those_present_and_the_remainder_stays(party):
    party(f"give purse {GOLD} 25\nsession start --absent Cid\nsplit or")
    assert gold(party, "Ana", "Bob", "Cid", "purse") == [12, 12, 0, 1]
    party.refuses("split or", "belongings.too-few", heads=2)
    party.refuses("split or 13 --from Ana", "character.not-enough", held=12)
    party("split 7 or --from Ana")
    assert gold(party, "Ana", "Bob") == [9, 15]


def test_an_item_keeps_its_damage_and_keywords_and_arrives_stowed(duel_with_armour):
    game = duel_with_armour
    before = game("sheet B")["items"]["mail"]
    assert before["hp"] < before["max_hp"]
    game("transfer B purse mail\ntransfer purse A mail")
    after = game("sheet A")["items"]["mail"]
    assert (after["hp"], after["max_hp"]) == (before["hp"], before["max_hp"])
    assert game.campaign.state().named("A").items["mail"].traits["place"] == "stowed"
    assert game("sheet B")["items"] == {}
    assert game("why A mail hp")["value"] == before["hp"]


@pytest.fixture
def duel_with_armour(game):
    game('character add A --item axe\ncharacter add B --item "mail +1"')
    game("fight start --side a=A --side b=B --order A,B\nfight act A attack B --dice 11,5")
    game("fight next\nfight end")
    return game


def test_the_dead_pass_their_things_on_and_receive_none(party):
    party(f"give Ana {GOLD} 9\nequip Ana sword")
    party.refuses("loot Ana", "belongings.objects", name="Ana")
    party("character retire Ana --dead\ntransfer Ana Bob or 4\nloot Ana --to Cid")
    assert gold(party, "Ana", "Bob", "Cid") == [0, 4, 5]
    assert list(party("sheet Cid")["items"]) == ["sword"]
    party.refuses("transfer Bob Ana or", "character.not-active")


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("transfer Ana Ana or", "belongings.same-hands"),
        ("transfer Ana Bob corde", "belongings.not-held"),
        ("transfer Ana Bob or 10", "character.not-enough"),
        ("transfer Ana Bob sword 2", "character.not-enough"),
        ("transfer Orc Bob or", "character.model-never-plays"),
        ("split sword --from Ana", "belongings.indivisible"),
    ],
)
def test_what_cannot_change_hands(party, line, key):
    party(f"give Ana {GOLD} 9\nequip Ana sword")
    party.refuses(line, key)


def test_the_table_learns_nothing_of_what_an_npc_keeps(party):
    party(f"transfer Orc1 Orc2 {GOLD} 3\ntransfer Orc1 Ana {GOLD} 5")
    told = party.text("log --as table --kind loot")
    assert told.endswith("From Orc1 to Ana: 5 pièces d'or.")
    assert "Orc2" not in told
    party("equip Orc1 axe stowed new\ntransfer Orc1 Ana axe-2")
    assert party.text("log --as table").endswith("From Orc1 to Ana: axe.")


@pytest.mark.parametrize(
    ("thing", "warning"),
    [
        ("or", "close to"),
        ("piece d'or", "close to"),
        ("Bob corde", "hand something to Bob"),
        ("épée courte", "catalogue"),
        ("pièces d'argent", None),
        ("PIECES D'OR", None),
        ("bobine", None),
    ],
)
def test_new_goods_that_look_like_a_slip_get_a_warning(party, thing, warning):
    warnings = party(f"give Ana {thing} 5")["warnings"]
    assert [warning in text for text in warnings] == ([True] if warning else [])


def test_goods_do_not_read_as_magic(party):
    party("give Ana épée courte")
    assert "Ana reçoit 1 épée courte." in party.text("log --lang fr")
    assert "courte +1" not in party.text("export --lang fr")


def archer(game, goods):
    game("character add A --item shortbow\ncharacter add B con=200")
    game(f"give A {goods}\nfight start --side a=A --side b=B --order A,B")


def shoot(game):
    game("fight act A attack B\nfight next\nfight pass B\nfight next")


def test_arrows_are_counted_until_they_run_out(game):
    archer(game, "Flèches 2")
    game("fight act A attack B")
    assert "A's Flèches: 1 left." in game.text("fight next")
    game("fight pass B\nfight next")
    assert game("sheet A")["goods"] == {"Flèches": 1}
    assert len(game("log --kind loot")["entries"]) == 1
    shoot(game)
    game.refuses("fight act A attack B", "belongings.no-shots", name="A")
    game("give A fleches 1")
    shoot(game)
    assert game("audit")["ok"]


def test_a_bow_shoots_no_bolts(game):
    archer(game, "carreaux 1")
    shoot(game)
    assert game("sheet A")["goods"] == {"carreaux": 1}


def test_shots_recorded_before_arrows_were_counted_block_no_undo(game, monkeypatch):
    slip = game("note a slip")["entry"]
    archer(game, "flèches 1")
    with monkeypatch.context() as released:
        released.setattr(ammunition, "_counted", lambda *_: None)
        shoot(game)
    game("give A flèches -1")
    assert game(f"undo {slip}")["entry"]


@pytest.mark.parametrize(
    ("system", "shot"), [("event", "attack X"), ("percentile", "attack X ranged=yes")]
)
def test_other_systems_count_shots_too(new_game, system, shot):
    game = new_game(system)
    game((CASTS / f"{system}.txt").read_text("utf-8"))
    game("give B arrows 3\nfight start --side a=B --side b=X --order B,X")
    game(f"fight act B {shot}")
    for _ in range(3):
        game("fight next")
    assert game("sheet B")["goods"] == {"arrows": 2}


def test_a_technique_is_no_loot(new_game):
    game = new_game("event")
    game((CASTS / "event.txt").read_text("utf-8"))
    game("damage X,Y 999\nloot X Y")
    assert list(game("purse")["items"]) == ["club"]


def inventory(game):
    state, found = game.campaign.state(), Counter()
    for holder in (state.purse, *state.everyone()):
        assert all(amount > 0 for amount in holder.goods.values())
        for thing, amount in holder.goods.items():
            found[normalise(thing)] += amount
        for item in holder.items.values():
            traits = sorted(pair for pair in item.traits.items() if pair[0] != "place")
            found[item.kind, str(traits), item.wear] += 1
    return found


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_is_made_or_lost(system):
    chance = random.Random(system)
    with scratch_game(system) as game:
        game((CASTS / f"{system}.txt").read_text("utf-8"))
        game("give A,X or 31\ngive purse or 9\ngive B,Y OR 7\ngive C,Z corde 2")
        game("equip A,B,X,Y dagger --force carried\ndamage X,Y 999")
        before, head, moved = inventory(game), game.campaign.stream.head, 0
        for _ in range(80):
            one, other = (chance.choice([*"ABCXYZ", "purse"]) for _ in range(2))
            thing = chance.choice(["or", "or 5", "or 0", "or -2", "corde", "dagger", "dagger 2"])
            lines = [f"transfer {one} {other} {thing}"] * 4
            lines += [f"split {thing} --from {one}", f"loot {one} --to {other}"]
            lines += ["undo"] * (moved > 0)
            with suppress(Refusal):
                game(line := chance.choice(lines))
                moved += -1 if line == "undo" else 1
            assert inventory(game) == before
        assert game.campaign.stream.head > head + 30
        assert game("purse --as table") == game("purse")
        assert game("audit")["ok"]
