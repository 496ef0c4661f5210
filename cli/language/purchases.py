"""Reads what is bought on one line: `skill axe 5, perception 2, feat gambler`."""

import re
from typing import cast, get_args

from edad.cli.language.usage import Usage
from edad.ledger.characters.sheet_commands import Buy, BuySeveral, Wanted
from edad.ledger.core import lookup
from edad.ledger.core.decision import Decision
from edad.ledger.core.figures import Purchase
from edad.ledger.core.names import (
    as_typed,
    candidates,
    exact_word,
    labelled,
    nearest_words,
    only,
    spelled,
    unknown,
)
from edad.ledger.core.numbers import is_whole, whole
from edad.ledger.core.state.campaign import State
from edad.ledger.core.state.characters import Character
from edad.ledger.core.system import load_system
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal

KINDS = labelled("word", (*get_args(Purchase), "power"))


def _is_known(state: State, buyer: Character, kind: Purchase, text: str) -> bool:
    d = Decision.rehearsal(state)
    try:
        d.system.purchases.quote(d, buyer, kind, text, 1)
    except Refusal as refusal:
        return not refusal.message.key.startswith("input.unknown")
    return True


def _kind_of(state: State, who: str, text: str, held: Purchase | None) -> Purchase:
    """The kind that was last named if it has such a thing, or else the only one that has."""
    buyer, system = lookup.one(state, who), load_system(state.system)
    if not buyer.known or (held and _is_known(state, buyer, held, text)):
        return held or "skill"
    labels: dict[str, str] = {}
    names: list[tuple[str, Purchase]] = []
    for kind, quote in system.purchases.price_list(state, buyer):
        sort = "stat" if kind == "attribute" else kind
        label = system.words.labels(sort, quote.what.partition(":")[0])
        labels |= label
        names += ((name, kind) for name, _ in spelled(label))
    # A feat may be followed by its weapon.
    feat = re.sub(r"\s*[:(].*|\s+[^\s:(]+$", "", text)
    if fits := candidates(text, names) or candidates(feat, (n for n in names if n[1] == "feat")):
        return only("purchase", text, fits)
    if held:
        return held
    if near := nearest_words(text, KINDS | labels):
        raise Refusal("input.unknown-near", what=Message("word.purchase"), text=text, near=near)
    raise unknown("purchase", text, (), as_typed(KINDS))


def _is_within_a_feat(state: State, who: str, first: str, words: list[str]) -> bool:
    """Whether the French word for a kind that begins `words` goes on with a name: "petit don inné".

    It does not if what follows has a capital or points, as a purchase of its own would.
    """
    commas = (at for at, word in enumerate(words, 1) if word.endswith(","))
    own = " ".join(words[: next(commas, None)]).removesuffix(",")
    rest = own.partition(" ")[2]
    if words[0] in KINDS or rest[:1].isupper() or is_whole(re.split("[ =]", rest)[-1]):
        return False
    buyer = lookup.one(state, who)
    return buyer.known and _is_known(state, buyer, "feat", f"{first} {own}")


def purchase_of(state: State, who: str, kind: str | None, words: list[str]) -> Buy | BuySeveral:
    """A kind holds until the next is named. A number, a comma or a kind ends a purchase."""
    wanted: list[Wanted] = []
    name: list[str] = []
    # Whether the last word named a kind.
    named = True
    # Whether the purchase being read has its own word for a kind.
    is_stated = kind is not None

    def close(points: int = 1) -> None:
        nonlocal is_stated
        if name:
            what, held = " ".join(name), cast(Purchase | None, kind)
            found = held if held and is_stated else _kind_of(state, who, what, held)
            wanted.append(Wanted(kind=found, what=what, points=points))
            is_stated = False
            name.clear()

    for index, typed in enumerate(words):
        word = typed.removesuffix(",")
        what, _, points = word.rpartition("=")
        # A feat's own name may hold the word for a kind: "Skill focus", "Greater Skill Focus".
        may_begin = len(name) == 1 and word.islower() if name else bool(wanted) and not named
        other = exact_word(word, KINDS) if may_begin and words[index + 1 :] else None
        is_ambiguous = kind == "feat" and name and other in ("feat", "skill")
        if is_ambiguous and _is_within_a_feat(state, who, name[0], words[index:]):
            other = None
        if named := other in get_args(Purchase):
            close()
            kind, is_stated = str(other), True
        elif other and not name and kind != "feat":
            raise Usage("usage.power-alone")
        elif is_whole(points) and (what or name):
            name += filter(None, [what])
            close(whole(points, "POINTS"))
        elif word:
            name.append(word)
        if word != typed:
            close()
    close()
    if len(wanted) == 1:
        return Buy(who=who, **vars(wanted[0]))
    return BuySeveral(who=who, purchases=tuple(wanted))
