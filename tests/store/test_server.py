import json
import sys
from importlib.resources import files
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edad.ledger.refusal import Refusal
from edad.ledger.store import server
from edad.ledger.store.address import read_address
from store.cluster import PASSWORD
from store.faults import assert_sound, notes, shell, sql, stored
from support import Clock, refusing

DEMO = str(files("edad.examples") / "edad.txt")
READINGS = (
    "log",
    "log --as Noé",
    "status",
    "sheet Brann --at 30",
    "replay",
    "karma review",
    "karma review --all --json",
    "karma standings",
    "recall Brann",
    "karma statement Brann",
    "why Brann karma",
    "export",
    "export --format html",
    "export --format csv",
    "stats",
    "stats --json",
    "log --character Brann",
    "log --grep cloche",
    "providence statement Maëlle",
    "audit --all",
    "export --format jsonl",
)


def test_a_campaign_goes_to_a_server_and_back_and_reads_the_same_everywhere(cluster, monkeypatch):
    # A query that the server refused would otherwise be answered from temporary tables.
    monkeypatch.delattr("edad.projections.tables.store.temporary_engine")
    url = cluster.url()
    assert shell("ici.edad", "run", DEMO, "--seed", 1)[0] == 0
    assert shell("ici.edad", "rebuild")[0] == 0
    assert shell("ici.edad", "backup", url)[0] == 0
    assert shell(url, "backup", "retour.edad")[0] == 0
    assert stored("ici.edad") == stored(url) == stored("retour.edad")
    for line in READINGS:
        here = shell("ici.edad", *line.split())
        assert here[0] == 0 and shell(url, *line.split()) == here
    assert sql(url, "SELECT position FROM read_checkpoint") == [(len(stored(url)),)]
    assert "never overwritten" in shell("ici.edad", "backup", url)[2]


def test_a_campaign_is_forked_and_restored_to_and_from_a_server(cluster):
    first, forked, restored = (cluster.url() for _ in range(3))
    assert shell(first, "run", DEMO)[0] == 0
    assert shell(first, "fork", forked, "--at", 20)[0] == 0
    assert shell(forked, "export", "-o", "tout.jsonl")[0] == 0
    assert shell(restored, "restore", "tout.jsonl")[0] == 0
    assert shell(restored, "fork", "ici.edad")[0] == 0
    assert stored("ici.edad") == stored(forked) == stored(first)[: len(stored(forked))]
    assert "never overwritten" in shell(first, "restore", "tout.jsonl")[2]


def test_the_example_adventure_plays_on_a_server(cluster):
    url = cluster.url()
    for words in (["run", DEMO], ["note", "fin"], ["undo"], ["rebuild"], ["backup", "."]):
        assert shell(url, *words)[0] == 0
    assert_sound(url)


def test_campaigns_in_one_database_do_not_touch_each_other(cluster, game_at):
    names = [
        "a b",
        "a+b",
        "public",
        "龍",
        "竜",
        "x" * 70 + "1",
        "x" * 70 + "2",
        "'; DROP %s ? \"--",
    ]
    games = [game_at(cluster.url(name)) for name in names]
    for number, game in enumerate(games, 1):
        game(f"karma bonus A prime-{number}\nlog")
        game.reopen()
    games[0]("rebuild")
    games[0].reopen()
    for number, game in enumerate(games, 1):
        statement = game.text("karma statement A")
        assert statement.count("prime-") == 1 and f"prime-{number}" in statement
        assert sql(game.location, "SELECT MAX(position) FROM snapshots") == [
            (game.campaign.stream.head,)
        ]


def test_a_campaign_is_found_whatever_its_case_and_a_wrong_name_lists_them(cluster, game_at):
    game_at(cluster.url("Épée Brisée"))("note ici")
    assert notes(cluster.url("epee-brisee")) == ["ici"]
    for name in ("epee", ""):
        status, _, said = shell(cluster.url(name), "log")
        assert status == 1 and "Épée Brisée" in said


def test_other_parameters_reach_the_driver(cluster, game_at):
    query = f"host={cluster.folder}&port={cluster.port}&user=club&campaign=par-socket"
    game_at(f"postgres:///jeux?{query}&password={quote(PASSWORD, safe='')}")("note là")
    assert notes(cluster.url("par-socket") + "&sslmode=disable") == ["là"]
    status, _, said = shell(cluster.url("par-socket") + "&sslmode=require", "log")
    assert status == 1 and "SSL" in said


def test_no_password_is_ever_printed(cluster):
    url, here = cluster.url(), f"127.0.0.1:{cluster.port}"
    said = [shell(url, "log"), shell(url, "init", "X", "--json"), shell(url, "init", "X")]
    assert json.loads(said[1][1])["file"].startswith(f"postgresql://club@{here}/jeux?campaign=")
    said += [shell(url, "backup", cluster.url()), shell(url, "backup", url), shell(url, "rebuild")]
    wrong = shell(cluster.url(password="s3same-faux"), "log")
    assert "password authentication failed" in wrong[2]
    mistyped = [
        f"postgresql://club:{PASSWORD}@{here}/jeux?campaign=x",
        f"postgresql://club:s3same%zz@{here}/jeux?campaign=x",
        f"postgresql://club@{here}/jeux?password=a&s3same&campaign=x",
        f"postgresql://club:s3same@{here}/jeux?nonsense=1&campaign=x",
        f"postgresql:/club:s3same@{here}/jeux?campaign=x",
        f"postgre://club:s3same@{here}/jeux?campaign=x",
        f"host=127.0.0.1 port={cluster.port} password=s3same",
    ]
    for address in mistyped:
        said += [shell(address, "init", "X"), shell(url, "backup", address)]
        assert all("cannot be read" in complaint for _, _, complaint in said[-2:])
    assert not [output for output in [*said, wrong] if "s3same" in str(output)]


@pytest.mark.parametrize("line", ["", "log", "note bonjour -c", "roll 1d6 -c", "run", "export -o"])
def test_an_address_typed_in_the_wrong_place_is_neither_shown_nor_recorded(game, cluster, line):
    status, out, said = shell(game.location, *line.split(), cluster.url())
    assert status and "s3same" not in out + said
    assert "s3same" not in str(stored(game.location))


@given(st.text("@/?:&=#% a1", max_size=6), st.text("@/?:&=#% a1", max_size=6))
def test_no_part_of_an_unescaped_password_reaches_a_label(before, after):
    try:
        address = read_address(f"postgresql://club:{before}XyZ{after}@127.0.0.1/jeux?campaign=x")
    except Refusal as refusal:
        assert "XyZ" not in str(refusal)
    else:
        assert address.label == "postgresql://club@127.0.0.1/jeux?campaign=x"


def test_a_role_that_may_only_read_can_read_everything(cluster, game_at):
    game_at(cluster.url("vitrine"))("karma bonus A audace")
    cluster.sql(f"CREATE ROLE curieux LOGIN PASSWORD '{PASSWORD}'")
    url = cluster.url("vitrine", user="curieux")
    assert "may not read" in shell(url, "log")[2]
    cluster.sql("GRANT pg_read_all_data TO curieux")
    assert "audace" in shell(url, "karma", "statement", "A")[1]
    for words in (["roll", "1d6"], ["rebuild"]):
        status, _, error = shell(url, *words)
        assert status == 1 and "read-only" in error
    assert "permission denied" in shell(cluster.url(user="curieux"), "init", "X")[2]


def test_without_the_driver_the_remedy_is_named(cluster, monkeypatch):
    monkeypatch.delitem(sys.modules, "edad.ledger.store.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "psycopg[binary,pool]" in shell(cluster.url(), "log")[2]


def test_a_server_that_stays_down_is_refused_and_play_goes_on_once_it_is_back(
    cluster, game_at, monkeypatch
):
    monkeypatch.setattr(server, "time", clock := Clock())
    game = game_at(cluster.url())
    game("note avant\nlog")
    cluster.stop()
    try:
        with refusing("store.unreachable"):
            game("note pendant")
        assert clock.now == pytest.approx(15, abs=0.2)
    finally:
        cluster.start()
    game("note après\nlog\nnote enfin")
    assert "enfin" in game.text("log")
    assert notes(game.location) == ["avant", "après", "enfin"]
    assert sql(game.location, "SELECT position FROM read_checkpoint") == [
        (game.campaign.stream.head,)
    ]
