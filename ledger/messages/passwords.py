"""Keeps a server's password and a webhook's address out of what is shown, even if mistyped."""

import re

_AFTER_USER = re.compile(r"(?<=\w\w)(:/+[^:/@\s]*:).*@")
_AS_PARAMETER = re.compile(r"(password\s*=).*", re.IGNORECASE)
# One that is shaped like Discord's, or any address after the option that posts.
_WEBHOOK = re.compile(r"\S*/webhooks?/\S+|(--(?:post|publier)[=\s]\s*)\S*/\S+", re.IGNORECASE)
# One letter before the colon is a Windows drive.
_ADDRESS = re.compile(r"\s*(?:[\w+:]{2,}://|postgres[\w+]*:?//|postgres[\w+]*:/)", re.IGNORECASE)


def hide_passwords(text: str) -> str:
    text = _WEBHOOK.sub(r"\1***", text)
    return _AS_PARAMETER.sub(r"\1***", _AFTER_USER.sub(r"\1***@", text))


def is_address(text: str) -> bool:
    """Whether it was meant for a server, rightly or not, and so must not be taken for a path."""
    return bool(_ADDRESS.match(text) or _AS_PARAMETER.search(text))
