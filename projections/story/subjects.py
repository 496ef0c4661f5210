"""The notes that are filed under a character's name."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select

from edad.ledger.core.audience import Audience
from edad.ledger.core.names import normalise
from edad.ledger.core.state.characters import Character
from edad.projections.story.passages import marked
from edad.projections.tables.mentions import subject_key
from edad.projections.tables.queries import seen, standing
from edad.projections.tables.schema import mentions, names
from edad.projections.view import View


@dataclass(frozen=True)
class FiledNote:
    entry: str
    audience: Audience
    text: str

    @property
    def marked(self) -> object:
        return marked(self.text, self.audience)

    def to_json(self) -> dict[str, object]:
        return dict(vars(self))


def begins_a_word(text: str, name: str) -> bool:
    """As "yso" and "Ysolde" do in "Dame Ysolde"."""
    return f" {normalise(text)}" in f" {normalise(name)}"


def names_of(view: View, character: Character) -> set[str]:
    """With those that the viewer knew them by before."""
    query = select(names.c.name).where(seen(view, names), names.c.who == character.id).distinct()
    return {character.name, *(name for (name,) in view.tables.rows(query))}


def subjects_of(view: View, character: Character, known_as: Iterable[str]) -> set[str]:
    """A note keeps its subject as it was typed, so it may be older than the character's sheet."""

    def is_free(subject: str) -> bool:
        """Notes on Ana are not Anatole's, but those on the model Gobelin are Gobelin2's."""
        owner = view.state.named(subject)
        return owner is None or owner is character or owner.role == "model"

    return {
        subject
        for name in known_as
        for subject in view.state.subjects
        if begins_a_word(subject, name) and is_free(subject)
    }


def notes_on(view: View, character: Character) -> list[FiledNote]:
    subjects = subjects_of(view, character, names_of(view, character))
    filed = mentions.c.subject.in_([*map(subject_key, subjects)])
    return [
        FiledNote(row.place, row.audience, vars(view.record(row.position).event)["text"])
        for row in view.tables.rows(standing(view, mentions, filed))
    ]
