from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from edad.cli.language.output import Hanging, faint, heading
from edad.ledger.entries.seals import Seal
from edad.ledger.messages import Message
from edad.projections.trust.audit import Audit
from edad.projections.trust.findings import Finding
from edad.projections.trust.verify import Verified

if TYPE_CHECKING:
    from edad.projections.trust.gm_overrides import Thrown

_LATEST = 8


def _lines(findings: Sequence[Finding | Thrown]) -> Iterator[object]:
    return (Hanging(f"[{f.entry}]", [f.message]) if f.entry else f.message for f in findings)


def audit_screen(found: Audit, seals: Sequence[Seal], *, in_full: bool) -> Iterator[object]:
    """The verdict comes last, so that it is still on screen after a long list."""
    for name, findings in found.lists().items():
        if findings:
            yield heading(Message(f"audit.list.{name.replace('_', '-')}", count=len(findings)))
            if not in_full and len(findings) > _LATEST:
                yield faint(Message("audit.list.earlier", count=len(findings) - _LATEST))
            yield from _lines(findings if in_full else findings[-_LATEST:])
            yield ""
    yield from _lines(found.problems)
    if found.problems:
        yield heading(Message("audit.unsound"))
        if found.sound_upto:
            yield Message("audit.save-the-rest", last=found.sound_upto)
        return
    yield heading(
        Message("audit.sound" if found.details else "audit.chains-sound", count=found.entries)
    )
    if found.details and not found.details.differences:
        yield Message("audit.same-outcomes")
    yield from (Message("audit.seal-holds", entry=seal.entry) for seal in seals)
    if not seals:
        yield faint(Message("audit.no-seal"))


def verify_screen(found: Verified) -> Iterator[object]:
    yield from _lines(found.problems)
    if found.problems:
        yield heading(Message("audit.not-verified"))
        return
    if verified := found.verified:
        yield heading(Message("audit.verified", first=verified[0], last=verified[-1]))
        if found.unsealed:
            yield Message("audit.after-the-seal", entries=_some(found.unsealed))
    else:
        yield heading(Message("audit.consistent", count=found.entries))
        yield Message("audit.proves-nothing")
        if seals := list(found.seals.values()):
            yield Message("audit.latest-seal", seal=str(seals[-1]))
    if found.private:
        yield Message("audit.private", entries=_some(found.private))


def _some(entries: list[str]) -> list[str]:
    return entries if len(entries) <= _LATEST else [*entries[:3], "…", *entries[-3:]]
