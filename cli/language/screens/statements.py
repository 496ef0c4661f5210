from edad.cli.language.output import Columns, Output, heading, signed
from edad.cli.language.screens import columns
from edad.ledger.core.system import System
from edad.ledger.messages import Joined, Message
from edad.projections.characters.movements import Movement
from edad.projections.characters.wording import pool_text
from edad.projections.karma.statements import Statement
from edad.projections.narration.narrator import aside


def _when(movement: Movement) -> object:
    session = movement.session
    return aside(movement.day, session and Message("review.session-short", number=session))


def _why(system: System, movement: Movement) -> tuple[object, object]:
    kind = aside(movement.kind_name, movement.hidden and Message("word.hidden"))
    explanation = movement.explanation(system)
    return kind, "" if explanation == movement.kind_name else explanation


def karma_statement(system: System, statement: Statement) -> Output:
    character, balance = statement.character, statement.total
    rows = [
        (m.entry, _when(m), signed(m.amount), n, *_why(system, m)) for m, n in statement.movements
    ]
    title = heading(Message("screen.karma-of", name=character.name, balance=balance))
    table = Columns(rows, columns("entry", "date", "amount", "balance", "kind", "reason"))
    movements = [movement.to_json(system) for movement, _ in statement.movements]
    return Output(
        {"name": character.name, "balance": balance, "movements": movements}, [title, table]
    )


def providence_statement(system: System, statement: Statement) -> Output:
    character = statement.character
    rows = [
        (m.entry, _when(m), m.subject, signed(m.amount), balance, *_why(system, m))
        for m, balance in statement.movements
    ]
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
        "movements": [movement.to_json(system) for movement, _ in statement.movements],
    }
    return Output(data, [title, table] if rows else [title])
