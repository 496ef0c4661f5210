from edad.cli.language.output import Columns, Figure, Output, faint, heading, signed
from edad.cli.language.screens.log import entry_lines
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.messages import Message
from edad.projections.affinity.affinities import circle, history, known_affinity, known_terms
from edad.projections.narration.narrator import aside
from edad.projections.view import View


def pair_screen(state: State, a: Character, b: Character) -> Output:
    score = known_affinity(state, a, b)
    terms: list[object] = []
    rows = []
    for term in known_terms(state, a, b):
        name = Message(f"affinity.term.{term.kind}", factor=term.factor, name=b.name)
        label = aside(name, term.times != 1 and Message("affinity.term.grudge", times=term.times))
        terms.append(
            {"kind": term.kind, "factor": term.factor, "amount": term.amount, "label": label}
        )
        rows.append((signed(term.amount), label))
    key = "affinity.unknown" if score is None else "affinity.of"
    title = heading(Message(key, a=a.name, b=b.name, score=score))
    return Output({"affinity": score, "terms": terms}, [title, Columns(rows)])


def table_screen(state: State, only: Character | None) -> Output:
    everyone = circle(state)
    table = {
        a.name: {b.name: known_affinity(state, a, b) for b in everyone if b is not a}
        for a in ([only] if only else everyone)
        if a.known
    }

    def cell(a: str, b: str) -> Figure:
        score = table[a].get(b)
        return Figure("·") if a == b else Figure("?") if score is None else signed(score)

    rows = [(a, *(cell(a, b.name) for b in everyone)) for a in table]
    header = ["", *(b.name for b in everyone)]
    lines = [Columns(rows, header, indent=0), faint(Message("affinity.how-to-read"))]
    return Output({"affinities": table}, lines if rows else [Message("screen.no-characters")])


def history_screen(view: View, a: Character, b: Character | None) -> Output:
    changes = history(view, a, b)
    data = [
        {
            "entry": change.entry,
            "kind": change.kind,
            "toward": view.state.character(change.subject).name if change.subject else None,
            "amount": change.amount,
            "reason": change.reason,
            "text": told.lines[0],
        }
        for change, told in changes
    ]
    lines: list[object] = [entry_lines(told, change.entry) for change, told in changes]
    return Output({"history": data}, lines or [Message("screen.no-entries")])
