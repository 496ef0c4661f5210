import pytest

from edad.ledger.messages import Message


@pytest.fixture
def saga(game):
    game("character add Brann --player Hugo\ncharacter add Loup --npc")
    for title, date in (("Aller", "31/01/2026"), ("Retour", "2026-02-14")):
        game(f"""
            session start {title} --date {date}
            note pendant {title}
            fight start Gué --side a=Brann --side b=Loup
            fight end
            session end
        """)
    return game


def test_a_fight_is_cited_by_number_or_last_and_a_shared_name_lists_them(saga):
    saga.refuses("replay gue", "told.titled", kind=Message("word.fight"), number=1, name="Gué")
    assert [saga(f"replay {cited}")["fight"] for cited in ("1", "last", "")] == [1, 2, 2]
    saga.refuses("replay 3", "input.no-such-number", last=2)
    assert [fight["date"] for fight in saga("fight list")["fights"]] == ["2026-01-31", "2026-02-14"]


def test_a_recap_belongs_to_its_session_whenever_it_is_written(saga):
    saga("note on a passé le gué --session Aller")
    assert "on a passé le gué" in saga.text("log --session 1")
    assert "on a passé le gué" in saga.text("export --session 1")
    assert "on a passé le gué" not in saga.text("export --session 2")


def test_the_logs_filters_combine(saga):
    found = saga("log --kind note --grep RETOUR")["entries"]
    assert [entry["text"] for entry in found] == ["pendant Retour"]
    assert saga("log --session 1 --grep retour")["entries"] == []
    assert len(saga("log --character Loup --session last")["entries"]) == 1


def test_a_reroll_is_not_listed_among_corrections(saga):
    rolled = saga("test Brann perception --dc 10 --dice 2")["entry"]
    rerolled = saga("karma reroll Brann --dice 15")["entry"]
    undone = saga("note oups\nundo")["entry"]
    corrected = saga(f"correct {rolled} --dice 3 --reason lapsus")["entry"]
    for kind, entries in (("reroll", [rerolled]), ("correction", [undone, corrected])):
        assert [found["entry"] for found in saga(f"log --kind {kind}")["entries"]] == entries


def test_status_shows_where_play_stopped(saga):
    saga("fight start Pont --side a=Brann --side b=Loup --order Loup,Brann")
    status = saga("status")
    assert (status["session"]["title"], status["session"]["date"]) == ("Retour", "2026-02-14")
    assert (list(status["party"]), status["fight"]["may_act"]) == (["Brann"], ["Loup"])
    assert status["notes"][-1]["text"] == "pendant Retour"


def test_an_undone_session_gives_its_number_back(saga):
    saga("session start Oups\nundo\nsession start Vraie")
    assert "Vraie" in saga.text("log --session 3")
    assert "Oups" not in saga.text("log --session 3")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("session end", "story.no-session"),
        ("session start --date 02/31/2026", "input.not-date"),
        ("adventure end", "story.no-adventure"),
        ("option karma.fraction 1/0", Message("input.not-fraction", what="karma.fraction")),
        ("option karma.strat 3", Message("input.unknown-near", near={"karma.start"})),
    ],
)
def test_a_chapter_out_of_place_is_refused(saga, line, cause):
    saga.refuses(line, cause)


def test_a_player_s_name_stands_for_their_characters_in_an_absence(game):
    game("character add Brann --player Marc\ncharacter add Ours --player Marc")
    game("character add Marcus --player Anne\nadventure start Q")

    def attended():
        return {name: c["sessions"] for name, c in game("karma review")["characters"].items()}

    game("session start --absent marc")
    assert attended() == {"Brann": 0, "Ours": 0, "Marcus": 1}
    game("session join Marc")
    assert attended() == {"Brann": 1, "Ours": 1, "Marcus": 1}
