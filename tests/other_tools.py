"""Small files in the shapes that other tools save, for the importers to read."""

import base64
import html
import json
import sys
from pathlib import Path

from needs import lacking

_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
# 2024-03-09T16:00:00Z
START = 1_710_000_000_000

BINDING = "plyvel" if sys.version_info < (3, 12) else "plyvel_next"


def save(content, name="file.txt", encoding="utf-8"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return name


def lines(*texts):
    return save("\n".join(texts))


def imported(game):
    """Each imported roll, with its audience."""
    records = game.campaign.stream.forward()
    return [(r.audience, r.event) for r in records if r.type == "import.roll.v1"]


def rolls_of(game, content, options=""):
    game(f"import rolls {save(content)} {options}")
    return [roll for _, roll in imported(game)]


def dice(roll):
    return [(die.face, die.low, die.high) for die in roll.dice]


def roll20_id(second):
    time = START + second * 1000
    return "".join(_DIGITS[time >> shift & 63] for shift in range(42, -1, -6)) + "abcdefghijkl"


def roll20_message(second, body, by=None, classes="general"):
    name = f'<span class="tstamp">6:13PM</span><span class="by">{by}:</span>' if by else ""
    return f'<div class="message {classes}" data-messageid="{roll20_id(second)}">{name}{body}</div>'


def roll20_typed(formula, total, *faces):
    """Each face is its die's classes, and what it shows."""
    shown = "+".join(
        f'<div class="diceroll {classes}"><div class="dicon"><div class="didroll">{face}</div>'
        '<div class="backing"></div></div></div>'
        for classes, face in faces
    )
    return (
        f'<div class="formula">rolling {formula}</div><div class="formula formattedformula">'
        f'<div class="dicegrouping">({shown})</div></div><div class="rolled">{total}</div>'
    )


def roll20_inline(formula, total, *groups):
    """Each group is the faces of one term. A dropped one is given as a string."""

    def span(face):
        return f'<span class="basicdiceroll{" dropped" * isinstance(face, str)}">{face}</span>'

    working = "+".join(f"({'+'.join(map(span, group))})" for group in groups) or total
    title = html.escape(f'<img src="q.png" class="inlineqroll"> Rolling {formula} = {working}')
    return f'<span class="inlinerollresult showtip" title="{title}">{total}</span>'


def roll20_page(messages):
    body = "\n".join(messages)
    return f'<!DOCTYPE html><html><body><div id="textchat"><div class="content">{body}</div></div>'


def roll20_data(messages):
    page = {roll20_id(second): message for second, message in messages.items()}
    data = base64.b64encode(json.dumps([page], ensure_ascii=False).encode()).decode()
    return f'<html><body><script>var msgdata = "{data}";</script></body></html>'


def foundry_die(sides, *faces, kind="Die"):
    results = [{"result": int(face), "active": not isinstance(face, str)} for face in faces]
    return {"class": kind, "options": {}, "number": len(faces), "faces": sides, "results": results}


def foundry_roll(formula, total, *terms):
    return {"class": "Roll", "dice": [], "formula": formula, "terms": terms, "total": total}


def foundry_message(id, second, alias, *rolls, **more):
    message = {
        "_id": id,
        "author": "Qm3kT0aZr81xVbNc",
        "content": "Je tente ma chance…",
        "speaker": {"scene": "Hh27dPq0Lm4sXe9R", "alias": alias},
        "timestamp": START + second * 1000,
        "whisper": [],
        "rolls": [json.dumps(roll) for roll in rolls],
    }
    return json.dumps(message | more, ensure_ascii=False)


def wow_line(second, said):
    return f"3/9 {20 + second // 3600}:{second // 60 % 60:02}:{second % 60:02}.125  {said}"


def foundry_d20(face):
    return foundry_roll("1d20", face, foundry_die(20, face))


def foundry_world():
    """Writes a world of 59 rolls, and gives the folder of its messages."""
    try:
        plyvel = __import__(BINDING)
    except ImportError:
        lacking("the foundry extra is not installed")
    Path("world/data").mkdir(parents=True)
    store = plyvel.DB(str(Path("world/data/messages").absolute()), create_if_missing=True)
    for n in range(60):
        store.put(
            b"!messages!%d" % n,
            foundry_message(str(n), n, "Éloïse", foundry_d20(n % 20 + 1)).encode(),
        )
    # Some are then in a compressed table, and the changes below only in the journal.
    store.compact_range(start=b"!", stop=b"~")
    store.delete(b"!messages!0")
    store.put(b"!messages!1", foundry_message("1", 1, "Éloïse", foundry_d20(20)).encode())
    store.close()
    return Path("world/data/messages")
