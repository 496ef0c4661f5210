"""The rerolls that a log entry offers as buttons. The rules still decide when one is pressed."""

from collections.abc import Iterator
from typing import NamedTuple

from edad.cli.web.players import characters_of
from edad.ledger.core.audience import GM
from edad.ledger.core.names import CharacterId
from edad.ledger.messages import Message
from edad.projections.story.log import LogEntry
from edad.projections.view import View

# The luck behind hidden karma and providence is nobody's to try again.
_FINAL = ("gamble", "offering")


class Payer(NamedTuple):
    name: str
    # Whether the sheet has a pool of focus, which buys rerolls too.
    focus: bool
    # Those whose god has points to spend, which is the GM's to do.
    cults: tuple[str, ...]


def payers(view: View) -> dict[CharacterId, Payer]:
    focus = "focus" in view.system.stats
    if view.viewer != GM:
        return {c.id: Payer(c.name, focus, ()) for c in characters_of(view.state, view.viewer)}
    return {
        c.id: Payer(c.name, focus, tuple(cult for cult, pool in c.pools.items() if pool.total))
        for c in view.state.player_characters()
    }


def rerolls(entry: LogEntry, able: dict[CharacterId, Payer]) -> Iterator[tuple[list[str], Message]]:
    """The words and the label of each button."""
    rolls = (r for r in entry.narrator.rolls if r.for_success and r.purpose not in _FINAL)
    cited = f"--entry={entry.entry}"
    for by, against in {roll.by: roll.against for roll in rolls if roll.by}.items():
        roller = entry.narrator.name(by)
        if by in able:
            yield ["karma", "reroll", cited, "--", by], Message("web.do.reroll", name=roller)
            if able[by].focus:
                label = Message("web.do.reroll-by-focus", name=roller)
                yield ["focus", "reroll", cited, "--", by], label
        for who in (who for who in (by, against) if who and who in able):
            for cult in able[who].cults:
                label = Message("web.do.reroll-by-god", name=roller, cult=cult, of=able[who].name)
                yield ["providence", "reroll", cited, f"--roller={by}", "--", who, cult], label
