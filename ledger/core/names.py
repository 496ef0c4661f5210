"""Names as people type them: any case, any accents, or just a beginning."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NewType, TypeVar

from edad.ledger.messages import Message, Typed, spellings
from edad.ledger.messages.typed import label_of
from edad.ledger.refusal import Refusal

# "@" and twelve hexadecimal digits. No name starts with "@".
CharacterId = str
CHARACTER_ID = r"@[0-9a-f]{12}"
# An entry's number, as it is stored: 12, 12a or 12-Anne-a. What a user types is plain text.
EntryId = NewType("EntryId", str)

T = TypeVar("T")
LONGEST_NAME = 80
LONGEST_TEXT = 20_000
_MOST_LISTED = 30
_NEAR = 0.6
# Fewer letters would find the "de" or the "la" of a name.
_LEAST_OF_LATER_WORD = 3
_PLAIN = str.maketrans({"œ": "oe", "æ": "ae", "’": "'", "-": " ", "_": " "})
# These would end a name early in a list, a KEY=VALUE or a quoted word.
_NOT_IN_NAMES = re.compile(r'[,="\\\x00-\x1f\x7f-\x9f]|^@')
# Pasted text brings these: zero-width spaces, soft hyphens, and marks of reading direction.
_UNSEEN = dict.fromkeys(
    [0xAD, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2060, 0x206A), 0xFEFF]
)
# Unicode files these as letters or symbols, yet they draw nothing.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
_NUMBERED = re.compile(r"([^0-9]+?) ?([0-9]+)")


@lru_cache(maxsize=4096)
def normalise(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(plain.translate(_PLAIN).split()) or text


def first_spelling(text: str, known: Iterable[str]) -> str:
    """`text` as it is already written among `known`, or else as it is."""
    return next((name for name in known if normalise(name) == normalise(text)), text)


def spells(text: str, label: str) -> bool:
    """Whether it is the word that has this catalogue key, in any language."""
    return normalise(text) in map(normalise, spellings(label))


def is_blank(text: str) -> bool:
    """Whether it would show nothing."""
    unseen = ("Cc", "Cf", "Me", "Mn", "Zl", "Zp", "Zs")
    return all(sign in _FILLERS or unicodedata.category(sign) in unseen for sign in text)


def clean_label(text: str) -> str:
    """A short line of free text: a title, a thing, a factor."""
    label = " ".join(unicodedata.normalize("NFC", text.translate(_UNSEEN)).split())
    if is_blank(label):
        raise Refusal("input.blank-name")
    if len(label) > LONGEST_NAME:
        raise Refusal("input.long-name", length=len(label), most=LONGEST_NAME)
    return label


def clean_name(text: str) -> str:
    """A name that later commands must be able to cite."""
    name = clean_label(text)
    if found := _NOT_IN_NAMES.search(name):
        raise Refusal("input.bad-name", name=name, sign=found.group())
    return name


def clean_text(text: str | None, what: str = "reason") -> str:
    """A reason or a note, which may not be blank."""
    if text is None or is_blank(text):
        raise Refusal("input.blank-text", what=Message(f"word.{what}"))
    if len(text) > LONGEST_TEXT:
        raise Refusal("input.long-text", length=len(text), most=LONGEST_TEXT)
    return text.strip()


def candidates(text: str, choices: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The choices that `text` spells in full or, failing that, begins; each value once."""
    wanted = normalise(text)
    begun = [
        (name, value) for name, value in choices if wanted and normalise(name).startswith(wanted)
    ]
    found: list[tuple[str, T]] = []
    for name, value in [pair for pair in begun if normalise(pair[0]) == wanted] or begun:
        if all(value != other for _, other in found):
            found.append((name, value))
    return found


def abbreviated(text: str, choices: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The choices that a beginning and a number stand for: `G2` for Gobelin2."""
    if not (typed := _NUMBERED.fullmatch(normalise(text))):
        return []
    fits = re.compile(rf"{re.escape(typed[1])}[^0-9]*{typed[2]}").fullmatch
    return [(name, value) for name, value in choices if fits(normalise(name))]


def by_later_word(text: str, choices: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The choices with a later word that `text` spells or begins: `Ysolde` for Dame Ysolde."""
    if len(normalise(text)) < _LEAST_OF_LATER_WORD:
        return []
    endings = [
        (normalise(name)[gap.end() :], (name, value))
        for name, value in choices
        for gap in re.finditer("[ ']", normalise(name))
    ]
    return [pair for _, pair in candidates(text, endings)]


def nearest(text: str, names: Iterable[str], cutoff: float = _NEAR) -> list[str]:
    from difflib import get_close_matches

    by_normal_form = {normalise(name): name for name in names}
    return [
        by_normal_form[name]
        for name in get_close_matches(normalise(text), by_normal_form, cutoff=cutoff)
    ]


def unknown(
    kind: str, text: str, names: Iterable[str], known: Iterable[object] | None = None
) -> Refusal:
    """The refusal of a name that fits nothing. `kind` is a key under `word`."""
    names = list(names)
    what = Message(f"word.{kind}")
    if near := nearest(text, names):
        return Refusal("input.unknown-near", what=what, text=text, near=near)
    listed = list(names if known is None else known)
    if not listed:
        return Refusal("input.unknown-none", what=what, text=text)
    shown = [*listed[:_MOST_LISTED], "…"] if len(listed) > _MOST_LISTED else listed
    return Refusal("input.unknown", what=what, text=text, known=shown)


def pick(
    kind: str, text: str, choices: Iterable[tuple[str, T]], known: Iterable[object] | None = None
) -> T:
    """The one choice that `text` names."""
    choices = list(choices)
    found = candidates(text, choices)
    if not found:
        raise unknown(kind, text, (name for name, _ in choices), known)
    return only(kind, text, found)


def only(kind: str, text: str, found: list[tuple[str, T]]) -> T:
    """The one choice that fits, of one or more."""
    if len(found) > 1:
        fits = [name for name, _ in found[:_MOST_LISTED]]
        raise Refusal("input.ambiguous", what=Message(f"word.{kind}"), text=text, fits=fits)
    return found[0][1]


def spelled(labels: Mapping[str, str]) -> list[tuple[str, str]]:
    """Every spelling of some rule words, given as id → catalogue key."""
    return [(name, id) for id, label in labels.items() for name in (id, *spellings(label))]


def labelled(prefix: str, ids: Iterable[str]) -> dict[str, str]:
    return {id: f"{prefix}.{id}" for id in ids}


def pick_word(kind: str, text: str, labels: Mapping[str, str]) -> str:
    """The id of a rule word typed in French or English."""
    if text in labels:
        return text
    fits = {id: labels[id] for _, id in candidates(text, spelled(labels))}
    if len(fits) == 1:
        return next(iter(fits))
    what = Message(f"word.{kind}")
    if fits:
        raise Refusal("input.ambiguous", what=what, text=text, fits=as_typed(fits)[:_MOST_LISTED])
    if near := nearest_words(text, labels):
        raise Refusal("input.unknown-near", what=what, text=text, near=near)
    raise unknown(kind, text, (), as_typed(labels))


def as_typed(labels: Mapping[str, str]) -> list[Typed]:
    """Rule words, as a refusal lists them."""
    return [Typed(label, id) for id, label in labels.items()]


def exact_word(text: str, labels: Mapping[str, str]) -> str | None:
    """As `pick_word`, where any other word is allowed too, so a beginning is not enough."""
    if text in labels:
        return text
    return next((id for name, id in spelled(labels) if normalise(name) == normalise(text)), None)


def command_labels(words: Iterable[str]) -> dict[str, str]:
    return {word: label_of(word) for word in words}


def command_word(text: str, words: Collection[str]) -> str | None:
    """Which of some commands' words or options is typed, in either language."""
    if (lower := text.lower()) in words:
        return lower
    found = exact_word(text, command_labels(words))
    # Dashes count for nothing in a name, but they tell an option from a word.
    return found if found and found.startswith("--") == text.startswith("--") else None


def nearest_word(text: str, labels: Mapping[str, str], cutoff: float = _NEAR) -> Typed | None:
    """The word that `text` is closest to in any spelling, if it is close to one."""
    return next(iter(nearest_words(text, labels, cutoff)), None)


def nearest_words(text: str, labels: Mapping[str, str], cutoff: float = _NEAR) -> list[Typed]:
    """Each is named once, in the reader's language, whichever spelling was close."""
    ids = dict(spelled(labels))
    return as_typed({ids[name]: labels[ids[name]] for name in nearest(text, ids, cutoff)})
