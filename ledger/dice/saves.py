"""A save: the system's own `test`, made by the target of an action."""

from edad.ledger.core.decision import Decision
from edad.ledger.core.parts.trials import Trial
from edad.ledger.core.state.characters import Character
from edad.ledger.core.state.fights import Action
from edad.ledger.dice.events import Roll, rolls_in
from edad.ledger.refusal import Refusal


def make_save(d: Decision, target: Character, action: Action) -> Roll:
    skill, dc = action.keys["save"], action.keys.get("dc")
    before = len(d.events)
    trial = Trial(target, skill, None if dc is None else int(dc), against=action)
    # Its outcome is read from its events, which even a simulation must then make.
    was_told, d.is_told = d.is_told, True
    d.system.trials.test(d, trial)
    d.is_told = was_told
    return rolls_in(d.events[before:])[0]


def save_dice(d: Decision, target: Character, action: Action) -> str:
    """Found by a rehearsal, which also refuses now a save that could not be made later."""
    roll = make_save(Decision.rehearsal(d.state, d.command), target, action)
    if roll.success is None:
        raise Refusal("action.save-needs-dc")
    assert roll.sum is not None
    return roll.sum.expression
