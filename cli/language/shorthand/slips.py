"""A short form leaves much unsaid, so one that is most likely a slip is not recorded."""

from typing import cast

from edad.cli.language.call import Call
from edad.cli.language.context import Context
from edad.cli.language.dispatch import prepare
from edad.cli.language.output import Output
from edad.cli.language.shorthand import expand
from edad.ledger.campaign import Campaign
from edad.ledger.core.state.campaign import State
from edad.ledger.core.system import System, load_system
from edad.ledger.dice.events import Rolled
from edad.ledger.entries.history import History, events_in
from edad.ledger.fights.events import ActionDeclared, TurnSet
from edad.ledger.health.events import ConditionAdded, HitPointsChanged
from edad.ledger.messages import Message
from edad.ledger.refusal import Refusal


def prepare_form(context: Context, form: list[str], state: State) -> Call:
    words = expand(form, state)
    call = prepare(context, words)
    if (
        context.by_program
        or words == form
        or words[:2] not in (["fight", "act"], ["fight", "react"])
    ):
        return call
    handle = call.handler

    def checked(call: Call) -> Output:
        output = handle(call)
        warned = {warning.key: warning for warning in output.warnings}
        if "fight.at-self" in warned:
            raise Refusal("play.at-self", name=warned["fight.at-self"].values["name"])
        unused = warned.get("dice.unused")
        if unused and words[-2:] == ["--dice", _as_typed(unused)] and not output.to_data()["rolls"]:
            system = load_system(context.campaign.state().system)
            raise Refusal("play.rolls-nothing", how=_how_to_roll(system))
        return output

    call.handler = lambda call: context.campaign.batch(lambda: checked(call))
    return call


def _as_typed(unused: Message) -> str:
    return ",".join(map(str, cast(list[int], unused.values["faces"])))


def _how_to_roll(system: System) -> object:
    example = Message(system.words.label("example", "action"))
    return Message("play.say-rolls", example=example) if system.fights.any_verb else ""


def yet_to_play(campaign: Campaign) -> list[str]:
    """Those who may act, if nothing has been played since the turn came to them."""
    state = campaign.state()
    able = state.open_fight.may_act if state.open_fight else []
    for entry in History(campaign.stream).standing() if able else ():
        if entry.is_undo or entry.targets:
            continue
        declared = [event.action for event in events_in(entry.outcome, ActionDeclared)]
        if any(action.actor in able for action in declared):
            break
        if events_in(entry.outcome, TurnSet):
            return [state.character(who).name for who in able]
        # A GM may also play a turn with `roll`, `damage` and `condition`.
        by_hand = (Rolled, HitPointsChanged, ConditionAdded)
        if not declared and any(events_in(entry.outcome, kind) for kind in by_hand):
            break
    return []
