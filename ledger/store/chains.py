"""The two hash chains: one over every body, and one over the table's alone."""

from hashlib import sha256

# Both start here. What makes a campaign's chains its own is the seed in its first event.
ORIGIN = "0" * 64


def link(before: str, body: str) -> str:
    return sha256((before + body).encode()).hexdigest()


def pin(salt: str, full_hash: str) -> str:
    """A hash that players can keep: it fixes the secrets, and tells nothing about them."""
    return link(salt, full_hash)
