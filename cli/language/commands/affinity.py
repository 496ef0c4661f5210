from typing import Annotated

from typer import Argument

from edad.cli.language.call import Call
from edad.cli.language.output import Output
from edad.cli.language.params import Name, Number, Reason, text
from edad.cli.language.registry import command
from edad.ledger.affinity.commands import SetFactor, SetGrudge, ShiftAffinity

Factor = Annotated[str, Argument(metavar="FACTOR")]
Value = Annotated[str, Argument(metavar="VALUE")]
First = Annotated[str, Argument(metavar="A")]
MaybeSecond = Annotated[str | None, Argument(metavar="B")]


@command("affinity factor", writes=True)
def set_factor(
    call: Call,
    name: Name,
    factor: Factor,
    value: Value,
    score: Annotated[int | None, Argument(metavar="SCORE")] = None,
) -> Output:
    return call.record(SetFactor(who=name, factor=factor, value=value, score=score))


@command("affinity grudge", writes=True)
def set_grudge(
    call: Call,
    name: Name,
    factor: Factor,
    value: Value,
    times: Annotated[int, Argument(metavar="TIMES")],
) -> Output:
    return call.record(SetGrudge(who=name, factor=factor, value=value, times=times))


@command("affinity shift", writes=True)
def shift(
    call: Call,
    a: First,
    b: Annotated[str, Argument(metavar="B")],
    amount: Number,
    why: Reason = None,
) -> Output:
    return call.record(ShiftAffinity(who=a, toward=b, amount=amount, reason=text(why)))


@command("affinity show", reads=True)
def show(
    call: Call, a: Annotated[str | None, Argument(metavar="A")] = None, b: MaybeSecond = None
) -> Output:
    from edad.cli.language.screens.affinities import pair_screen, table_screen
    from edad.projections.affinity.affinities import regard, regards

    view = call.view
    if a is not None and b is not None:
        return pair_screen(regard(view.state, view.sheet_of(a), view.character(b)))
    return table_screen(regards(view.state, None if a is None else view.sheet_of(a)))


@command("affinity history", reads=True)
def show_history(call: Call, a: First, b: MaybeSecond = None) -> Output:
    from edad.cli.language.screens.affinities import history_screen
    from edad.projections.affinity.affinities import history

    view = call.view
    return history_screen(history(view, view.sheet_of(a), None if b is None else view.character(b)))
