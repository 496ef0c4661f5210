"""Where the server listens, and the links that lead to it."""

import errno
import ipaddress
import socket
from dataclasses import dataclass

from edad.ledger.core.audience import GM, Audience
from edad.ledger.refusal import Refusal

# Always the same, so that the links in players' phones last from one evening to the next.
DEFAULT_PORT = 8420
LOOPBACK = "127.0.0.1"
_EVERYWHERE = "0.0.0.0"
# Home routers give out addresses in the first of these; containers and VPNs take the others.
_LIKELIEST = ("192.168.", "10.", "172.")


@dataclass(frozen=True)
class Address:
    port: int
    lan: bool = False
    # This machine's addresses on its networks, the likeliest first.
    hosts: tuple[str, ...] = ()
    # The page of recent campaigns, when the icon started this server. For the GM alone.
    home: str | None = None

    @property
    def names(self) -> set[str]:
        own = socket.gethostname().lower().removesuffix(".local")
        return {"localhost", *((own, f"{own}.local") if self.lan else ())}

    def link(self, viewer: Audience, secret: str, host: str | None = None) -> str:
        """The GM sits at this machine, so that link need not cross the network."""
        host = host or (LOOPBACK if viewer == GM or not self.hosts else self.hosts[0])
        return f"http://{host}:{self.port}/{secret}/"


def listen(port: int, *, lan: bool) -> tuple[socket.socket, Address]:
    hosts = _network_hosts() if lan else ()
    try:
        listening = socket.create_server((_EVERYWHERE if lan else LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal("web.port-taken", port=port) from None
        raise Refusal("web.cannot-listen", port=port, cause=error.strerror) from None
    # asyncio does not set it on a socket made this way, and an update would wait for an ACK.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening, Address(listening.getsockname()[1], lan, hosts)


def _network_hosts() -> tuple[str, ...]:
    import ifaddr

    def rank(host: str) -> list[bool]:
        return [not host.startswith(start) for start in _LIKELIEST]

    ips = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    found = (ipaddress.ip_address(ip) for ip in ips if isinstance(ip, str))
    usable = {str(ip): None for ip in found if not (ip.is_loopback or ip.is_link_local)}
    return tuple(sorted(usable, key=rank))
