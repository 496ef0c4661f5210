import pytest


@pytest.fixture
def inn(game):
    game("""
        character add Brann --player Hugo
        character add Maëlle --player Inès
        character add ESPION --npc dex=17 stealth=6
    """)
    return game


def numbers(game, viewer):
    return [entry["entry"] for entry in game(f"log --as {viewer}")["entries"]]


def test_the_numbers_that_a_player_sees_have_no_gap(inn):
    inn("note a --to Hugo\nnote b --secret\nnote c --to inès\nnote d --to Hugo\nnote e")
    assert numbers(inn, "table") == ["1", "2", "3", "4"]
    assert numbers(inn, "Hugo")[3:] == ["3-Hugo-a", "3-Hugo-b", "4"]
    assert numbers(inn, "gm")[3:] == ["3a", "3-Hugo-a", "3b", "3-Inès-a", "3-Hugo-b", "4"]


def test_the_gms_letters_go_on_past_z_and_across_openings(inn):
    inn("note chut --secret\n" * 25)
    inn.reopen()
    assert inn("note chut --secret")["entry"] == "3aa"


def test_an_npc_does_not_exist_for_players_until_it_is_seen(inn):
    inn("damage ESPION 99\nheal ESPION 99\ntest ESPION stealth --dc 10 --secret")
    assert "ESPION" not in inn.text("export --format jsonl --as Hugo")
    inn.refuses("sheet ESPIO --as Hugo", "input.unknown", known="Brann, Maëlle")
    inn.refuses("log --at 3a --as Hugo", "entry.unknown")


def test_an_npcs_face_and_outcome_are_public_and_its_total_is_not(inn):
    inn("test ESPION stealth --vs Brann:perception --dice 11,5")
    text = inn("log --last 1 --as table")["entries"][0]["text"]
    assert "ESPION" in text
    assert "11 on the d20" in text
    assert "24" not in text
    inn.refuses("sheet ESPION --as Hugo", "character.secret-sheet")


def test_a_correction_or_a_reroll_of_a_secret_is_as_secret(inn):
    before = inn.text("export --format jsonl --as Hugo")
    inn("test Brann perception --dc 9 --secret\nkarma reroll Brann\nnote a --to Inès\nundo")
    assert inn.text("export --format jsonl --as Hugo") == before


def test_a_public_entry_about_a_secret_one_does_not_cite_it(inn):
    inn("karma bonus Brann bravo --about 3a")
    assert '"3a"' not in inn.text("export --format jsonl --as table")
    assert "About entry 3a" in inn.text("log --last 1")


def test_a_reveal_shows_the_events_and_changes_no_balance(inn):
    gamble = inn("karma gamble Brann 1d20 --dice 17")["entry"]
    inn(f"reveal {gamble}")
    assert "karma +17" in inn.text("log --last 1 --as Inès")
    assert inn("sheet Brann --as Hugo")["karma"] == 60
    inn.refuses(f"reveal {gamble}", "entry.already-revealed")
    inn.refuses("undo", "entry.not-undoable")
    inn.refuses("reveal 2", "entry.no-secret")


def test_a_players_counts_leave_the_secrets_out(inn):
    before = inn("status --as Hugo")
    inn("note chut --secret\nnote psst --to Inès")
    assert inn("status --as Hugo") == before
    assert inn("status --as Inès")["entries"] == before["entries"] + 1
