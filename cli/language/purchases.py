"""Reads what is bought on one line: `skill axe 5, perception 2, feat gambler`."""

from typing import cast, get_args

from edad.cli.language.usage import Usage
from edad.ledger.characters.sheet_commands import Buy, BuySeveral, Wanted
from edad.ledger.core.figures import Purchase
from edad.ledger.core.names import exact_word, labelled
from edad.ledger.core.numbers import is_whole, whole

KINDS = labelled("word", (*get_args(Purchase), "power"))


def purchase_of(who: str, kind: str, words: list[str]) -> Buy | BuySeveral:
    """A kind holds until the next is named. A number, a comma or a kind ends a purchase."""
    wanted: list[Wanted] = []
    name: list[str] = []
    # Whether the last word named a kind.
    named = True

    def close(points: int = 1) -> None:
        if name:
            wanted.append(Wanted(kind=cast(Purchase, kind), what=" ".join(name), points=points))
            name.clear()

    for index, typed in enumerate(words):
        word = typed.removesuffix(",")
        what, _, points = word.rpartition("=")
        # A feat's own name may hold the word for a kind: "Skill focus", "Greater Skill Focus".
        may_begin = len(name) == 1 and word.islower() if name else bool(wanted) and not named
        other = exact_word(word, KINDS) if may_begin and words[index + 1 :] else None
        if named := other in get_args(Purchase):
            close()
            kind = str(other)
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
