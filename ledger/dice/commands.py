"""Plain rolls, and tests of a skill."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.names import clean_text
from edad.ledger.core.numbers import whole
from edad.ledger.core.parts.trials import Trial
from edad.ledger.core.secrecy import Hideable
from edad.ledger.dice.rolling import Throw
from edad.ledger.refusal import Refusal


class RollDice(Hideable):
    stored_as = "dice.roll.v1"
    players_fill = ("by", "expression", "text")
    expression: str
    by: str | None = None
    text: str | None = None

    def decide(self, d: Decision) -> None:
        self.hide(d)
        text = None if self.text is None else clean_text(self.text, "text")
        for roller in [None] if self.by is None else d.actors(self.by):
            Throw(d, "roll", self.expression.strip(), roller).record(text=text, for_success=True)


class MakeTest(Hideable):
    stored_as = "dice.test.v1"
    players_fill = ("who", "skill", "keys")
    who: str
    skill: str
    dc: int | None = None
    opponent: str | None = None
    opposing_skill: str | None = None
    bonus: int = 0
    using: str | None = None
    take: int | None = None
    toward: str | None = None
    keys: dict[str, str] = {}

    def decide(self, d: Decision) -> None:
        self.hide(d)
        if self.dc is not None and self.opponent is not None:
            raise Refusal("dice.dc-and-opponent")
        if self.take not in (None, 10, 20):
            raise Refusal("dice.take-what", value=self.take)
        opponent = None if self.opponent is None else d.actor(self.opponent)
        for tester in d.actors(self.who):
            if tester is opponent:
                raise Refusal("dice.against-oneself", name=tester.name)
            trial = Trial(
                who=tester,
                skill=self.skill,
                dc=None if self.dc is None else whole(self.dc, "--dc"),
                opponent=opponent,
                opposing_skill=self.opposing_skill or self.skill,
                bonus=whole(self.bonus, "--bonus"),
                using=self.using,
                take=self.take,
                toward=None if self.toward is None else d.actor(self.toward),
                keys=self.keys,
            )
            d.system.trials.test(d, trial)
