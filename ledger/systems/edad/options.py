from edad.ledger.core.names import exact_word
from edad.ledger.core.numbers import whole
from edad.ledger.core.options import Option, number, one_of, switch

BY_CONSTITUTION = "con"


def _depth(text: str, key: str) -> str:
    named = exact_word(text, {BY_CONSTITUTION: "edad.stat.con"})
    return named or str(abs(whole(text, key)))


DEFENCE = Option("edad.defence", "10", number(), "edad.option.defence")
EXPLODING = Option("edad.exploding", "off", switch, "edad.option.exploding")
INITIATIVE = Option(
    "edad.initiative", "roll", one_of("edad.value", "roll", "reactivity"), "edad.option.initiative"
)
INITIATIVE_FEAT = Option("edad.initiative-feat", "5", number(0), "edad.option.initiative-feat")
DIE_HARD = Option("edad.die-hard", BY_CONSTITUTION, _depth, "edad.option.die-hard")
DRAW = Option(
    "edad.draw", "simple", one_of("edad.value", "free", "simple", "complex"), "edad.option.draw"
)
FRONT_HALF = Option(
    "edad.front-half", "wide", one_of("edad.value", "wide", "strict"), "edad.option.front-half"
)
OPTIONS = (DEFENCE, EXPLODING, INITIATIVE, INITIATIVE_FEAT, FRONT_HALF, DIE_HARD, DRAW)
