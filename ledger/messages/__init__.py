"""How all that a user reads is found and worded, in English and French."""

from edad.ledger.messages.catalogue import LANGUAGES, has, spellings
from edad.ledger.messages.message import Joined, Message, first_few, render, word
from edad.ledger.messages.typed import Typed, typed

__all__ = [
    "LANGUAGES",
    "Joined",
    "Message",
    "Typed",
    "first_few",
    "has",
    "render",
    "spellings",
    "typed",
    "word",
]
