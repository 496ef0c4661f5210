"""What Foundry's systems and modules hide from players, and where else they keep dice."""

import json
from urllib.parse import quote

import pytest

from other_tools import dice, foundry_die, foundry_message, foundry_roll, imported, lines, rolls_of

D20 = foundry_roll("1d20 + 2", 15, foundry_die(20, 13))
D8 = foundry_roll("1d8", 6, foundry_die(8, 6))


def card(formula, total, sides, *faces, around="<div>{}</div>"):
    drawn = "".join(f'<li class="roll die d{sides}">{face}</li>' for face in faces)
    return around.format(
        f'<div class="dice-roll"><div class="dice-formula">{formula}</div>'
        f'<div class="dice-tooltip" style="display: none"><ol class="dice-rolls">{drawn}</ol></div>'
        f'<h4 class="dice-total">{total}<span>{faces[0]}</span></h4></div>'
    )


def summary(game):
    return [(audience, roll.faces, roll.total) for audience, roll in imported(game)]


@pytest.mark.parametrize(
    "hiding",
    [
        '<span data-visibility="gm">(<b>CA</b> 31)</span>',
        "<div data-visibility='owner'>CA 31</div>",
        "<span DATA-VISIBILITY=none>CA <span>31</span></span>",
        '<section class="secret" id="s1"><p>CA</p><p>31</p></section>',
        '<span style="display:none">CA 31</span>',
        "<!-- CA 31 -->",
    ],
)
def test_text_that_foundry_hides_is_in_nothing_that_the_table_reads(game, hiding):
    flavour = f'<h4>Estoc</h4>{hiding} sur <span data-visibility="all">la liche</span>'
    [roll] = rolls_of(game, foundry_message("a", 1, "Maë", D20, flavor=flavour))
    assert roll.text == "Estoc sur la liche"
    for line in ("log", "export --format csv", "export --format jsonl", "export --format html"):
        assert "CA 31" not in game.text(f"{line} --as table")


def test_the_gm_is_told_of_it_and_a_revealed_section_is_public(game):
    secret = (
        '<section class="secret">piège</section><section class="secret revealed">DD 12</section>'
    )
    file = lines(foundry_message("a", 1, "Maë", D20, flavor=secret))
    [warning] = game(f"import rolls {file}")["warnings"]
    assert ("1 message" in warning, imported(game)[0][1].text) == (True, "DD 12")


def test_an_import_that_is_undone_is_told_no_more(game):
    rolls_of(game, foundry_message("a", 1, "Maë", D20, flavor="CA 31"))
    readings = ["log", "log --grep CA", *(f"export --format {f}" for f in ("md", "html", "csv"))]
    assert all("CA 31" in game.text(f"{line} --as table") for line in readings)
    game("undo")
    assert not any("CA 31" in game.text(f"{line} --as table") for line in readings)
    assert "CA 31" in game.text("export --format jsonl --as table")


def test_a_roll_in_a_hidden_part_is_the_gms(game):
    secret = '<section class="secret">{}</section>'
    inline = f'<a class="inline-result" data-roll="{quote(json.dumps(D8))}">6</a>'
    file = lines(
        foundry_message("a", 1, "MJ", content=secret.format(inline)),
        foundry_message("b", 2, "MJ", D20, D8, content=card("1d8", 6, 8, 6, around=secret)),
        foundry_message("c", 3, "MJ", flags={"saves": [{"private": True, "roll": D20}]}),
    )
    game(f"import rolls {file}")
    assert [audience for audience, _, _ in summary(game)] == ["gm", "table", "gm", "gm"]


def test_dice_in_flags_on_a_card_and_under_system_are_read_once_each(game):
    bare = foundry_roll("1d20", 13, foundry_die(20, 13))
    twice = [{"roll": bare, "total": 15}, {"roll": bare, "total": 15, "ignored": True}]
    flags = {"module": {"entries": [{"formula": "1d20 + 2", "entries": twice}]}}
    system = {"damage": {"parts": [{"roll": D8, "total": 6, "dice": [{"results": [6]}]}]}}
    file = lines(
        foundry_message("a", 1, "Maë", flags=flags, content=card("1d20 + 2", 15, 20, 13, 13)),
        foundry_message("b", 2, "Maë", content=card("2d4 + 1", 6, 4, 2, 3)),
        foundry_message("c", 3, "Maë", D20, system=system, content=card("1d8", 6, 8, 6)),
    )
    assert game(f"import rolls {file}")["warnings"] == []
    rolls = [roll for _, roll in imported(game)]
    assert [(roll.formula, roll.faces, roll.total) for roll in rolls] == [
        *[("1d20 + 2", [13], 15)] * 2,
        ("2d4 + 1", [2, 3], 6),
        ("1d20 + 2", [13], 15),
        ("1d8", [6], 6),
    ]
    assert ([roll.dice[0].kept for roll in rolls[:2]], dice(rolls[2])[0]) == (
        [True, False],
        (2, 1, 4),
    )


def test_importing_again_adds_only_the_rolls_that_were_missed(game):
    game(f"import rolls {lines(foundry_message('a', 1, 'Maë', D20))}")
    fuller = lines(foundry_message("a", 1, "Maë", D20, system={"damage": {"roll": D8}}))
    assert game(f"import rolls {fuller}")["skipped"] == 1
    assert summary(game) == [("table", [13], 15), ("table", [6], 6)]


def test_messages_that_seem_to_hold_dice_and_give_none_are_counted(game):
    odd = {"module": {"formula": "1d20", "class": "X", "faces": 20, "results": [{"v": 4}]}}
    unread = [foundry_message(id, 2, "Tom", flags=odd) for id in ("b", "c")]
    quoting = foundry_message("d", 3, "Tom", content="<p>La hache fait 1d8 dégâts.</p>")
    told = game(f"import rolls {lines(foundry_message('a', 1, 'Maë', D20), *unread, quoting)}")
    assert (told["imported"], told["unread"]) == (1, 2)
    assert "message b (Tom" in told["warnings"][0]
    game.refuses(f"import rolls {lines(*unread)}", "import.all-unread", count=2)


@pytest.mark.parametrize("line", ['{"who": "Tom", "d20": 4}', '{"_id": "a", "d20": 4}'])
def test_another_tools_json_is_not_blamed_on_foundry(game, line):
    game.refuses(f"import rolls {lines(line)}", "import.unknown-json")
