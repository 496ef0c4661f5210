"""From the names in a file to the campaign's characters."""

import re
from collections.abc import Iterable

from edad.ledger.core import lookup
from edad.ledger.core.names import nearest, normalise
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.refusal import Refusal

_GM = re.compile(r" \((?:GM|MJ)\)$")
_SEPARATORS = re.compile(' *[,"] *')


def citable(name: str) -> str:
    """Without its commas and quotes, which would cut it short in a command."""
    return _SEPARATORS.sub(" ", name).strip()


class Speakers:
    """A name must be a character's in full: in a file, a beginning is more likely someone else.

    With `realms`, a name may end in its World of Warcraft realm.
    """

    def __init__(
        self, state: State, mapped: Iterable[tuple[str, str]], *, realms: bool = False
    ) -> None:
        self._characters = {normalise(c.name): c for c in state.everyone() if c.role != "model"}
        self._mapped = {normalise(speaker): lookup.one(state, name) for speaker, name in mapped}
        self._unmet = {normalise(speaker): speaker for speaker, _ in mapped}
        self._realms = realms
        self._found: dict[str, Character | None] = {}
        for character in self._mapped.values():
            if character.role == "model":
                raise Refusal("character.model-never-plays", name=character.name)

    def find(self, speaker: str) -> Character | None:
        if speaker not in self._found:
            short = speaker.partition("-")[0] if self._realms else _GM.sub("", speaker)
            names = [normalise(name) for name in (speaker, short, citable(short))]
            for name in names:
                self._unmet.pop(name, None)
            fits = (known.get(name) for known in (self._mapped, self._characters) for name in names)
            self._found[speaker] = next(filter(None, fits), None)
        return self._found[speaker]

    def character(self, name: str) -> Character:
        if found := self.find(name):
            return found
        near = nearest(name, (character.name for character in self._characters.values()))
        if near:
            raise Refusal("import.unknown-character-near", name=name, near=near[0])
        raise Refusal("import.unknown-character", name=name)

    def check_all_met(self) -> None:
        """Refuses a `--map` that matches no speaker: importing again would skip those rows."""
        for speaker in self._unmet.values():
            known = nearest(speaker, self._found) or sorted(filter(None, self._found))[:30]
            raise Refusal("import.unknown-speaker", name=speaker, known=known)
