"""Help for an action of the campaign's rule system, from the keys that it declares."""

from edad.cli.language.context import Context
from edad.cli.language.output import Columns, Output, faint, heading
from edad.cli.language.usage import Usage, blanks
from edad.ledger.core.names import candidates, spelled
from edad.ledger.core.parameters import WITH, Parameter
from edad.ledger.core.system import System, load_system
from edad.ledger.messages import Joined, Message, has
from edad.ledger.messages.typed import Argument
from edad.ledger.refusal import Refusal

_TARGETS = {"none": [], "optional": ["[TARGET]"], "one": ["TARGET"], "several": ["TARGET,…"]}
_BLANKS = {"number": "N", "dice": "EXPR", "text": "TEXT"}


def action_help(context: Context, text: str, no_command: Usage) -> Output:
    """Raises `no_command` unless there is a campaign, and the text names one of its actions."""
    try:
        system = load_system(context.campaign.state().system)
    except Refusal:
        raise no_command from None
    fits = candidates(text, spelled(system.fights.verb_labels(system)))
    if len(fits) != 1:
        actions = [_action(system, verb) for verb in system.fights.signatures]
        no_command.remarks.append(Message("help.title.actions", actions=actions))
        raise no_command
    [(_, verb)] = fits
    usage, about = _usage(system, verb), system.words.label("about", verb)
    # Where any word is an action, all take the same keys, which the hint explains.
    told = Message(about if has(about) else str(system.fights.hint))
    keys = [[_key(parameter)] for parameter in system.fights.signatures[verb].parameters]
    lines = [heading(usage), "", told, *(["", Columns(keys)] if keys else [])]
    return Output(
        {"commands": {"fight act": {"usage": usage, "help": told, "examples": []}}},
        [*lines, "", faint(Message("help.title.action"))],
    )


def _usage(system: System, verb: str) -> Joined:
    signature = system.fights.signatures[verb]
    takes_item = system.fights.leading_key(system, verb, (), names_someone=False) == WITH.id
    forms = [
        *["[ITEM]"] * takes_item,
        *_TARGETS[signature.aim],
        *["[KEY=VALUE…]"] * bool(signature.parameters),
    ]
    return Joined([blanks("[WHO]"), _action(system, verb), *map(blanks, forms)])


def _action(system: System, verb: str) -> Argument:
    return Argument(system.words.label("action", verb), verb)


def _key(parameter: Parameter) -> Joined:
    value: object = blanks(_BLANKS.get(parameter.kind, "NAME"))
    if parameter.kind == "yes-no":
        value = Message("word.yes")
    elif parameter.options:
        # One that combines several is named as a form shows it, and is not typed so.
        value = Joined([name for id, name in parameter.options if id.isalpha()], " | ")
    return Joined([Argument(parameter.label, parameter.id), "=", value], "")
