"""How this system's own commands are typed. Every start-up reads this, so it imports no rule."""

from edad.ledger.core.syntax import Parameter, Syntax

_PHASES = {phase: f"event.phase.{phase}" for phase in ("free", "exposition")}

COMMANDS = (
    Syntax("phase", "event.phase.v1", (Parameter("phase", "|".join(_PHASES), choices=_PHASES),)),
    Syntax(
        "focus reroll",
        "event.focus-reroll.v1",
        (
            Parameter("who", "NAME"),
            Parameter("entry", "ENTRY", flag="--entry"),
            Parameter("purpose", "PURPOSE", flag="--roll"),
        ),
        rolls=True,
    ),
)
