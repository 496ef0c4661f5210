"""Several processes at once."""

from contextlib import closing
from functools import partial

from store.faults import Child, assert_sound, forks, notes, shell
from support import Game


def test_eight_writers_lose_and_double_nothing(place, game_at):
    game = game_at(place)
    karma = game("sheet A")["karma"]
    game("log")
    game.close()
    start = forks.Barrier(8)

    def write(writer, tell):
        start.wait()
        with closing(Game(place, new=False)) as own:
            for turn in range(10):
                tell(own(f"note {writer}-{turn}")["entry"])
                tell(own("karma bonus A ensemble")["entry"])
                if turn % 4 == writer % 4:
                    assert own.text("karma statement A").count("ensemble") > turn
                    own("rebuild" if writer == 0 else "status")
                    own.reopen()

    children = [Child(partial(write, writer)) for writer in range(8)]
    entries = sorted(int(entry) for child in children for entry in child.rest())
    assert entries == list(range(entries[0], entries[0] + 160))
    written = notes(place)
    for writer in range(8):
        own = [text for text in written if text.startswith(f"{writer}-")]
        assert own == [f"{writer}-{turn}" for turn in range(10)]
    assert game("sheet A")["karma"] == karma + 80
    assert_sound(place)


def test_of_two_who_spend_the_last_point_of_providence_one_is_refused(place, game_at):
    game = game_at(place)
    game("cult add Aube\ncult join A Aube\nprovidence adjust A Aube 1 grâce")
    game.close()
    decided = forks.Barrier(2)

    def spend(tell):
        from edad.ledger.store.database import Database

        append = Database.append

        def once_both_have_decided(*arguments):
            decided.wait(30)
            append(*arguments)

        Database.append = once_both_have_decided
        tell(shell(place, "providence", "intervene", "A", "Aube", 1, "un signe"))

    children = [Child(spend), Child(spend)]
    done, refused = sorted(child.rest()[0] for child in children)
    assert (done[0], refused[0]) == (0, 1) and "providence" in refused[2]
    assert game.text("log").count("un signe") == 1
    assert_sound(place)


def test_play_goes_on_through_a_crash_of_the_server(cluster, game_at):
    url = cluster.url()
    game_at(url).close()
    over = forks.Event()

    def write(writer, tell):
        with closing(Game(url, new=False)) as own:
            for turn in range(1_000_000):
                last = over.is_set()
                own(f"note {writer}-{turn}")
                tell(f"{writer}-{turn}")
                if last:
                    return

    children = [Child(partial(write, writer)) for writer in range(2)]
    acknowledged = [child.hear() for child in children for _ in range(5)]
    cluster.stop()
    cluster.start()
    over.set()
    acknowledged += [text for child in children for text in child.rest()]
    assert sorted(notes(url)) == sorted(acknowledged)
    assert_sound(url)
