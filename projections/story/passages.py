"""The paragraphs of a recap."""

from dataclasses import dataclass
from typing import Literal

from edad.ledger.messages import Joined, Message
from edad.projections.narration.narrator import Narrator
from edad.projections.story.prose import with_reason

# A "summary" is a note that the GM added to the session afterwards.
Kind = Literal[
    "setting",
    "note",
    "summary",
    "fight",
    "event",
    "thread",
    "death",
    "deed",
    "bonds",
    "loot",
    "award",
    "amends",
]


@dataclass(frozen=True)
class Passage:
    """A paragraph. Its `lead`, if it has one, goes before the text and stands out."""

    kind: Kind
    text: object
    lead: object = None

    @property
    def whole(self) -> object:
        return Joined([self.lead, self.text]) if self.lead else self.text


def with_given_reason(t: Narrator, text: object) -> object:
    return with_reason(text, *(event.reason for event in t.all_of("entry.reason-given")))


def death(t: Narrator, who: str) -> object:
    return with_given_reason(t, Message("recap.dies", who=t.name(who)))
