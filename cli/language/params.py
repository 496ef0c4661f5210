"""Parameters that several commands share, and how their words are read."""

from typing import Annotated

from typer import Argument, Option

from edad.cli.language.usage import Usage
from edad.ledger.core.numbers import is_whole, whole
from edad.ledger.refusal import Refusal

Name = Annotated[str, Argument(metavar="NAME")]
Who = Annotated[str, Argument(metavar="WHO")]
Cult = Annotated[str, Argument(metavar="CULT")]
Item = Annotated[str, Argument(metavar="ITEM")]
Entry = Annotated[str, Argument(metavar="ENTRY")]
Number = Annotated[int, Argument(metavar="N")]
Expression = Annotated[list[str], Argument(metavar="EXPR")]
Things = Annotated[list[str], Argument(metavar="THING [N]")]
Reason = Annotated[list[str] | None, Argument(metavar="REASON")]
Keys = Annotated[list[str] | None, Argument(metavar="KEY=VALUE…")]
Secret = Annotated[bool, Option("--secret")]
To = Annotated[str | None, Option("--to", metavar="PLAYER")]
Session = Annotated[str | None, Option("--session", metavar="N")]
RollEntry = Annotated[str | None, Option("--entry", metavar="ENTRY")]
RollPurpose = Annotated[str | None, Option("--roll", metavar="PURPOSE")]
DryRun = Annotated[bool, Option("--dry-run")]
Overwrite = Annotated[bool, Option("--overwrite")]


def text(words: list[str] | None) -> str | None:
    """A final text, which needs no quotes."""
    return " ".join(words) if words else None


def counted(words: list[str]) -> tuple[str, int | None]:
    """A thing and its number, which may also come first: "40 pièces d'or"."""
    if words[1:] and is_whole(words[-1]):
        return " ".join(words[:-1]), whole(words[-1], "N")
    if words[1:] and is_whole(words[0]):
        return " ".join(words[1:]), whole(words[0], "N")
    return " ".join(words), None


def split_keys(words: list[str] | None) -> tuple[list[str], dict[str, str]]:
    """Plain words, and KEY=VALUE ones."""
    plain: list[str] = []
    keys: dict[str, str] = {}
    for word in words or ():
        key, equals, value = word.partition("=")
        if not (equals and key.strip()):
            plain.append(word)
        elif key.strip() in keys:
            raise Refusal("input.key-twice", key=key)
        else:
            keys[key.strip()] = value.strip()
    return plain, keys


def only_keys(words: list[str] | None) -> dict[str, str]:
    plain, keys = split_keys(words)
    if plain:
        raise Usage("usage.not-a-key", text=plain[0])
    return keys
