"""Judging an award, and putting it right."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from edad.ledger.refusal import Refusal
from edad.projections.karma.review import review
from edad.projections.view import View
from support import scratch_game

PARTY = """
character add Ana --player Anne
character add Bob --player Boris
character add "Dame Cid" --player Chloé
adventure start Mine
"""


@pytest.fixture
def party(game):
    game(PARTY)
    return game


def play(game, *absences):
    for absent in absences:
        game(f"session start {absent and '--absent ' + absent}\nsession end")


def found(game, more=""):
    return [(f["kind"], f["who"]) for f in game(f"karma review {more}")["findings"]]


def earned(game):
    return [c["earned"] for c in game("karma review")["characters"].values()]


def test_an_even_adventure_has_no_finding(party):
    play(party, "", "")
    party("karma bonus Ana brave\nkarma against 600 traps\nadventure end")
    assert found(party) == []
    assert "To look into" not in party.text("karma review")


def test_an_award_goes_by_the_sessions_of_this_adventure(party):
    play(party, "Ana")
    party("adventure end\nsession start --absent Bob\nadventure start Tour\nsession end")
    play(party, "Bob,Dame", "Dame")
    party("karma against 600 traps")
    assert "sessions that each one attended" in party.text("adventure end --by-attendance")
    assert earned(party) == [36, 12, 12]
    assert "600" not in party.text("karma review --as table")
    assert party("audit")["ok"]


def test_an_award_by_attendance_needs_a_session(party):
    party.refuses("adventure end --by-attendance", "karma.no-attendance")


def test_what_came_later_is_shown_as_it_now_stands(party):
    award = party("karma against 300 traps\nadventure end")["entry"]
    slip = party(f"karma adjust Ana -7 miscount --about {award}")["entry"]
    party(f"karma adjust Ana 3 unrelated\nkarma adjust Ana 2 a curse --secret --about {award}")
    party(f"correct {slip} --text recount --reason typo")
    ana = party("karma review")["characters"]["Ana"]
    assert (ana["closing"], ana["later"]) == (70, -5)
    assert [a["reason"] for a in ana["amendments"]] == ["recount", "a curse"]
    assert party("karma review --as Anne")["characters"]["Ana"]["later"] == -7
    party(f"undo {slip}")
    assert party("karma review")["characters"]["Ana"]["later"] == 2


def test_one_left_out_is_named_with_the_reason_until_made_good(party):
    party("character add Eve\ncharacter retire Eve --dead\nkarma against 100 traps")
    award = party('adventure end --party Ana,Bob --reason "was away"')["entry"]
    party(f"character add Newcomer\nkarma adjust Dame 2 some --about {award}")
    for which in ("", "--all"):
        reviewed = party(f"karma review {which}")
        [finding] = reviewed["findings"]
        assert reviewed["left_out"] == ["Dame Cid"]
        assert "was away" in finding["text"]
    assert finding["remedy"]["line"] == f'karma adjust "Dame Cid" 3 missed share --about {award}'
    party(finding["remedy"]["line"])
    assert (found(party), party("karma review")["left_out"]) == ([], ["Dame Cid"])


@pytest.mark.parametrize(
    ("absences", "story", "finding"),
    [
        (["Bob", ""], "karma against 600 traps", ("earns-more", "Bob")),
        (["Bob"], "karma against 600 traps", ("earns-more", "Bob")),
        ([""], "karma adjust Ana,Dame 9 a gift", ("earns-less", "Bob")),
        ([""], "karma favour Bob 66 a miracle", ("in-debt", "Bob")),
        (["", "", ""], "karma bonus Ana,Dame brave", ("no-bonus", "Bob")),
    ],
)
def test_each_remedy_settles_its_finding(party, absences, story, finding):
    play(party, *absences)
    party(f"{story}\nadventure end")
    assert found(party) == found(party, "--as table") == [finding]
    assert party("karma review --as table")["findings"][0]["remedy"] is None
    [typed] = review(View(party.campaign), None).findings
    party(party("karma review")["findings"][0]["remedy"]["line"])
    assert found(party) == []
    party("undo")
    party.campaign.send(typed.remedy.offer.command(values={"reason": "fair is fair"}))
    assert found(party, "--all") == []


def test_a_replacement_goes_with_their_player(party):
    party("session start\nkarma bonus Bob brave\nsession end\nsession start")
    party("character retire Bob --dead\ncharacter add Eve --player Boris\nsession end")
    party("buy Eve skill perception 2\nkarma against 600 traps\nadventure end")
    assert found(party) == []
    standings = party("karma standings")
    boris = standings["players"]["Boris"]
    assert next(iter(standings["players"])) == "Boris"
    assert boris["characters"] == ["Bob", "Eve"]
    figures = ("earned", "invested", "sessions", "since_bonus")
    assert [boris[figure] for figure in figures] == [21, 2, 2, 1]


def test_a_statement_is_dated_by_session_and_says_what_a_reroll_was_for(party):
    party("session start --date 2026-01-10")
    test = party("test Ana perception --dc 12 --dice 3")["entry"]
    party("karma reroll Ana --dice 18\nsession end\nkarma adjust Ana 1 after")
    movements = party("karma statement Ana")["movements"]
    assert [m["played"] for m in movements] == [None, "2026-01-10", None]
    assert movements[1]["reason"] == f"perception, entry {test}: 3 → 18, failure turned"
    assert "2026-01-10 (S1)" in party.text("karma statement Ana")


def test_hidden_karma_changes_nothing_that_a_player_reads():
    def read(secrets):
        with scratch_game() as game:
            game(PARTY)
            play(game, "", "Bob")
            award = game("karma against 90 --reason traps\nadventure end --party Ana,Bob")["entry"]
            for secret in secrets:
                game(f"karma adjust {secret} hush --secret --about {award}")
            lines = ("karma review", "karma review --all", "karma standings")
            return json.dumps([game(f"{line} --as Anne") for line in lines])

    assert read([]) == read(["Ana -90", "Bob 40", "Dame 5"])


@pytest.mark.parametrize("seed", range(4))
def test_standings_agree_with_the_sheets(party, seed):
    chance = random.Random(seed)
    lines = ["session start", "session start --absent {}", "session end", "session join {}"]
    lines += ["character retire {}", "character retire {} --dead", "character return {}", "undo"]
    lines += ["karma bonus {} brave", "karma favour {} 3 luck", "buy {} skill perception"]
    party("note a start that undo may take")
    for _ in range(60):
        with suppress(Refusal):
            party(chance.choice(lines).format(chance.choice(["Ana", "Bob"])))
    standings = party("karma standings")["characters"]
    sheets = party.campaign.state().characters.values()
    expected = {c.name: (c.karma, c.sessions) for c in sheets}
    assert {name: (s["balance"], s["sessions"]) for name, s in standings.items()} == expected


def test_one_who_is_left_out_is_named_at_once_and_shown_as_paid_once_they_are(game):
    game("character add Ana --player Léa\ncharacter add Bo --player Marc\nadventure start Gué")
    game("karma against 40 traps")
    assert not game("adventure end --dry-run")["warnings"]
    ended = game("adventure end --party Ana")
    assert "Bo gets no share" in ended["warnings"][0]
    assert '"karma review 1"' in ended["warnings"][0]
    assert game("karma review 1")["left_out"] == ["Bo"]
    assert "Bo (left out)" in game.text("karma review")
    for paid, standing in ((1, "share paid in part since"), (4, "share paid since")):
        game(f"karma adjust Bo {1 if paid == 1 else 3} slip --about {ended['entry']}")
        text = game.text("karma review")
        assert f"+{paid}  Bo ({standing})" in text and f"→ {60 + paid} since" in text
    assert "left out" not in Path(game("karma review --html k.html")["file"]).read_text("utf-8")


def test_a_review_of_several_adventures_gives_each_a_line(party):
    party("karma against 300 --reason dragon\nadventure end --party Ana,Bob --reason late")
    party("adventure start Tower\nkarma against 90 --reason trap")
    play(party, "", "Bob")
    party("adventure end --by-attendance")

    def awards(more):
        lines = party.text(f"karma review --all {more}").splitlines()
        return [" ".join(line.split()) for line in lines if line.startswith("Adventure ")]

    assert awards("") == [
        "Adventure 1, Mine 300 +15 Dame Cid (left out) · Reason: late",
        "Adventure 2, Tower 90 +2 to +4 by attendance",
    ]
    assert awards("--as Anne") == [
        "Adventure 1, Mine +15 Dame Cid (left out) · Reason: late",
        "Adventure 2, Tower +2 to +4 by attendance",
    ]


def test_one_who_is_left_out_for_a_reason_is_named_without_a_warning(game):
    game("character add Ana --player Léa\ncharacter add Bo --player Marc\nadventure start Gué")
    game("karma against 40 traps")
    ended = game("adventure end --party Ana --reason asleep")
    assert "Bo gets no share." in ended["text"]
    assert not ended["warnings"]
    assert "= 4, so 4 each.\n" in game.text("karma review")
    assert [finding["kind"] for finding in game("karma review")["findings"]] == ["left-out"]
    assert "consommé" in game.text("karma standings --lang fr")
