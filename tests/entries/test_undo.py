import pytest


@pytest.fixture
def hero(game):
    game("character add Brann --player Hugo")
    return game


def test_bare_undo_takes_back_one_entry_after_another(hero):
    hero("karma adjust Brann 1 un\nkarma adjust Brann 2 deux\nnote caché --secret\nundo\nundo")
    assert hero("sheet Brann")["karma"] == 61
    hero("undo\nundo")
    hero.refuses("undo", "entry.not-undoable")


def test_an_undo_says_what_it_struck_and_what_moved(hero):
    hero("buy Brann attribute con")
    said = hero.text('undo --reason "mauvaise fiche"')
    assert "Brann buys 1 point of Constitution" in said
    assert "karma +5, now 60" in said
    struck, undo = hero("log --last 2")["entries"]
    assert (struck["undone"], undo["undone"]) == (True, False)
    assert "mauvaise fiche" in undo["text"]


def test_an_older_entry_goes_when_nothing_builds_on_it_and_the_past_still_shows_it(hero):
    bought = hero("buy Brann attribute con")["entry"]
    later = hero("buy Brann skill axe 2")["entry"]
    hero(f"undo {bought}")
    assert hero("sheet Brann")["max_hp"] == 10
    assert hero(f"sheet Brann --at {later}")["max_hp"] == 11
    hero.refuses(f"undo {bought}", "entry.already-undone")


@pytest.mark.parametrize(
    "later", ["test Brann axe --dc 10 --dice 9", "buy Brann feat weapon-handling:axe"]
)
def test_an_entry_that_later_play_needs_stays_even_by_force(hero, later):
    ranks = hero("buy Brann skill axe 5")["entry"]
    blocker = hero(f"note entre-temps\n{later}")["entry"]
    hero.refuses(f"undo {ranks} --force tant-pis", "entry.in-the-way", entry=ranks, later=blocker)


def test_a_name_keeps_the_meaning_that_it_had_when_it_was_typed(hero):
    slip = hero("note une erreur")["entry"]
    hero("karma bonus bra bravo\ncharacter add Brahim\ncharacter rename Brann Roc")
    hero(f"undo {slip}")
    assert hero("sheet Roc")["karma"] == 61


def test_a_correction_reaches_back_a_thousand_entries(hero):
    old, recent = (hero(f"karma adjust Brann {n} essai")["entry"] for n in (1, 2))
    hero.campaign.batch(lambda: hero("day\n" * 999))
    hero.refuses(f"undo {old}", "entry.out-of-reach", entry=old)
    hero(f"undo {recent}\nkarma adjust Brann -1 compensation --about {old}")
    hero.reopen()
    assert hero("sheet Brann")["karma"] == 60
