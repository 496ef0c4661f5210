"""What `log --grep` finds through its index, held against the narration of every entry."""

import re
import shutil
from contextlib import closing
from pathlib import Path
from random import Random
from sqlite3 import connect

import pytest
from sqlalchemy import select

from edad.ledger.core.audience import GM, TABLE, player
from edad.ledger.core.names import normalise
from edad.ledger.core.system import SYSTEMS, load_system
from edad.ledger.messages import LANGUAGES, Message, has, render
from edad.ledger.messages.catalogue import template
from edad.ledger.store.types import versions_of
from edad.ledger.story.commands import WriteNote
from edad.projections import narration
from edad.projections.narration.clues import clues_to
from edad.projections.story.log import Log
from edad.projections.story.narrowing import Narrowing
from edad.projections.story.search import filtered_log
from edad.projections.tables.blocks import BLOCK
from edad.projections.tables.schema import words
from edad.projections.tables.words import spaced, words_in
from edad.projections.view import View
from random_play import CAST_SYSTEMS, RandomPlayer, attempt, cast
from released.test_released import CAMPAIGNS
from support import Game, within

ASIDES = (
    "note Le {word} s'éveille, à l'Œil-de-bœuf",
    "note {word} --secret",
    "note {word} --secret\nreveal last",
    "note {word} --to Anne",
    "note {word} --on {other}\nundo",
    "note {word}\nundo\nundo last",
    "character rename D {word}\nroll 1d6 --by {word}\ncharacter rename {word} D",
    "give A {word} 3",
    "karma bonus B {word}",
    "roll 1d8 --by D --dice 2\ncorrect last --dice 5",
    "roll 4dF --by D",
    "import rolls {word}.csv",
    "import rolls {word}.csv\nundo",
    "log --grep {other}",
)
SYLLABLES = ("dra", "gôn", "Zé", "phyr", "ulm", "kaß", "\u0131l", "æg", "oth")


def played(game, seed):
    random = Random(seed)
    game("character add Anne-Lise --player Anne\ncharacter add D\nsession start")
    for step, _ in enumerate(RandomPlayer(game, seed).play(45)):
        if step % 15 == 14:
            game.lengthen(BLOCK * (step + 1) // 20)
        word, other = ("".join(random.choices(SYLLABLES, k=3)) for _ in range(2))
        rolls = f"Name,Total,Time\n{other},4,2024-03-01T20:15:00Z\nA,7,{word}\n"
        Path(f"{word}.csv").write_text(rolls, "utf-8")
        for line in random.choice(ASIDES).format(word=word, other=other).splitlines():
            last = game.campaign.stream.last.entry
            attempt(game, line.replace("last", last), random.getrandbits(32))
    game("fight end\nreveal --fight 1\nsession end")
    return game


def text_of(part, language):
    return render(part.lines, language)


def told(view, language):
    """The text of each entry and of each of its imported rolls, by its first position."""
    return [
        (entry.entry, [(place_of(p), normalise(text_of(p, language))) for p in entry.parts()])
        for entry in Log(view).forward()
    ]


def place_of(part):
    return part.records[0].position


def expected(every, grep):
    wanted, found = normalise(grep), []
    for entry, (own, *rolls) in every:
        fitting = [place for place, text in rolls if wanted in text]
        found += [(entry, fitting)] if fitting or wanted in own[1] else []
    return found


def searched(view, language, grep, **more):
    found = filtered_log(view, language, grep=grep, **more)
    return [(entry.entry, [*map(place_of, entry.imported_rolls())]) for entry in found]


def queries(random, view, language):
    """Rare words above all, then parts of words, several words, and numbers."""
    texts = [text_of(part, language) for entry in Log(view).forward() for part in entry.parts()]
    whole = " ".join(texts)
    rarest = sorted(set(re.findall(r"\w+", whole)), key=lambda word: (whole.count(word), word))
    yield from random.sample(rarest[: len(rarest) // 2], 12)
    for text in random.sample([text for text in texts if text], 6):
        start = random.randrange(len(text))
        yield text[start : start + random.randint(3, 20)].swapcase()


def check_searches(game, seed):
    random, whole = Random(seed), View(game.campaign)
    assert whole.position > 2 * BLOCK
    midway = str(whole.entry_number * 3 // 4)
    for viewer, at in ((GM, None), (player("Anne"), None), (TABLE, midway)):
        view, language = View(game.campaign, viewer, at), random.choice(LANGUAGES)
        every = told(view, language)
        # From the GM's log, so that a player asks for secrets too.
        for grep in queries(random, whole, language):
            wanted = expected(every, grep)
            last = random.choice([None, None, 2])
            found = searched(view, language, grep, last=last)
            assert found == wanted[-(last or len(wanted)) :], (viewer, language, grep)


def test_a_search_finds_what_telling_every_entry_finds(place, game_at):
    game = game_at(place)
    game("cult add Aube\ncult join A Aube\nkarma adjust A 200 for the test")
    check_searches(played(game, 1), 1)


def check_clues(view):
    """Each text, even one whose words another text of its entry happens to hold."""
    log = Log(view)
    for entry in log.forward():
        for part in entry.parts():
            if part.narrator.all_of("entry.undone") or log.revealed.opens(part.records):
                continue
            held = "".join(words_in(part.records))
            for key in {value.key for value in within(part.lines) if isinstance(value, Message)}:
                if has(key):
                    assert any(spaced(clue) in held for clue in clues_to(key, view.system)), key
                    glued = re.compile(r"[^\W\d]\{|\}[^\W\d]|\}\{").search
                    assert not any(glued(template(key, language)) for language in LANGUAGES), key


def check_words(view):
    """Each word of each entry, with the texts that the catalogue does not hold."""
    log = Log(view)
    for language in LANGUAGES:
        narrowings = {}
        for entry in log.forward():
            for word in spaced(text_of(entry, language).replace("@", " ")).split():
                if word not in narrowings:
                    narrowings[word] = Narrowing(view, log.revealed, language, word)
                assert narrowings[word].admits(entry.records), (entry.entry, word)


@pytest.mark.parametrize("file", CAMPAIGNS, ids=lambda file: file.stem)
def test_nothing_that_a_release_stored_is_told_without_its_clue(file):
    with closing(Game(shutil.copy(file, file.name), new=False)) as game:
        check_clues(View(game.campaign))
        check_clues(View(game.campaign, TABLE))
        check_words(View(game.campaign))


@pytest.mark.parametrize("system", CAST_SYSTEMS)
def test_nothing_in_a_fight_is_told_without_its_clue(new_game, system):
    game = cast(new_game, system)
    for _ in RandomPlayer(game, seed=3).play(60):
        pass
    check_clues(View(game.campaign))
    check_clues(View(game.campaign, TABLE))


def test_each_key_that_a_narration_names_has_a_kind_for_its_clue():
    source = "".join(file.read_text("utf-8") for file in Path(*narration.__path__).glob("*.py"))
    keys = {key for key in re.findall(r'"([\w.-]+)"', source) if has(key) and not versions_of(key)}
    system = load_system(SYSTEMS[0])
    only_cited = {key for key in keys if clues_to(key, system) == [key] and key[:5] != "told."}
    by_id = {key for key in keys if clues_to(key, system) == [key.rpartition(".")[2]]}
    # A narration only compares these with a key that its event holds.
    assert only_cited == {"fight.resolves", "fight.turn.reordered", "fight.turn.new-round"}
    assert by_id == {"rule.term.bonus"}


def long(game, script):
    """The script's entries end up in a block that is whole."""
    game(script)
    # The rolls that an earlier call imported are skipped.
    game.lengthen(game.campaign.stream.head + BLOCK)
    return game


def entries(game, line):
    return [entry["entry"] for entry in game(line)["entries"]]


def test_a_character_is_found_under_the_name_of_the_time(game):
    long(game, "character add Zéphyr\nroll 1d6 --by Zéphyr\ncharacter rename Zéphyr Ulmo")
    long(game, "roll 1d6 --by Ulmo")
    assert entries(game, "log --grep zephyr") == ["2", "3", "4"]
    assert entries(game, "log --grep ULM") == ["4", "6"]


def test_an_undo_is_found_by_the_words_that_it_quotes_from_another_block(game):
    long(long(game, "note un griffon"), "undo 2")
    assert entries(game, "log --grep griffon") == ["2", "4"]


def test_a_text_is_found_whatever_its_signs(game):
    for text in ('il dit "griffon" \\" puis\n"wyverne\x01', "@abcdefabcdefgh"):
        game.campaign.send(WriteNote(text=text))
    long(game, "character add \u0131lgaz\ngive \u0131lgaz corde 1")
    assert entries(game, "log --grep griffon") == entries(game, "log --grep wyverne") == ["2"]
    assert entries(game, "log --grep defgh") == entries(game, "log --grep @abcdefabcdef") == ["3"]
    assert entries(game, "log --grep ilgaz") == ["5"]


def read_for(game, viewer, grep):
    view = View(game.campaign, viewer)
    return Narrowing(view, Log(view).revealed, "en", grep).stretches(0, view.position)


def test_only_the_blocks_that_show_a_viewer_the_word_are_read(game):
    before = long(game, "note nothing").campaign.stream.head
    long(game, "note a griffin\nnote a wyvern --secret")
    block = (before, game.campaign.stream.head)
    assert read_for(game, TABLE, "griffin") == read_for(game, GM, "wyvern") == [block]
    assert read_for(game, TABLE, "wyvern") == read_for(game, GM, "hydra") == []


def test_a_player_finds_the_numbers_of_a_revealed_fight(new_game):
    game = cast(new_game, "edad")
    game("fight start --side us=A --side them=X --order X,A")
    game("fight act X attack A bonus=-3\nfight next\nfight end")
    game.lengthen(BLOCK)
    assert not entries(game, "log --grep penalty --as table")
    game("reveal --fight 1")
    assert entries(game, "log --grep penalty --as table")


def test_catching_up_in_steps_gives_the_rows_of_a_rebuild(game):
    for step in range(BLOCK // 2 + 20):
        game(f"note {'ab'[step % 2] * (step + 1)}" + "\nlog --last 1" * (step % 30 == 0))
    long(game, "note a griffin\nlog --last 1")
    in_steps = View(game.campaign).tables.rows(select(words))
    game("rebuild")
    assert in_steps and View(game.campaign).tables.rows(select(words)) == in_steps


@pytest.mark.parametrize("damage", ["DELETE FROM read_words", "UPDATE read_words SET words = ''"])
def test_a_damaged_index_changes_no_answer(game, damage):
    long(game, "note a griffin")("rebuild")
    game.reopen()
    with closing(connect(game.location)) as file, file:
        assert file.execute(damage).rowcount
    assert entries(game, "log --grep griffin") == ["2"]
