from edad.cli.language.output import Columns, Figure, Output, faint, heading, signed
from edad.cli.language.screens.log import entry_lines
from edad.ledger.messages import Message
from edad.projections.affinity.affinities import Milestone, Regard, Regards
from edad.projections.narration.narrator import aside


def pair_screen(regard: Regard) -> Output:
    score = regard.score
    terms: list[object] = []
    rows = []
    for term in regard.terms:
        name = Message(f"affinity.term.{term.kind}", factor=term.factor, name=regard.toward)
        label = aside(name, term.times != 1 and Message("affinity.term.grudge", times=term.times))
        terms.append(
            {"kind": term.kind, "factor": term.factor, "amount": term.amount, "label": label}
        )
        rows.append((signed(term.amount), label))
    key = "affinity.unknown" if score is None else "affinity.of"
    title = heading(Message(key, a=regard.who, b=regard.toward, score=score))
    return Output({"affinity": score, "terms": terms}, [title, Columns(rows)])


def table_screen(regards: Regards) -> Output:
    table = regards.scores

    def cell(a: str, b: str) -> Figure:
        score = table[a].get(b)
        return Figure("·") if a == b else Figure("?") if score is None else signed(score)

    rows = [(a, *(cell(a, b) for b in regards.circle)) for a in table]
    header = ["", *regards.circle]
    lines = [Columns(rows, header, indent=0), faint(Message("affinity.how-to-read"))]
    return Output({"affinities": table}, lines if rows else [Message("screen.no-characters")])


def history_screen(milestones: list[Milestone]) -> Output:
    lines: list[object] = [entry_lines(each.told, each.movement.entry) for each in milestones]
    data = [each.to_json() for each in milestones]
    return Output({"history": data}, lines or [Message("screen.no-entries")])
