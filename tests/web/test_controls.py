"""What a control records is what it showed, and what was typed for it."""

import html
import re

import pytest

from controlling import address, confirmed, controls, entries, id_of, of_system, send, shown
from edad.cli.web.page_context import PageContext
from edad.cli.web.place import draw_card
from edad.cli.web.screens import Screen, Sight
from edad.cli.web.sent_forms import SentForm
from edad.ledger.core.audience import GM, player
from edad.ledger.core.system import SYSTEMS
from edad.ledger.refusal import Refusal
from support import refusing

ANNE, BORIS = player("Anne"), player("Boris")
FIGHT = "fight start --side a=A,B --side b=X --order A,X,B"


def test_a_tap_is_refused_once_its_turn_has_passed_even_if_the_turn_comes_round(cast):
    cast(FIGHT)
    tapped = address(cast, "moves", "pass", viewer=ANNE)
    cast("fight pass A\nfight next")
    while (turn := cast("fight show")["may_act"]) != ["A"]:
        cast(f"fight pass {turn[0]}\nfight next")
    with refusing("offer.turn-passed"):
        send(cast, tapped, ANNE)
    assert send(cast, address(cast, "moves", "pass", viewer=ANNE), ANNE) is None


def test_the_end_of_a_session_says_that_the_backup_is_made(cast):
    cast("session start")
    offer = address(cast, "session", "end the session")
    fields = [("offer", offer), ("filled", "yes"), *confirmed(send(cast, offer, GM, {})).items()]
    _, backup = SentForm(GM, "en", fields).record(cast.context)["lines"]
    assert backup == ("The backup is made, and checked.", "plain")


def test_a_reaction_outlasts_another_move_of_the_same_turn(new_game):
    game = of_system(new_game, "groups")
    game(FIGHT)
    attack = address(game, "moves", "attack", viewer=ANNE)
    defence = address(game, "moves", "defen", viewer=BORIS)
    game("roll 1d6\nfight act A attack X rapidity=1")
    assert send(game, defence, BORIS) is None
    with refusing("offer.turn-passed"):
        send(game, attack, ANNE)


def test_debt_is_asked_about_and_an_answer_holds_only_for_what_was_shown(cast):
    cast(f"karma adjust A {2 - cast('sheet A')['karma']} x")
    offer, before = address(cast, "shop", "Strength", id_of(cast, "A"), ANNE), entries(cast)
    form = send(cast, offer, ANNE, {"value:points": "1"})
    assert "in debt" in form
    assert "in debt" in send(cast, offer, ANNE, {"value:points": "2"} | confirmed(form))
    assert entries(cast) == before
    assert send(cast, offer, ANNE, {"value:points": "1"} | confirmed(form)) is None
    assert cast("sheet A")["stats"]["str"] == 15


def test_a_reroll_into_debt_asks_without_showing_the_new_die(cast):
    cast(f"karma adjust A {-cast('sheet A')['karma']} x")
    entry = cast("roll 1d1000 --by A --dice 1")["entry"]
    form = send(cast, address(cast, "entry", "Reroll", entry, ANNE), ANNE, {})
    assert "in debt" in form and "becomes" not in form


def test_a_secret_is_revealed_only_after_a_yes(cast):
    offer = address(cast, "entry", "reveal", cast("note the king --secret")["entry"])
    form = send(cast, offer)
    assert "the king" not in cast.text("log --as table")
    assert send(cast, offer, GM, confirmed(form)) is None
    assert "the king" in cast.text("log --as table")


def test_each_roll_of_an_entry_has_its_own_reroll_and_its_own_die(cast):
    cast(f"{FIGHT}\nfight act A attack X --dice 19,2")
    entry = cast("fight next")["entry"]
    rerolls = {c.offer.what: c.address for c in controls(cast, "entry", entry) if c.offer.price}
    assert list(rerolls) == ["hit", "damage"]
    assert send(cast, rerolls["damage"], GM, {f"die:{id_of(cast, 'A')}:damage:0": "6"}) is None
    assert "2 becomes 6" in cast.text("log --last 1")


def test_a_face_never_goes_to_the_die_before_it(cast):
    cast(FIGHT)
    offer, who = address(cast, "moves", "attack"), id_of(cast, "A")
    fields = {"target": id_of(cast, "X"), f"die:{who}:damage:0": "5"}
    assert "Give the face for" in send(cast, offer, GM, fields)
    assert send(cast, offer, GM, fields | {f"die:{who}:hit:0": "18"}) is None
    assert [roll["faces"] for roll in cast("fight next")["rolls"]] == [[18], [5]]


def test_the_boxes_follow_the_dice_that_are_filled_in(new_game):
    game = of_system(new_game, "classic")
    game(FIGHT)
    fields = [("offer", address(game, "moves", "attack")), ("filled", "yes")]
    fields += [("target", id_of(game, "X"))]
    assert "No die will be rolled" in SentForm(GM, "en", fields).draw(game.context)
    form = SentForm(GM, "en", [*fields, ("value:damage", "2d8+1")]).draw(game.context)
    assert form.count('placeholder="d8"') == 2


def test_a_correction_that_carries_shows_what_changes_first(cast):
    entry = cast("damage A 1d6 --dice 2")["entry"]
    cast("heal A 99")
    offer = address(cast, "entry", "correct, with", entry)
    fields = {"value:reason": "misread", "die::damage:0": "5"}
    form = send(cast, offer, GM, fields)
    assert form.count("would read") == 2 and "misread" not in cast.text("log")
    assert send(cast, offer, GM, fields | confirmed(form)) is None
    assert "misread" in cast.text("log")


def test_a_rule_is_overruled_with_a_reason_by_the_gm_alone(cast):
    who = id_of(cast, "A")
    offer = next(c.address for c in controls(cast, "shop", who) if not c.offer.possible)
    assert 'name="force"' in send(cast, offer, GM, {})
    assert 'name="force"' not in send(cast, offer, ANNE, {"force": "please"})
    assert send(cast, offer, GM, {"force": "a gift"}) is None


def test_a_player_gives_no_face_and_reaches_nothing_of_the_gms_or_of_anothers(cast):
    who = id_of(cast, "A")
    offer = address(cast, "tests", "sword", who, ANNE)
    assert send(cast, offer, ANNE, {f"die:{who}:test:0": "20", "value:bonus": "77"}) is None
    assert not re.search("typed|77 ", str(cast("log --last 1")["entries"][0]["text"]))
    assert '"typed"' not in cast.text("log --last 1 --json")
    for theirs in (offer, address(cast, "health", "heal", who), address(cast, "table", "note")):
        with refusing("web.not-offered"):
            send(cast, theirs, BORIS)
    secret = cast("note plot --secret")["entry"]
    for card in (f"fighter/{who}", f"shop/{who}", "statements/X", f"entry/{secret}"):
        with pytest.raises(Refusal):
            draw_card(PageContext(cast.campaign, BORIS, "en"), card)


def test_a_players_reroll_lasts_as_long_as_the_rules_allow(cast):
    (screen := Screen(cast.campaign, Sight(ANNE, "en"))).update()

    def after(lines):
        cast(lines)
        screen.update()
        panel = html.unescape(screen.whole()["last_roll"])
        assert panel == shown(cast, ANNE, "last_roll")
        return "Reroll" in panel

    assert after("session start\ntest party stealth\n" + "roll 1d6 --by B\n" * 6)
    assert not after("session end")
    assert after(f"{FIGHT}\nfight act A attack X --dice 2\nfight next")
    assert not after(f"fight act {cast('fight show')['may_act'][0]} move\nfight next")


def test_a_player_who_cannot_parry_is_told_why(cast):
    cast("fight start --side a=C --side b=X --order X,C --surprised a\nfight act X attack C")
    assert "<s>Parry, dodge</s> C is" in shown(cast, player("Chloé"), "asked")


@pytest.mark.parametrize("system", ["event", "percentile"])
def test_a_player_can_say_that_they_are_done(new_game, system):
    game = of_system(new_game, system)
    game(FIGHT)
    [name] = game("fight show")["may_act"]
    viewer = player(game(f"sheet {name}")["player"])
    assert send(game, address(game, "moves", "pass", viewer=viewer), viewer) is None
    assert game("fight show")["may_act"] != [name]


def test_in_event_a_defence_takes_the_shield(new_game):
    game = of_system(new_game, "event")
    game("equip A shield bonus=6\nfight start --side a=A --side b=X --order X,A")
    assert send(game, address(game, "moves", "defen", viewer=ANNE), ANNE) is None
    assert game("fight show")["stack"][0]["keys"]["bonus"] == "6"


def test_the_order_is_changed_by_numbers(new_game):
    game = of_system(new_game, "classic")
    game(FIGHT)
    ranks = {f"value:{id_of(game, name)}": rank for name, rank in zip("AXB", "122", strict=True)}
    assert send(game, address(game, "order", "change"), GM, ranks) is None
    assert game("fight show")["order"] == ["A", "B", "X"]


def test_what_stands_in_the_way_follows_what_is_filled_in(new_game):
    game = of_system(new_game, "deck")
    game(f"{FIGHT}\nfight next card=A")
    fields = [("offer", address(game, "moves", "attack", viewer=ANNE)), ("filled", "yes")]

    def is_stopped(points):
        chosen = [("target", id_of(game, "X")), ("value:cost", points)]
        return "why-not" in SentForm(ANNE, "en", fields + chosen).draw(game.context)

    assert is_stopped("9") and not is_stopped("1")


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_any_system_every_control_of_play_opens_and_names_no_syntax(new_game, system):
    game = of_system(new_game, system)
    who = id_of(game, "A")
    sources = [(name, "") for name in ("session", "table", "time", "muster", "order", "fight")]
    sources += [(name, who) for name in ("health", "dice")]
    for line in ("session start", "fight start --side a=A --side b=X"):
        entry = game(line)["entry"]
        for viewer in (GM, ANNE):
            for source in (*sources, ("entry", entry)):
                for control in controls(game, *source, viewer):
                    form = SentForm(viewer, "fr", [("offer", control.address)]).draw(game.context)
                    text = re.sub("<[^>]*>", " ", form)
                    assert not re.search(r"--\w|\w=|« combat|@\w", text), text.split()


def test_a_systems_own_setting_has_a_control(new_game):
    game = of_system(new_game, "event")
    game(FIGHT)
    assert send(game, address(game, "time", "phase (exposition")) is None
    assert game("fight show")["phase"] == "exposition"


def test_an_opposed_test_takes_the_opponents_skill_and_each_ones_die(cast):
    a, x = id_of(cast, "A"), id_of(cast, "X")
    fields = {"target": a, "value:skill": "stealth", "value:audience": "table"}
    fields |= {"value:opponent": x, "value:opposing_skill": "perception", f"die:{x}:test:0": "17"}
    offer = address(cast, "table", "opposed")
    assert send(cast, offer, GM, fields | confirmed(send(cast, offer, GM, fields))) is None
    assert re.search("X .*[Pp]erception.*: 17", cast.text("log --last 1"))


def test_ending_a_session_asks_first_and_makes_its_backup(cast, tmp_path):
    cast("session start")
    offer, before = address(cast, "session", "end"), set(tmp_path.rglob("*.edad"))
    form = send(cast, offer)
    assert set(tmp_path.rglob("*.edad")) == before
    assert send(cast, offer, GM, confirmed(form)) is None
    assert len(set(tmp_path.rglob("*.edad")) - before) == 1


def test_a_phone_is_the_same_whatever_is_secret(cast):
    cast(f"roll 1d20 --by A\nask A stealth\n{FIGHT}\nfight act A attack X")
    who = id_of(cast, "A")

    def phone():
        page = PageContext(cast.campaign, ANNE, "en")
        (screen := Screen(cast.campaign, Sight(ANNE, "en"))).update()
        cards = [draw_card(page, f"{card}/{who}") for card in ("all_moves", "shop", "statements")]
        return screen.whole(), cards

    before = phone()
    cast("karma adjust A 500 luck --secret\nroll 1d20 --by A --secret\ncharacter add Dragon --npc")
    cast("note plot --to Boris\ncharacter set Y con=99\nask Y stealth")
    assert phone() == before


def test_a_correction_that_play_stands_in_the_way_of_points_to_the_one_that_carries(cast):
    entry = cast("damage A 1d6 --dice 2")["entry"]
    cast("heal A 99")
    fields = {"value:reason": "misread", "die::damage:0": "5"}
    form = send(cast, address(cast, "entry", "correct", entry), GM, fields)
    assert "with what followed" in form and not re.search(r"--\w", form)


def test_a_roll_that_would_name_a_secret_npc_asks_first(cast):
    offer = address(cast, "tests", "stealth", id_of(cast, "X"))
    form = send(cast, offer, GM, {})
    assert "has not heard of X" in form and "X" not in cast.text("log --as table")
    assert send(cast, offer, GM, confirmed(form)) is None
    assert send(cast, offer, GM, {}) is None
