"""Fills a command's Typer parameters from its words.

Typer declares and converts the values. Its own splitting of the words is not used: it takes a
negative number for an option, says what is wrong in English only, and would be two fifths of the
time that a line of a script takes.
"""

import typer
from typer.core import TyperArgument, TyperOption

from edad.cli.language.registry import Spec
from edad.cli.language.usage import Usage, blanks
from edad.ledger.core.names import command_labels, nearest_word

CAMPAIGN_FLAGS = ("-c", "--campaign", "--campagne")
Given = dict[TyperArgument | TyperOption, object]


def read_parameters(spec: Spec, words: list[str]) -> dict[str, object]:
    given, arguments = split_options(spec, words)
    for argument in spec.arguments:
        if arguments and argument.nargs == 1:
            given[argument] = arguments.pop(0)
        elif arguments:
            given[argument], arguments = arguments, []
    if arguments:
        raise Usage("usage.too-many", extra=" ".join(arguments))
    values: dict[str, object] = {}
    for param in spec.parser.params:
        if param in given:
            try:
                value = param.process_value(spec.context, given[param])
            except typer.BadParameter:
                raise Usage("usage.not-whole", name=_name(param)) from None
            values[param.name] = list(value) if isinstance(value, tuple) else value
        elif param.required:
            raise Usage("usage.missing", name=_name(param))
        else:
            values[param.name] = param.default
    return values


def _name(param: TyperArgument | TyperOption) -> object:
    return blanks(param.opts[0] if isinstance(param, TyperOption) else str(param.metavar))


def split_options(spec: Spec, words: list[str]) -> tuple[Given, list[str]]:
    """Options and arguments apart. A negative number is an argument; a mistyped option is not."""
    options: Given = {}
    arguments: list[str] = []
    remaining = iter(words)
    for word in remaining:
        flag, equals, value = word.partition("=")
        if word == "--":
            arguments += remaining
        elif option := spec.option(flag):
            if option.is_flag and equals:
                raise Usage("usage.takes-no-value", option=flag)
            if not (option.is_flag or equals):
                value = next(remaining, "--")
                if value == "--" or spec.option(value):
                    raise Usage("usage.needs-value", option=flag)
            if isinstance(earlier := options.get(option), list):
                earlier.append(value)
            elif option in options:
                raise Usage("usage.option-twice", option=flag)
            else:
                options[option] = option.is_flag or ([value] if option.multiple else value)
        elif flag in CAMPAIGN_FLAGS:
            # Refuse it: read as text, it would be stored, with any password, in another campaign.
            raise Usage("store.named-too-late", option=flag)
        elif flag.startswith("--") and flag[2:3].isalpha() and " " not in flag:
            near = nearest_word(flag, command_labels(spec.options))
            raise Usage("usage.option-near" if near else "usage.option", option=flag, near=near)
        else:
            arguments.append(word.replace("−", "-") if word[1:].isdigit() else word)
    return options, arguments
