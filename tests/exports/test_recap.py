"""The story without the bookkeeping."""

import pytest

from random_play import CAST_SYSTEMS, RandomPlayer
from support import CASTS

READABLE = ("md", "html", "bbcode", "discord")


@pytest.fixture
def bridge(game):
    game("""
        character add Orsin --player Marc
        character add Pia --player Léa str=18 --item sword
        character add Ogre --npc str=19 con=9 worth=80 --item maul
        character add Rat --npc con=1 --count 3
        cult add Aube
        cult join Pia Aube
        providence offer Pia Aube 1d4 --dice 4
        adventure start Le péage
        session start Le pont --date 2026-03-01
        note Three sheep to cross.
    """)
    return game


def told(game, options="--session 1 --as table"):
    return game(f"export --recap {options}")["text"]


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def open_fight(game, order="Ogre,Orsin,Pia"):
    game(f"fight start Pont --side h=party --side m=Ogre --order {order}")


def kill_orsin(game):
    open_fight(game)
    game("""
        fight act Ogre attack Orsin --dice 15,8
        fight next
        character retire Orsin --dead --reason "crushed against the parapet"
        fight end
    """)


@pytest.mark.parametrize("format", READABLE)
def test_every_readable_format_tells_the_same_story(bridge, format):
    bridge("note a typo\nundo\nnote Ysolde pays him --secret")
    kill_orsin(bridge)
    bridge("""
        karma bonus Pia brings the body back
        give Pia gold 12
        give Pia gold -2
        affinity shift Pia Ogre -5 he laughed
        session end
        adventure end
    """)
    text = told(bridge, f"--session 1 --as table --format {format}").replace("\xa0", " ")
    assert in_order(
        text,
        "Played on 1 March 2026, with Orsin and Pia.",
        "Three sheep",
        "Orsin and Pia face Ogre. Orsin falls to Ogre.",
        "Orsin dies: crushed against the parapet.",
        "heroic deed:",
        "brings the body back.",
        "Pia grows colder toward Ogre: he laughed.",
        "Pia comes away with 10 gold.",
        "Pia earns 8 karma.",
    )
    assert not any(noise in text for noise in ("typo", "pays", "To act", "HP", "leaves"))


def test_loot_is_what_came_to_the_party_and_not_what_went_round_it(bridge):
    bridge("give Ogre gold 31\ndamage Ogre 20\nloot Ogre\nsplit gold\ntransfer Pia Orsin gold 5")
    assert "The party comes away with " in (text := told(bridge)) and "maul" in text
    assert "Orsin and Pia each come away with 15 gold." in text


def test_the_coin_that_a_split_leaves_over_keeps_its_amount(bridge):
    bridge("give Ogre coins 7\ndamage Ogre 20\nloot Ogre\nsplit coins")
    assert "The party comes away with 1 × coins and maul." in (text := told(bridge))
    assert "Orsin and Pia each come away with 3 coins." in text


def test_it_reads_as_french(bridge):
    kill_orsin(bridge)
    text = told(bridge, "--session 1 --lang fr")
    assert "Le 1er mars 2026, avec Orsin et Pia." in text
    assert "Orsin et Pia engagent le combat. En face : Ogre." in text
    assert "Orsin tombe sous les coups d'Ogre." in text


def test_a_death_is_in_the_summary_and_in_a_brief_account_which_has_no_noise(bridge):
    note = bridge("note a typo\nundo\nheal Pia 3\nnote wrong")["entry"]
    bridge(f"correct {note} --text right --reason slip")
    kill_orsin(bridge)
    top, _, rest = bridge("export --as table --brief")["text"].partition("What happened")
    assert "Orsin dies: crushed against the parapet." in top
    assert "crushed against the parapet" in rest and "right" in rest
    assert not any(noise in rest for noise in ("typo", "wrong", "To act", "+0"))
    whole = bridge("export --as table")["text"]
    assert "typo" in whole and "To act" not in whole


def test_a_reroll_is_told_when_it_turned_something_and_while_it_stands(bridge):
    open_fight(bridge, "Pia,Ogre,Orsin")
    bridge("fight act Pia attack Ogre --dice 1,6\nfight next\nkarma reroll Pia --dice 2")
    assert "fate" not in told(bridge)
    bridge("karma reroll Pia --dice 15")
    assert "Pia defies fate, and fells Ogre. The fight is not over." in told(bridge)
    bridge("undo")
    assert "fells" not in told(bridge)


def test_a_note_keeps_its_place_in_a_fight(bridge):
    open_fight(bridge)
    bridge("note He roars.\ndamage Ogre 20\nnote He sighs.\nfight end")
    assert "face Ogre.\n\nHe roars.\n\nOgre collapses. The party wins" in told(bridge)


def test_a_god_turns_a_blow(bridge):
    open_fight(bridge)
    bridge("fight act Ogre attack Pia --dice 15,8\nfight next")
    bridge("providence reroll Pia Aube --roller Ogre --dice 1")
    assert "A god turns the blow that would have felled Pia." in told(bridge)
    assert "falls" not in told(bridge)


def test_criticals_a_batch_and_a_victory(bridge):
    bridge("""
        fight start --side h=Pia --side m=Rat --order Pia,Rat1,Rat2,Rat3
        fight act Pia attack Rat1 --dice 20,3
        fight next
        damage Rat2,Rat3 5
        fight end
    """)
    assert in_order(
        told(bridge),
        "Pia faces Rat (×3).",
        "With a critical hit, Pia fells Rat1.",
        "Rat2 collapses.",
        "The party wins",
    )


def test_a_fight_that_spans_two_sessions_is_told_in_each(bridge):
    open_fight(bridge)
    bridge("session end\nsession start\ndamage Ogre 20\nfight end")
    assert "The fight is not over." in told(bridge)
    for options in ("--session 2", ""):
        assert "The fight resumes. Ogre collapses. The party wins" in told(bridge, options)


def test_what_was_added_or_corrected_later_is_told_in_its_place(bridge):
    note = bridge("note wrong")["entry"]
    bridge(f"session end\nsession start\nnote later\ncorrect {note} --text right --reason slip")
    bridge("note in short, a toll --session 1")
    assert in_order(told(bridge), "in short, a toll", "Three sheep", "right")
    assert not any(word in told(bridge) for word in ("wrong", "later"))
    assert told(bridge, "").count("in short") == 1


def test_the_gm_is_warned_only_if_the_recap_tells_a_secret(bridge):
    kill_orsin(bridge)
    assert not bridge("export --recap")["warnings"]
    secret = bridge("note Ysolde pays him --secret")["entry"]
    own = bridge("export --recap")
    assert own["warnings"] and "Ysolde pays him (secret)" in own["text"]
    bridge(f"reveal {secret}")
    assert "Ysolde pays him" in told(bridge)


def test_data_has_no_recap_and_an_empty_campaign_says_so(game):
    game.refuses("export --recap --format csv", "export.no-recap")
    game.refuses("export --recap --brief", "usage.one-of")
    assert "nothing to tell" in told(game, "")


@pytest.mark.parametrize("system", CAST_SYSTEMS)
def test_a_long_random_fight_fits_a_screen(new_game, system):
    game = new_game(system)
    game((CASTS / f"{system}.txt").read_text("utf-8") + "\nsession start")
    assert len(list(RandomPlayer(game, seed=3).play(40))) > 40
    for language in ("en", "fr"):
        text = told(game, f"--session 1 --as table --lang {language}")
        assert "Fight 1" in text or "Combat 1" in text
        assert "?" not in text and "@" not in text
        assert sum(1 + len(line) // 100 for line in text.splitlines()) <= 30


def test_an_award_is_told_as_it_was_put_right(bridge):
    open_fight(bridge)
    award = bridge("fight end\nadventure end --party Orsin")["entry"]
    bridge(f"session end\nkarma adjust Pia 8 forgotten --about {award}")
    bridge(f"karma adjust Pia 3 hush --secret --about {award}")
    for text in (told(bridge), told(bridge, "--adventure 1"), bridge.text("status")):
        assert "Orsin and Pia each earn 8 karma." in text and "Put right" not in text
    bridge(f"session start\nkarma adjust Orsin -2 too much --about {award}")
    assert "Orsin earns 6 karma. Pia earns 8 karma." in told(bridge)
    assert "Orsin loses 2 karma: too much." in told(bridge, "--session 2")
    bridge("undo")
    assert "each earn 8" in told(bridge) and "loses" not in told(bridge, "--session 2")


def test_a_deed_rewarded_after_the_close_belongs_to_the_adventure(bridge):
    bridge("adventure end\nsession end\nkarma bonus Pia held the bridge")
    bridge("adventure start Suite\nkarma bonus Orsin swam")
    text = told(bridge, "--adventure 1")
    assert "held the bridge" in text and "swam" not in text
    assert told(bridge, "").count("held the bridge") == 1


def test_a_recap_closes_on_the_threads_that_were_open_then(bridge):
    bridge("thread open Who pays?\nthread open Where is he?\nthread open A plot --secret")
    bridge("session end\nsession start\nthread close 2\nsession end")
    bridge("session start\nthread close 1")
    assert told(bridge).count("Who pays?") == 1
    assert told(bridge, "--session 2 --as table").strip().endswith("**Still open.** Who pays?")
    assert "Still open" not in told(bridge, "--session 3 --as table")
    assert bridge("export --recap --session 3")["warnings"]
