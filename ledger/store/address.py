"""Reads `postgresql://user:password@host/database?campaign=NAME`.

No refusal quotes it: in a malformed address, any part could be a piece of the password.
"""

import re
from dataclasses import dataclass, field
from hashlib import sha256
from urllib.parse import unquote

from psycopg import Error
from psycopg.conninfo import conninfo_to_dict

from edad.ledger.core.names import normalise
from edad.ledger.refusal import Refusal

SCHEMA_PREFIX = "edad_"
_URL = re.compile(r"postgres(?:ql)?(?:\+psycopg)?://((?:[^@/?]*@)?[^@?]*)(?:\?([^@]*))?", re.I)
_DEFAULTS = {"connect_timeout": "10", "application_name": "edad"}


@dataclass(frozen=True)
class Address:
    # Blank when the address names none.
    campaign: str
    # What libpq is given.
    parameters: dict[str, str] = field(repr=False)

    @property
    def server(self) -> str:
        user, host, port, database = map(self.parameters.get, ("user", "host", "port", "dbname"))
        host = f"[{host}]" if host and ":" in host else (host or "").replace("/", "%2F")
        place = f"{f'{user}@' if user else ''}{host}{f':{port}' if port else ''}"
        return f"postgresql://{place}/{database or ''}"

    @property
    def label(self) -> str:
        return f"{self.server}?campaign={self.campaign}"

    @property
    def schema(self) -> str:
        """As with any name, case and accents do not count. Stored campaigns are found by it."""
        name = normalise(self.campaign)
        plain = "_".join(re.findall("[a-z0-9]+", name))[:40]
        if plain.replace("_", " ") != name:
            plain += f"__{sha256(name.encode()).hexdigest()[:12]}"
        return SCHEMA_PREFIX + plain


def read_address(text: str) -> Address:
    if (found := _URL.fullmatch(text.strip())) is None:
        raise Refusal("store.bad-address")
    pairs = [pair for pair in (found[2] or "").split("&") if pair]
    names = [pair.partition("=")[2] for pair in pairs if pair.startswith("campaign=")]
    others = "&".join(pair for pair in pairs if not pair.startswith("campaign="))
    try:
        given = conninfo_to_dict(f"postgresql://{found[1]}?{others}".removesuffix("?"))
        campaign = " ".join(unquote("".join(names), errors="strict").split())
    except (Error, UnicodeError):
        raise Refusal("store.bad-address") from None
    parameters = _DEFAULTS | {key: str(value) for key, value in given.items()}
    # With the host left out, the password would be read as a port.
    numeric = re.fullmatch("[0-9,]*", parameters.get("port", ""))
    if len(names) > 1 or not numeric or not campaign.isprintable():
        raise Refusal("store.bad-address")
    return Address(campaign, parameters | {"client_encoding": "utf8"})
