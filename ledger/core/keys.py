"""KEY=VALUE arguments, which carry what belongs to one rule system."""

from collections.abc import Mapping

from edad.ledger.core.names import as_typed, candidates, nearest_words, normalise, spelled
from edad.ledger.messages import Typed
from edad.ledger.refusal import Refusal

_YES = {"yes", "y", "on", "true", "1", "oui", "o", "vrai"}
_NO = {"no", "n", "off", "false", "0", "non", "faux"}


def read_keys(typed: Mapping[str, str], labels: Mapping[str, str]) -> dict[str, str]:
    """The typed keys by their ids. `labels` maps each allowed id to its catalogue key."""
    found: dict[str, str] = {}
    for key, value in typed.items():
        fits = [(key, key)] if key in labels else candidates(key, spelled(labels))
        if len(fits) != 1:
            if not labels:
                raise Refusal("input.no-keys", key=key)
            near = as_typed({id: labels[id] for _, id in fits}) or nearest_words(key, labels)
            message = "input.unknown-key-near" if near else "input.unknown-key"
            raise Refusal(message, key=key, near=near, known=as_typed(labels))
        if fits[0][1] in found:
            raise Refusal("input.key-twice", key=Typed(labels[fits[0][1]], fits[0][1]))
        found[fits[0][1]] = value
    return found


def is_yes(value: str, what: object) -> bool:
    if normalise(value) not in _YES | _NO:
        raise Refusal("input.not-yes-no", what=what, text=value)
    return normalise(value) in _YES
