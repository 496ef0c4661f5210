"""The skills, feats and items of a campaign: its system's, and those that the GM added."""

from collections.abc import Sequence
from dataclasses import dataclass

from edad.ledger.core.figures import Listing
from edad.ledger.core.names import labelled, pick_word
from edad.ledger.messages import Joined, Message
from edad.projections.view import View

_SECTIONS = ("skills", "feats", "items")


@dataclass(frozen=True)
class Section:
    id: str
    title: Message
    # Each with its name.
    listings: list[tuple[Message | str, Listing]]


@dataclass(frozen=True)
class Catalogue:
    """`is_empty` and `changed` are of the whole catalogue, whichever sections were asked for."""

    sections: list[Section]
    is_empty: bool
    changed: bool

    def to_json(self) -> dict[str, object]:
        return {
            section.id: {
                listing.id: {"name": Joined([name]), **listing.fields, "changed": listing.changed}
                for name, listing in section.listings
            }
            for section in self.sections
        }


def catalogue_of(view: View, typed: str | None = None) -> Catalogue:
    """Every section, or the one that was typed."""
    listings, name = view.system.catalogue.listings(view.state), view.system.words.name
    labels = labelled("catalogue.section", _SECTIONS)
    sections = [
        Section(
            id,
            Message(labels[id]),
            [(name(each.kind, each.id), each) for each in listings if f"{each.kind}s" == id],
        )
        for id in (_SECTIONS if typed is None else [pick_word("kind", typed, labels)])
    ]
    return Catalogue(sections, not listings, any(listing.changed for listing in listings))


def changes_since(view: View, before: Sequence[Listing]) -> list[Message]:
    """Each listing that is new or different, with its figures."""
    name = view.system.words.name
    known = {(each.kind, each.id): each.fields for each in before}
    return [
        Message("told.labelled", label=name(each.kind, each.id), text=each.details)
        for each in view.system.catalogue.listings(view.state)
        if known.get((each.kind, each.id)) != each.fields
    ]
