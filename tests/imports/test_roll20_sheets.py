"""Rolls from Roll20's character sheets, from groups, and from Beyond20."""

from other_tools import (
    dice,
    roll20_data,
    roll20_inline,
    roll20_message,
    roll20_page,
    rolls_of,
    save,
)


def titled(title, total):
    return f'<span class="inlinerollresult" title="{title}">{total}</span>'


def term(face):
    return {"type": "R", "sides": 20, "results": [{"v": face}]}


def test_what_a_sheets_roll_was_for_is_kept(game):
    roll = roll20_inline("1d20", 7, [7])
    bodies = [f'{roll}<div class="sheet-label"><a>Escalade</a></div>']
    bodies += [f"<table><caption>Arc</caption><tr><td>{roll}</td></tr></table>", f"Bonsoir {roll}"]
    page = roll20_page(roll20_message(n, body, "Maë") for n, body in enumerate(bodies))
    assert [roll.text for roll in rolls_of(game, page)] == ["Escalade", "Arc", None]


def test_a_group_says_which_roll_it_dropped_and_a_template_its_name(game):
    group = {"type": "G", "rolls": [[term(18)], [term(5)]], "results": [{"d": True}, {"v": 5}]}
    inline = {"expression": "{1d20,1d20}kl1", "results": {"rolls": [group], "total": 5}}
    content = "{{rname=[^{stealth-u}](~x)}} {{r1=$[[0]]}}"
    message = {"type": "general", "who": "Maë", "content": content, "inlinerolls": [inline]}
    [roll] = rolls_of(game, roll20_data({1: message}))
    assert ([die.kept for die in roll.dice], roll.text) == ([False, True], "stealth")


def test_a_relayed_roll_is_read_and_one_with_no_faces_is_counted(game):
    relayed = titled("Rolling 12 [2d6 + 3] = (4 + 5) + 3 = 12", 12)
    bodies = [relayed, titled("Rolling 1d20 = 9", 9), titled("Rolling 2+2 = 2+2", 4)]
    page = roll20_page(roll20_message(n, body, "Maë") for n, body in enumerate(bodies))
    [roll] = rolls_of(game, page)
    assert (roll.formula, dice(roll), roll.total) == ("2d6 + 3", [(4, 1, 6), (5, 1, 6)], 12)
    assert game(f"import rolls {save(page)}")["unread"] == 1
