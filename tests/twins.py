"""For two campaigns that differ only in secrets."""

import json
from pathlib import Path

from edad.cli.language.dispatch import prepare
from edad.cli.language.output import layout
from edad.cli.language.usage import Usage
from edad.cli.language.words import split_words
from edad.ledger.core.faces import Chance
from edad.ledger.refusal import Refusal


def send(game, line, request, seed=0):
    """With the same request and dice, two campaigns record the same entry."""
    game.context.chance = Chance(seed)
    call = prepare(game.context, split_words(line))
    call.request = request
    return call.run()


def seen(game, line):
    """Its text, its JSON and the page that it writes, or its refusal."""
    try:
        call = prepare(game.context, split_words(line))
        text = [shown for shown, _ in layout(call.run().lines, call.language)]
        # The JSON of an export is its text again.
        data = "" if line.startswith("export") else json.dumps(game(line))
    except Usage:
        raise
    except Refusal as refusal:
        return str(refusal)
    page = Path("page.html").read_text("utf-8") if "--html" in line else ""
    return "\n".join([*text, data, page])
