"""From words to a call that is ready to run."""

from edad.cli.language.call import Call
from edad.cli.language.context import Context
from edad.cli.language.output import Output
from edad.cli.language.parsing import read_parameters, split_options
from edad.cli.language.registry import Spec, first_word, first_words, specs_of
from edad.cli.language.usage import Usage
from edad.ledger.core.audience import GM
from edad.ledger.core.names import command_labels, command_word, nearest_word
from edad.ledger.messages import LANGUAGES, Joined, Message, has, typed
from edad.ledger.refusal import Refusal
from edad.ledger.version import VERSION

# Looked for in every line. Their French is repeated here, so that English reads no text to start.
HELP_WORDS = ("help", "aide")
HELP_FLAGS = ("--help", "-h", "--aide")
LANGUAGE_FLAGS = ("--lang", "--langue")


def prepare(context: Context, words: list[str], *, set_language: bool = False) -> Call:
    """With `set_language`, `--lang` becomes the context's, so that a refusal is in it too."""
    words, flags, language = take_universal(words)
    if language and set_language:
        context.language = language
    call = Call(context, _version, language or context.language, json="--json" in flags)
    if "--version" in flags:
        return call
    wants_help = bool(flags & set(HELP_FLAGS))
    if words and words[0].lower() in HELP_WORDS:
        words, wants_help = words[1:], True
    if wants_help and words and first_word(words[0]) is None:
        from edad.cli.language.action_help import action_help

        told = action_help(context, " ".join(words), _unknown(words[0]))
        call.handler = lambda _: told
        return call
    specs, rest = find_command(words, wants_help=wants_help) if words else ([], [])
    if wants_help or len(specs) != 1:
        from edad.cli.language.help import help_for

        call.handler = lambda _: help_for(specs)
        return call
    [spec] = specs
    if context.sender != GM and not spec.players:
        raise Refusal("player.gm-only")
    if spec.shell_only and context.confined:
        raise Refusal("usage.shell-only", command=typed(spec.name))
    values = _parse(spec, rest)
    for name in spec.shared:
        setattr(call, name, values.pop(name))

    def handle(call: Call) -> Output:
        try:
            return spec.handler(call, **values)
        except Usage as usage:
            raise _hinted(usage, spec) from None

    call.handler = handle
    return call


def campaign_name(init: list[str]) -> str:
    """The name in an `init` command, which decides the file before the command can run."""
    specs, rest = find_command(take_universal(init)[0])
    return " ".join(split_options(specs[0], rest)[1])


def check_language(text: str) -> str:
    if (language := text.lower()) not in LANGUAGES:
        raise Usage("usage.unknown-language", text=language, known=LANGUAGES)
    return language


def _version(call: Call) -> Output:
    return Output({"version": VERSION}, [f"edad {VERSION}"])


def take_universal(words: list[str]) -> tuple[list[str], set[str], str | None]:
    """Takes out the options that go with any command, wherever they stand."""
    rest: list[str] = []
    flags: set[str] = set()
    language = None
    remaining = iter(words)
    for word in remaining:
        if word == "--":
            rest += [word, *remaining]
        elif word in ("--json", "--version", *HELP_FLAGS):
            flags.add(word)
        elif word.partition("=")[0] in LANGUAGE_FLAGS:
            language = check_language(word.partition("=")[2] or next(remaining, ""))
        else:
            rest.append(word)
    return rest, flags, language


def find_command(words: list[str], *, wants_help: bool = False) -> tuple[list[Spec], list[str]]:
    """The command and its arguments; or, when help is wanted, all the commands of a group."""
    if (first := first_word(words[0])) is None:
        raise _unknown(words[0])
    specs = specs_of(first)
    known = [name.split()[1] for name in specs if name != first]
    if second := words[1:] and command_word(words[1], known):
        return [specs[f"{first} {second}"]], words[2:]
    if first in specs:
        return [specs[first]], words[1:]
    if wants_help:
        return list(specs.values()), []
    if near := nearest_word(words[1], command_labels(known)) if words[1:] else None:
        whole = Joined([typed(first), near])
        raise Usage("usage.unknown-near", text=" ".join(words[:2]), near=whole)
    raise Usage("usage.which-command", group=typed(first), known=[*map(typed, known)])


def _unknown(word: str) -> Usage:
    near = nearest_word(word, command_labels(first_words()))
    return Usage("usage.unknown-near" if near else "usage.unknown", text=word, near=near)


def _hinted(usage: Usage, spec: Spec) -> Usage:
    from edad.cli.language.examples import examples
    from edad.cli.language.help import synopsis

    if usage.message.key == "usage.missing" and has(key := f"usage.meant.{spec.name}"):
        usage.remarks.append(Message(key))
    usage.hint = Message("usage.hint", synopsis=synopsis(spec), example=examples(spec)[0])
    return usage


def _parse(spec: Spec, words: list[str]) -> dict[str, object]:
    try:
        return read_parameters(spec, words)
    except Usage as usage:
        raise _hinted(usage, spec) from None
