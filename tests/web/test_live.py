"""Pages follow the campaign, and a command is recorded once."""

import random
import re
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from edad.cli.web import documents
from edad.cli.web.screens import Screen, Sight
from edad.cli.web.sent_forms import SentForm
from edad.cli.web.streams import Stream
from edad.ledger.core.audience import GM, TABLE, player
from edad.ledger.refusal import Refusal
from edad.ledger.store.database import Conflict
from edad.ledger.store.sqlite import SqliteFile
from serving import until
from support import CASTS, Game


def test_what_the_gm_types_in_the_shell_reaches_an_open_page(site, cast):
    with site.watching("Anne") as messages:
        assert "18<small>/18" in next(messages)["panels"]["sheets"]
        cast("damage A 5")
        assert "HP −5" in next(messages)["entries"][0]
        assert "13<small>/18" in next(messages)["panels"]["sheets"]
        cast("undo")
        assert "undone" in next(messages)["panels"]["log"]
    until(lambda: not site.worker.streams)


def test_a_secret_sends_a_player_nothing_at_all(site):
    with site.watching("Anne") as messages:
        next(messages)
        for line in ("note a --secret", "undo", "damage X 1", "note b --to Boris", "note public"):
            assert site.type("gm", line).startswith("[")
        [entry] = next(messages)["entries"]
        assert "public" in entry


def test_taps_at_once_and_a_retry_after_a_restart_record_once(cast, serve):
    site, entries = serve(cast.location), cast("status")["entries"]
    with ThreadPoolExecutor(4) as taps:
        answers = set(taps.map(lambda _: site.type("Anne", "roll 1d1000", request="r"), range(4)))
    site.stop()
    site = serve(cast.location)
    assert answers == {site.type("Anne", "roll 1d1000", request="r")}
    assert cast("status")["entries"] == entries + 1
    assert site.type("Boris", "roll 1d1000", request="r") not in answers


def test_the_console_takes_short_forms_and_reads(site, cast):
    cast("fight start --side a=A --side b=X --order A,X")
    assert site.type("gm", "attack X", request="r") == site.type("gm", "attack X", request="r")
    assert len(cast("fight show")["stack"]) == 1
    assert "Hit points: 18/18" in site.type("gm", "sheet A")
    assert "edad roll" in site.type("gm", "help roll")


def test_a_long_export_holds_up_nobody(site, monkeypatch):
    begun, free = threading.Event(), threading.Event()

    def slow(context, asked):
        begun.set()
        assert free.wait(20)
        return documents.export(context, asked)

    monkeypatch.setitem(documents.MAKERS, "export", slow)
    with ThreadPoolExecutor(1) as reader:
        exported = reader.submit(site.get, "gm", "export")
        assert begun.wait(20)
        assert site.type("Anne", "roll 1d6").startswith("[")
        free.set()
        assert exported.result().status_code == 200


def test_a_copy_of_the_idle_file_is_whole(site, cast, tmp_path):
    cast.close()
    site.type("gm", "note the last word")
    (folder := tmp_path / "copy").mkdir()
    with closing(Game(shutil.copy(cast.location, folder), new=False)) as copy:
        assert "the last word" in copy.text("log --last 1")


def test_a_page_that_reads_nothing_is_cut_off_and_not_queued_for():
    stream = Stream("", Sight(GM, "en"))
    for _ in range(1000):
        stream.send(b"data")
    waiting = [stream._waiting.get_nowait() for _ in range(stream._waiting.qsize())]
    assert len(waiting) < 100 and waiting[-1] is None


def controls_in(html, source):
    return re.findall(f'name="offer" value="({source}/[^"]*)"', html)


@pytest.mark.parametrize("cast_file", sorted(CASTS.glob("*.txt")), ids=lambda file: file.stem)
def test_in_any_system_each_button_works_and_a_page_that_followed_is_a_fresh_one(
    new_game, cast_file
):
    game, chance = new_game(cast_file.stem), random.Random(1)
    game(cast_file.read_text("utf-8"))
    viewers = [GM, TABLE, *map(player, game.campaign.state().players)]
    screens = {viewer: Screen(game.campaign, Sight(viewer, "fr")) for viewer in viewers}

    def press(viewer, address):
        answer = SentForm(viewer, "fr", [("offer", address)]).record(game.context)
        assert answer["ok"], answer

    for viewer in viewers[2:]:
        screens[viewer].update()
        sheets = screens[viewer].whole()["sheets"]
        for address in controls_in(sheets, "dice")[:2]:
            press(viewer, address)
    game("session start\nfight start --side a=A,B,C --side b=X,Y,Z")
    by_players = 0
    for _ in range(30):
        for screen in screens.values():
            screen.update()
        shown = {viewer: "".join(screen.whole().values()) for viewer, screen in screens.items()}
        offered = {viewer: controls_in(html, "moves") for viewer, html in shown.items()}
        assert offered[TABLE] == [] and len({*offered[GM]}) == len(game("fight show")["choices"])
        viewer = chance.choice([viewer for viewer in viewers if offered[viewer]])
        press(viewer, chance.choice(offered[viewer]))
        by_players += viewer != GM
    assert by_players
    for viewer, screen in screens.items():
        screen.update()
        (fresh := Screen(game.campaign, Sight(viewer, "fr"))).update()
        assert screen.whole() == fresh.whole()


@pytest.mark.parametrize("fault", [Conflict(), Refusal("store.full", file="f")], ids=repr)
def test_a_row_drawn_during_a_commit_that_fails_is_never_shown(site, monkeypatch, fault):
    append, faults = SqliteFile._append, [fault]

    def failing_once(database, records, syncing):
        if not faults:
            return append(database, records, syncing)
        syncing()
        raise faults.pop()

    with site.watching("Anne") as messages:
        next(messages)
        monkeypatch.setattr(SqliteFile, "_append", failing_once)
        assert not site.type("gm", "damage A 5").startswith("[")
        site.type("gm", "damage A 1")
        [entry] = next(messages)["entries"]
        assert "HP −1" in entry
        assert "17<small>/18" in next(messages)["panels"]["sheets"]


def test_a_tap_that_another_writer_overtakes_is_shown_once_and_after_theirs(
    site, cast, monkeypatch
):
    append, overtaking = SqliteFile._append, ["damage A 5"]

    def overtaken(database, records, syncing):
        if overtaking:
            cast(overtaking.pop())
        append(database, records, syncing)

    with site.watching("Anne") as messages:
        next(messages)
        monkeypatch.setattr(SqliteFile, "_append", overtaken)
        site.type("gm", "damage A 1")
        theirs, ours = next(messages)["entries"]
        assert "HP −5" in theirs and "HP −1" in ours
        assert "12<small>/18" in next(messages)["panels"]["sheets"]
