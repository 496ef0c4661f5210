"""The commands that only this system has."""

from edad.ledger.core.audience import Audience
from edad.ledger.core.command import Command
from edad.ledger.core.decision import Decision
from edad.ledger.core.offers import Price
from edad.ledger.core.state.characters import Character
from edad.ledger.dice.events import Roll
from edad.ledger.entries.rerolls import Reroll
from edad.ledger.entries.revision import Revision
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal
from edad.ledger.systems.event.events import Phase, PlayPaused, PlayResumed, rerolls_today
from edad.ledger.systems.event.sheet import spend_focus

REROLL_PRICE = 3
REROLLS_A_DAY = 2


def _check_system(d: Decision, command: str) -> None:
    if d.state.system != "event":
        raise Refusal(
            "event.other-system", command=command, system=Message(f"system.{d.system.id}")
        )


class SetPhase(Command):
    stored_as = "event.phase.v1"
    phase: Phase

    def decide(self, d: Decision) -> None:
        _check_system(d, "phase")
        d.emit(PlayPaused() if self.phase == "exposition" else PlayResumed())
        if self.phase == "free" and d.state.open_fight:
            d.warn("event.fight-goes-on")


class RerollWithFocus(Reroll):
    stored_as = "event.focus-reroll.v1"
    players_fill = ("who", "entry", "purpose")
    power = "event.reroll"
    deed = "focus reroll"
    offered_as = "event.reroll-offer"
    price = Price("event.resource.focus", REROLL_PRICE)

    def revise(self, revision: Revision) -> None:
        _check_system(revision.d, "focus reroll")
        super().revise(revision)

    def allow(self, d: Decision, roll: Roll) -> None:
        d.require(roll.for_success, "event.not-for-success")

    def pay(self, d: Decision, who: Character, audience: Audience) -> None:
        d.require(who.role == "pc", "event.npc-never-rerolls", name=who.name)
        allowed = rerolls_today(d.state, who) < REROLLS_A_DAY
        d.require(allowed, "event.no-more-rerolls", name=who.name, most=REROLLS_A_DAY)
        spend_focus(d, who, REROLL_PRICE, reroll=True, audience=audience)
