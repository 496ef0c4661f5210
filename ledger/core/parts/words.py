"""What a system calls its stats, skills, items and rolls, in the catalogue of texts."""

import re
from collections.abc import Mapping

from edad.ledger.core.names import candidates, spelled
from edad.ledger.messages import Message, has, word

# A second roll or item of one kind: `hit-2`, `dagger-2`.
NUMBERED = re.compile(r"(.+)-([0-9]+)")


class Words:
    # For `log --grep`: the keys that the system says in a narration though no event holds their
    # last word, by how they begin, and how the kinds of the events that they tell of begin.
    chosen_for: Mapping[str, str] = {}

    def __init__(self, system_id: str) -> None:
        self._system_id = system_id

    def label(self, kind: str, id: str) -> str:
        """The catalogue key of a rule word: the system's own, else one that all systems share."""
        own, shared = f"{self._system_id}.{kind}.{id}", f"rule.{kind}.{id}"
        return shared if has(shared) and not has(own) else own

    def labels(self, kind: str, *ids: str) -> dict[str, str]:
        return {id: self.label(kind, id) for id in ids}

    def name(self, kind: str, id: str) -> Message | str:
        return word(self.label(kind, id))

    def value_name(self, value: str) -> Message | str:
        """A key's value in the reader's language, if it is the id of a rule word."""
        labels = (
            self.label(kind, value) for kind in ("value", "skill", "stat", "item", "condition")
        )
        return next((Message(label) for label in labels if has(label)), value)

    def purpose_name(self, purpose: str) -> Message | str:
        if has(shared := f"rule.purpose.{purpose}"):
            return Message(shared)
        if found := NUMBERED.fullmatch(purpose):
            return Message("rule.numbered", name=self.purpose_name(found[1]), nth=int(found[2]))
        return self.name("purpose", purpose)

    def names_purpose(self, text: str, purpose: str) -> bool:
        """Whether what was typed after `--roll` means this purpose."""
        typed, stored = NUMBERED.fullmatch(text), NUMBERED.fullmatch(purpose)
        if (typed and typed[2]) != (stored and stored[2]):
            return False
        spellings = spelled(self.labels("purpose", stored[1] if stored else purpose))
        return bool(candidates(typed[1] if typed else text, spellings))
