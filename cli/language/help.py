"""Help, from the commands' own parameters and the catalogue."""

from typer.core import TyperOption

from edad.cli.language.examples import examples
from edad.cli.language.output import Columns, Output, faint, heading
from edad.cli.language.registry import SHARED_OPTIONS, Spec, all_specs
from edad.cli.language.usage import blanks
from edad.ledger.messages import Joined, Message, has, typed
from edad.ledger.messages.catalogue import texts

_NAME_WIDTH = 22
SECTIONS = (
    "campaign",
    "story",
    "characters",
    "rolls",
    "karma",
    "providence",
    "affinity",
    "fights",
    "corrections",
    "looking-back",
    "trust",
    "in-and-out",
    "at-the-table",
)


def by_section() -> dict[str, list[Spec]]:
    """By the `rank` in their help, which is the order in which a GM meets them."""
    found: dict[str, list[Spec]] = {section: [] for section in SECTIONS}
    for spec in sorted(all_specs(), key=lambda spec: texts(spec.help_key)["rank"]):
        found[texts(spec.help_key)["section"]].append(spec)
    return {section: members for section, members in found.items() if members}


def own_options(spec: Spec) -> list[TyperOption]:
    hidden = set(SHARED_OPTIONS) - ({"dice"} if spec.dice else set())
    options = {option.name: option for option in spec.options.values()}
    return [
        option for name, option in options.items() if name not in hidden or name not in spec.shared
    ]


def flag_of(option: TyperOption) -> Joined:
    return blanks(_flag(option))


def _flag(option: TyperOption) -> str:
    return option.opts[0] if option.is_flag else f"{option.opts[0]} {option.metavar}"


def meaning(spec: Spec, option: TyperOption) -> Message:
    """A command's own words for an option, else those that all commands share."""
    name = max(option.opts, key=len).lstrip("-")
    own = f"{spec.help_key}.{name}"
    return Message(own if has(own) else f"help.flag.{name}")


def synopsis(spec: Spec) -> Joined:
    parts = [str(a.metavar) if a.required else f"[{a.metavar}]" for a in spec.arguments]
    for option in own_options(spec):
        part = _flag(option) if option.required else f"[{_flag(option)}]"
        parts.append(part + "…" * option.multiple)
    return blanks(" ".join(["edad", spec.name, *parts]))


def help_for(specs: list[Spec]) -> Output:
    """For one command, for a group, or with none for the whole product."""
    data: dict[str, object] = {
        "commands": {
            spec.name: {
                "usage": synopsis(spec),
                "help": Message(spec.help_key),
                "examples": examples(spec),
            }
            for spec in specs or all_specs()
        }
    }
    if len(specs) == 1:
        return Output(data, _command_help(specs[0]))
    if specs:
        rows = [(typed(spec.name), Message(spec.help_key)) for spec in specs]
        example = Columns([[line] for line in examples(specs[0])])
        return Output(data, [Columns(rows), "", heading(Message("help.title.examples")), example])
    lines: list[object] = [Message("help.title.product"), ""]
    for section, members in by_section().items():
        lines.append(heading(Message(f"help.section.{section}")))
        rows = [(typed(spec.name), Message(spec.help_key)) for spec in members]
        lines.append(Columns(rows, first_width=_NAME_WIDTH))
    return Output(data, [*lines, "", Message("help.title.first-steps")])


def _command_help(spec: Spec) -> list[object]:
    lines: list[object] = [heading(synopsis(spec)), "", Message(spec.help_key)]
    if has(more := f"{spec.help_key}.more"):
        lines.append(Message(more))
    if options := own_options(spec):
        lines += ["", Columns([(flag_of(option), meaning(spec, option)) for option in options])]
    lines += [
        "",
        heading(Message("help.title.examples")),
        Columns([[e] for e in examples(spec)]),
        "",
    ]
    kinds = [kind for kind, applies in (("writes", spec.writes), ("reads", spec.reads)) if applies]
    return [*lines, *(faint(Message(f"help.title.{kind}")) for kind in (*kinds, "any"))]
