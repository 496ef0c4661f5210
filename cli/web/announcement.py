"""The links, as the terminal shows them once the server listens."""

import io

import segno

from edad.cli.language.output import Columns, Output, Verbatim, faint, heading
from edad.cli.web.addresses import Address
from edad.cli.web.links import Links, owner_of
from edad.ledger.core.audience import GM, TABLE, player_name
from edad.ledger.messages import Message


def announcement(links: Links, address: Address) -> Output:
    made = {viewer: address.link(viewer, secret) for viewer, secret in links.secrets.items()}
    lines: list[object] = []
    for viewer, link in made.items() if address.lan else ():
        if viewer != GM:
            lines += [heading(owner_of(viewer)), *_code(link), ""]
    lines += [Columns([(owner_of(viewer), link) for viewer, link in made.items()], indent=0), ""]
    if others := address.hosts[1:]:
        lines.append(faint(Message("web.other-addresses", first=address.hosts[0], others=others)))
    lines += [faint(Message("web.on-the-network" if address.lan else "web.this-machine"))]
    lines += [faint(Message("web.how-to-stop"))]
    warnings = [links.warning] if links.warning else []
    warnings += [Message("web.no-network")] if address.lan and not address.hosts else []
    players = {name: link for viewer, link in made.items() if (name := player_name(viewer))}
    data: dict[str, object] = {"gm": made[GM], "table": made[TABLE], "players": players}
    return Output(data | {"warnings": warnings}, lines, warnings)


def _code(link: str) -> list[Verbatim]:
    drawn = io.StringIO()
    segno.make_qr(link).terminal(drawn, compact=True, border=2)
    return [Verbatim(line) for line in drawn.getvalue().splitlines()]
