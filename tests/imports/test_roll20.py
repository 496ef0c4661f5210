import quopri
from decimal import Decimal

from other_tools import (
    dice,
    imported,
    roll20_data,
    roll20_inline,
    roll20_message,
    roll20_page,
    roll20_typed,
    rolls_of,
    save,
)


def test_a_typed_roll_keeps_its_speaker_time_formula_faces_and_total(game):
    typed = roll20_typed("2d20kh1+3", 20, ("d20 dropped", 4), ("d20", 17))
    [roll] = rolls_of(game, roll20_page([roll20_message(61, typed, "Anne", "rollresult")]))
    assert (roll.speaker, roll.time) == ("Anne", "2024-03-09T16:01:01Z")
    assert (roll.formula, roll.total) == ("2d20kh1+3", 20)
    assert [(die.face, die.high, die.kept, die.source) for die in roll.dice] == [
        (4, 20, False, "imported"),
        (17, 20, True, "imported"),
    ]


def test_inline_dice_take_their_sizes_from_the_formula_and_not_its_labels(game):
    inline = roll20_inline("1d20cs>19 + 2[hold d8] + 2d6[fire]", 9.5, [3], [1, 6])
    [roll] = rolls_of(game, roll20_page([roll20_message(0, inline, "Anne")]))
    assert dice(roll) == [(3, 1, 20), (1, 1, 6), (6, 1, 6)]
    assert (roll.formula, roll.total) == ("1d20cs>19 + 2[hold d8] + 2d6[fire]", Decimal("9.5"))


def test_conversation_and_sums_without_a_die_are_left_out(game):
    body = f"Le duc est un traître {roll20_inline('2*6', 12)} {roll20_inline('d4', 2, [2])}"
    page = roll20_page([roll20_message(0, "Bonsoir", "Anne"), roll20_message(1, body)])
    [roll] = rolls_of(game, page)
    assert (roll.speaker, roll.total) == ("Anne", 2)
    assert not any("traître" in record.body for record in game.campaign.stream.forward())


def test_fudge_dice_are_not_d6_and_compounded_numbers_are_no_faces(game):
    fudge = roll20_typed("3dF", 0, ("d6", "+"), ("d6", "-"), ("d6", "0"))
    compounded = roll20_typed("2d4!!", 8, ("d4", 7), ("d4", 1))
    messages = [roll20_message(n, body, "Anne") for n, body in enumerate([fudge, compounded])]
    first, second = rolls_of(game, roll20_page(messages))
    assert dice(first) == [(1, -1, 1), (-1, -1, 1), (0, -1, 1)]
    assert (second.dice, second.loose) == ((), (7, 1))


def test_a_whisper_and_its_follow_up_stay_hidden_and_are_not_the_recipients(game):
    roll = roll20_inline("1d20", 5, [5])
    messages = [
        roll20_message(0, roll, "Anne (GM)", "general you"),
        roll20_message(1, roll, "(To Marc)", "private whisper you"),
        roll20_message(2, roll),
        roll20_message(3, roll, "(From Léo)", "private whisper"),
        roll20_message(4, roll, "Marc"),
        roll20_message(5, roll, classes="emote"),
    ]
    game(f"import rolls {save(roll20_page(messages))}")
    assert [(audience, roll.speaker) for audience, roll in imported(game)] == [
        ("table", "Anne (GM)"),
        ("gm", "Anne (GM)"),
        ("gm", "Anne (GM)"),
        ("gm", "Léo"),
        ("table", "Marc"),
        ("table", ""),
    ]


def test_messages_held_as_data_are_the_same_rolls_as_on_the_page(game):
    thrown = {"type": "R", "dice": 2, "sides": 20, "results": [{"v": 12}, {"v": 3, "d": True}]}
    result = {"total": 12, "rolls": [{"type": "G", "rolls": [[thrown]]}, {"type": "M"}]}
    inline = {"expression": "2d20kh1", "results": result}
    typed = '{"total": 4, "rolls": [{"type": "R", "sides": 6, "results": [{"v": 4}]}]}'
    messages = {
        0: {"type": "general", "who": "Éloïse", "content": "$[[0]]", "inlinerolls": [inline]},
        1: {"type": "gmrollresult", "who": "Marc", "origRoll": "1d6", "content": typed},
        2: {"type": "general", "who": "Marc", "content": "Bonsoir"},
    }
    game(f"import rolls {save(roll20_data(messages))}")
    assert [(audience, r.speaker, r.formula, dice(r)) for audience, r in imported(game)] == [
        ("table", "Éloïse", "2d20kh1", [(12, 1, 20), (3, 1, 20)]),
        ("gm", "Marc", "1d6", [(4, 1, 6)]),
    ]
    page = roll20_page([roll20_message(0, roll20_inline("2d20kh1", 12, [12, "3"]), "Éloïse")])
    assert game(f"import rolls {save(page)}")["imported"] == 0


def test_any_other_page_is_refused_with_how_to_save_the_archive(game):
    game.refuses(f"import rolls {save('<html><p>Bonsoir</p></html>')}", "import.not-roll20")
    cut = '<html><script>var msgdata = "W3siYSI6";</script>'
    game.refuses(f"import rolls {save(cut)}", "import.damaged-roll20")


def test_a_page_saved_as_a_single_file_reads_like_the_page(game):
    roll = roll20_inline("1d20+2", 15, [13])
    page = roll20_page([roll20_message(1, roll, by="Maë", classes="general private")])
    packed = (
        b"From: <Saved by Blink>\nSubject: Archive\n du chat\nMIME-Version: 1.0\n"
        b'Content-Type: multipart/related;\n\ttype="text/html";\n\tboundary="cut"\n\n--cut\n'
        b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
        + quopri.encodestring(page.encode())
        + b"\n--cut--\n"
    )
    [found] = rolls_of(game, packed.replace(b"\n", b"\r\n"))
    assert (found.speaker, found.faces, found.total) == ("Maë", [13], 15)
    assert "Maë" not in game.text("log --as table")
    assert game(f"import rolls {save(page)}")["imported"] == 0
