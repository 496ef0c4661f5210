"""Plain rolls, and tests of a skill."""

from edad.ledger.core.audience import GM, Audience
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.frozen import empty
from edad.ledger.core.names import CharacterId, candidates, clean_label, clean_text, pick
from edad.ledger.core.numbers import whole
from edad.ledger.core.parts.trials import Trial
from edad.ledger.core.secrecy import Hideable
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import TestAnswered, TestAsked
from edad.ledger.dice.rolling import Throw
from edad.ledger.messages import Message, spellings, typed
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
            _warn_if_absent(d, roller)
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
    keys: dict[str, str] = empty()

    def decide(self, d: Decision) -> None:
        self.hide(d)
        if self.dc is not None and self.opponent is not None:
            raise Refusal("dice.dc-and-opponent")
        if self.take not in (None, 10, 20):
            raise Refusal("dice.take-what", value=self.take)
        for way, given in (("using", self.using), ("take", self.take)):
            if given is not None and way not in d.system.trials.ways:
                raise Refusal("dice.not-in-system", what=typed(f"--{way}"))
        opponent = None if self.opponent is None else d.actor(self.opponent)
        _warn_if_absent(d, opponent)
        for tester in d.actors(self.who):
            _warn_if_absent(d, tester)
            if tester is opponent:
                raise Refusal("dice.against-oneself", name=tester.name)
            skill = _skill_of(d, tester, self.skill) if tester.asked else ""
            called = tester.asked.get(skill)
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
            if called and self.dc is None and opponent is None:
                trial = trial._replace(dc=called.dc, secret_dc=called.secret)
            d.system.trials.test(d, trial)
            # A hidden test is no answer: those who did not see it would go on waiting.
            if called and (d.secrecy is None or tester.audience == GM):
                d.emit(TestAnswered(who=tester.id, skill=skill), tester.audience)


class AskTest(Command):
    """With `secret`, the table is told of the test and not of its difficulty."""

    stored_as = "dice.ask.v1"
    who: str
    skill: str
    dc: int | None = None
    secret: bool = False

    def decide(self, d: Decision) -> None:
        dc = None if self.dc is None else whole(self.dc, "--dc")
        groups: dict[tuple[Audience, str], list[CharacterId]] = {}
        for tester in d.actors(self.who):
            _warn_if_absent(d, tester)
            groups.setdefault((tester.audience, _skill_of(d, tester, self.skill)), []).append(
                tester.id
            )
        for (audience, skill), testers in groups.items():
            asked = TestAsked(testers=tuple(testers), skill=skill, dc=dc, secret=self.secret)
            if self.secret and audience != GM:
                d.emit(TestAsked(testers=asked.testers, skill=skill))
            d.emit(asked, GM if self.secret else audience)


def _warn_if_absent(d: Decision, roller: Character | None) -> None:
    session = d.state.open_session
    if session and roller and roller.role == "pc" and roller.id not in session.present:
        d.warn("dice.absent", name=roller.name)


def _skill_of(d: Decision, tester: Character, text: str) -> str:
    """Its id. Where sheets have no set list of skills, any other word is one too."""
    names = {
        id: spellings(name.key) if isinstance(name, Message) else [name]
        for id, name in d.system.trials.subjects(d.state, tester)
    }
    known = [(word, id) for id, words in names.items() for word in (id, *words)]
    known += ((skill, skill) for skill in tester.asked if skill not in names)
    if d.system.sheets.has_skill_list(d.state) or len(candidates(text, known)) == 1:
        return pick("skill", text, known)
    return clean_label(text)
