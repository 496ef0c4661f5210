"""Finds what kind of file holds the rolls, and works out which of them are new."""

from collections import Counter
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path

from edad.cli.files import leveldb, mhtml
from edad.cli.files.reading import Source
from edad.cli.files.workbooks import is_workbook
from edad.cli.importers import foundry, foundry_log, roll20, roll20_text, wow
from edad.cli.importers.layout import Hints
from edad.cli.importers.parsed_rolls import ParsedRoll, ParsedRolls
from edad.cli.importers.plan import Listing, Plan
from edad.cli.importers.speakers import Speakers
from edad.cli.importers.spreadsheet import IsOwn, read_spreadsheet
from edad.cli.progress import progress
from edad.ledger.already_imported import already_in, earlier_rolls
from edad.ledger.campaign import Campaign
from edad.ledger.core.audience import GM, TABLE, Audience
from edad.ledger.core.event import Event
from edad.ledger.core.state.characters import Character
from edad.ledger.imports.commands import ImportRolls
from edad.ledger.imports.events import RollImported
from edad.ledger.messages import Message
from edad.ledger.reading import Reader
from edad.ledger.refusal import Refusal

_SHORT = 4096
# A pasted chat may open with much talk before its first roll.
_BEGINNING = 65_536
# Where a world's messages are, from the folders that a GM might name.
_WITHIN_WORLD = ("", "messages", "data/messages")
_OLD_STORES = ("messages.db", "chat.db", "data/messages.db", "data/chat.db")


def store_of(path: Path, label: str | None = None) -> Path:
    """What holds the messages, when a Foundry world or a part of its store was named."""
    if not path.is_dir():
        return path.parent if leveldb.is_part_of_leveldb(path) else path
    folders = (path / name for name in _WITHIN_WORLD if leveldb.is_leveldb(path / name))
    files = (path / name for name in _OLD_STORES if (path / name).is_file())
    if found := next(folders, None) or next(files, None):
        return found
    raise Refusal("import.not-a-world", file=label or str(path))


def read_folder(folder: Path, label: str | None = None) -> tuple[ParsedRolls, str]:
    """The rolls, and the digest of the messages."""
    digest, name = sha256(), label or str(folder)

    def records() -> Iterator[tuple[Message, bytes]]:
        for key, value in leveldb.read_leveldb(folder, name, foundry.KEY_PREFIX):
            digest.update(value)
            id = key.removeprefix(foundry.KEY_PREFIX).decode(errors="replace")
            yield Message("import.at-message", file=name, id=id), value

    return foundry.read_foundry(name, records()), digest.hexdigest()


def read_file(source: Source, hints: Hints, is_own: IsOwn) -> tuple[ParsedRolls, str]:
    """The rolls, and the digest of the file."""
    digest = sha256(source.content).hexdigest()
    source = mhtml.unpacked(source)
    beginning = "" if is_workbook(source) else source.text().read(_BEGINNING).lstrip("\ufeff")
    if roll20.is_page(beginning):
        return roll20.read_roll20(source), digest
    if foundry.is_foundry(beginning[:_SHORT]):
        return foundry.read_foundry(source.label, foundry.json_records(source)), digest
    if foundry_log.is_foundry_log(beginning[:_SHORT]):
        return foundry_log.read_foundry_log(source, public=hints.public), digest
    if wow.is_wow(beginning[:_SHORT]):
        return wow.read_wow(source), digest
    if roll20_text.is_pasted_chat(beginning):
        return roll20_text.read_pasted_chat(source), digest
    return read_spreadsheet(source, hints, is_own), digest


def plan_rolls(
    campaign: Campaign, parsed: ParsedRolls, digest: str, name: str, hints: Hints
) -> Plan:
    unread = {"count": len(parsed.unread), "example": parsed.unread[:1]}
    if parsed.unread and not parsed.rolls:
        raise Refusal("import.all-unread", file=parsed.label, **unread)
    if not (parsed.rolls or parsed.own):
        raise Refusal(
            "import.no-rolls", file=parsed.label, origin=Message(f"import.origin.{parsed.origin}")
        )
    if parsed.origin != "spreadsheet" and (hints.columns or hints.sheet or hints.sides):
        raise Refusal("import.not-a-table", file=parsed.label)
    speakers = Speakers(campaign.state(), hints.names, realms=parsed.origin == "wow")
    tied = {speaker: speakers.find(speaker) for speaker in {roll.speaker for roll in parsed.rolls}}
    speakers.check_all_met()
    undated = {roll.fingerprint for roll in parsed.rolls if not roll.time}
    known = already_in(
        [r.fingerprint for r in parsed.rolls], undated, earlier_rolls(Reader(campaign))
    )
    new = [roll for roll in parsed.rolls if roll.fingerprint not in known]
    hidden = sum(roll.hidden for roll in new)
    heard = (tied[speaker] for speaker in sorted({r.speaker for r in new if not r.hidden}))
    command = ImportRolls(
        file=name,
        digest=digest,
        origin=parsed.origin,
        public=len(new) - hidden,
        hidden=hidden,
        characters=tuple(dict.fromkeys(c.id for c in heard if c and c.role == "pc")),
    )
    counts = Counter(roll.speaker for roll in new).most_common()
    data: dict[str, object] = {
        "format": parsed.origin,
        "hidden": hidden,
        "unread": len(parsed.unread),
        "speakers": {
            speaker: {"rolls": count, "character": (c := tied[speaker]) and c.name}
            for speaker, count in counts
        },
    }
    warnings = [
        *parsed.warnings,
        *([Message("import.unread", **unread)] if parsed.unread else []),
        *([Message("import.map-too-late")] if known and hints.names else []),
    ]
    skipped = len(parsed.rolls) - len(new) + parsed.own
    lines = [Message("import.of-which-hidden", count=hidden)] if hidden else []
    listing: list[Listing | Message] = [*_listing(counts, tied)]
    if any(speaker and not tied[speaker] for speaker, _ in counts):
        listing.append(Message("import.untied"))
    return Plan(
        command, len(new), skipped, [*lines, *listing], data, warnings, _events(name, new, tied)
    )


def _listing(counts: list[tuple[str, int]], tied: dict[str, Character | None]) -> list[Listing]:
    header = [Message(f"import.title.{title}") for title in ("speaker", "rolls", "character")]
    rows = [
        (speaker or Message("import.told.someone"), count, c.name if (c := tied[speaker]) else "–")
        for speaker, count in counts
    ]
    return [Listing.cut(rows, header)]


def _events(
    label: str, rolls: list[ParsedRoll], tied: dict[str, Character | None]
) -> Callable[[], Iterator[tuple[Audience, Event]]]:
    def events() -> Iterator[tuple[Audience, Event]]:
        with progress(label, len(rolls), weight=2) as advance:
            for done, roll in enumerate(rolls, 1):
                facts = roll._asdict()
                audience = GM if facts.pop("hidden") else TABLE
                character = tied[roll.speaker]
                yield audience, RollImported(**facts, by=character.id if character else None)
                if done % 500 == 0:
                    advance(done)

    return events
