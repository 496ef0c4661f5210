from collections import Counter
from itertools import accumulate

from edad.cli.language.output import Columns, Output, heading, signed
from edad.cli.language.screens import columns
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Joined, Message
from edad.projections.characters.wording import pool_text
from edad.projections.karma.statements import Movement, statement
from edad.projections.narration.narrator import aside
from edad.projections.view import View


def _why(view: View, movement: Movement) -> tuple[object, object]:
    kind = aside(movement.kind_name, movement.hidden and Message("word.hidden"))
    explanation = movement.explanation(view.system)
    return kind, "" if explanation == movement.kind_name else explanation


def karma_statement(view: View, character: Character) -> Output:
    moved = statement(view, character, "karma")
    rows = [
        (m.entry, m.date, signed(m.amount), balance, *_why(view, m))
        for m, balance in zip(moved, accumulate(m.amount for m in moved), strict=True)
    ]
    balance = sum(movement.amount for movement in moved)
    title = heading(Message("screen.karma-of", name=character.name, balance=balance))
    table = Columns(rows, columns("entry", "date", "amount", "balance", "kind", "reason"))
    movements = [movement.to_json(view.system) for movement in moved]
    return Output(
        {"name": character.name, "balance": balance, "movements": movements}, [title, table]
    )


def providence_statement(view: View, character: Character) -> Output:
    moved = statement(view, character, "providence")
    balances: Counter[str | None] = Counter()
    rows = []
    for m in moved:
        balances[m.subject] += m.amount
        rows.append(
            (m.entry, m.date, m.subject, signed(m.amount), balances[m.subject], *_why(view, m))
        )
    pools = character.pools
    held = [Joined([cult, pool_text(pool)]) for cult, pool in pools.items()] or Message(
        "word.nothing"
    )
    title = heading(Message("screen.providence-of", name=character.name, pools=held))
    table = Columns(rows, columns("entry", "date", "cult", "amount", "balance", "kind", "reason"))
    data: dict[str, object] = {
        "name": character.name,
        "balance": {cult: pool.total for cult, pool in pools.items()},
        "pools": {
            cult: {"known": pool.known, "hidden": pool.hidden} for cult, pool in pools.items()
        },
        "movements": [movement.to_json(view.system) for movement in moved],
    }
    return Output(data, [title, table] if rows else [title])
