from collections.abc import Iterator

from edad.cli.language.output import Hanging, faint, heading
from edad.cli.language.screens.fight import frame_in_brief
from edad.cli.language.screens.log import entry_lines
from edad.ledger.messages import Joined, Message
from edad.projections.story.chapters import Chapter
from edad.projections.what_if.comparison import Pair, WhatIf


def what_if_screen(fight: Chapter, answer: WhatIf, language: str) -> Iterator[object]:
    """The questions, each entry that reads otherwise, and the verdict last, to stay on screen."""
    yield heading(Message("told.dated", title=fight.title, date=fight.date))
    for dispute in answer.disputes:
        yield dispute.question
        odds = [Message("told.labelled", label=label, text=o.figure) for label, o in dispute.odds]
        if odds or dispute.remarks:
            yield Hanging(" ", [*odds, *dispute.remarks])
    for pair in answer.pairs:
        if pair.other and pair.reads_otherwise:
            yield from _both(pair, answer.seed, language)
    if answer.parting:
        last = answer.last_shared
        assert last.other is not None
        yield from ("", heading(Message("whatif.outcome", entry=last.entry)))
        yield _labelled("whatif.real-short", language, frame_in_brief(last.real.frame))
        yield _labelled("whatif.other-short", language, frame_in_brief(last.other.frame))
    yield ""
    yield from map(heading, answer.verdict().values())
    if answer.stop:
        yield entry_lines(answer.stop.real.told)._replace(style="struck")
    yield faint(Joined(answer.small_print(Message("whatif.other-seed"))))


def _both(pair: Pair, seed: int, language: str) -> Iterator[object]:
    assert pair.other is not None
    nothing = [Message("whatif.nothing")]
    marks = pair.fates()
    yield from ("", Joined([f"[{pair.entry}]", *([marks] if marks else [])]))
    yield _labelled("whatif.real-short", language, [*(pair.real.told.lines or nothing)])
    invented = filter(None, [pair.invention(seed)])
    yield _labelled(
        "whatif.other-short", language, [*(pair.other.told.lines or nothing), *invented]
    )


def _labelled(key: str, language: str, lines: list[object]) -> Hanging:
    return Hanging(f"  {Message(key).render(language):<7} ›", lines)
