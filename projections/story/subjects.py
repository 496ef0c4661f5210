"""The notes that are filed under a character's name."""

from collections.abc import Iterable
from dataclasses import dataclass

from edad.ledger.core.audience import Audience
from edad.ledger.core.frozen import kind_of
from edad.ledger.core.names import normalise
from edad.ledger.core.state.characters import Character
from edad.ledger.entries.events import STRIKING
from edad.ledger.entries.history import events_in
from edad.ledger.reading import Corrections
from edad.ledger.store.record import Record
from edad.projections.narration.narrator import marked
from edad.projections.view import View


@dataclass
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
    """From the events, as the read tables take longer to load than the notes do to find."""
    if not view.state.subjects:
        return []
    from edad.ledger.characters.events import CharacterRenamed
    from edad.ledger.story.events import NoteFiled

    records = list(view.records_of((kind_of(NoteFiled), kind_of(CharacterRenamed), *STRIKING)))
    corrections = Corrections()
    corrections.read(records)
    renamings = [e for e in events_in(records, CharacterRenamed) if e.who == character.id]
    known_as = {character.name, *(name for e in renamings for name in (e.old, e.name))}
    subjects = subjects_of(view, character, known_as)
    notes = [
        (record, note.text)
        for record in filter(corrections.stands, records)
        if isinstance(note := record.event, NoteFiled) and normalise(note.subject or "") in subjects
    ]

    def start(record: Record) -> int:
        """A corrected note keeps its place."""
        return view.locate(record.place, record.position)[1] if record.replaces else record.position

    notes.sort(key=lambda found: start(found[0]))
    return [FiledNote(record.place, record.audience, text) for record, text in notes]
