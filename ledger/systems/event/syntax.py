"""How this system's own commands are typed. Every start-up reads this, so it imports no rule."""

from edad.ledger.core.syntax import Field, Syntax

_PHASES = {phase: f"event.phase.{phase}" for phase in ("free", "exposition")}

COMMANDS = (
    Syntax("phase", "event.phase.v1", (Field("phase", "|".join(_PHASES), choices=_PHASES),)),
    Syntax(
        "focus reroll",
        "event.focus-reroll.v1",
        (
            Field("who", "NAME"),
            Field("entry", "ENTRY", flag="--entry"),
            Field("purpose", "PURPOSE", flag="--roll"),
        ),
        rolls=True,
    ),
)
