"""Writes the command reference. `make docs` saves it."""

from collections.abc import Iterator

from edad.cli.language.examples import examples
from edad.cli.language.help import by_section, flag_of, meaning, own_options, synopsis
from edad.cli.language.json_keys import keys_of, shapes
from edad.ledger.core.system import SYSTEMS
from edad.ledger.messages import Message, has, render

_ABOUT_JSON = """
## JSON

With `--json`, a command prints one object on one line. Keys are in English whatever the
language, and are kept from one release to the next; more may be added. A refusal prints no
JSON: it goes to standard error, with exit status 1, or 2 for wrong usage.

`key[]` is a list, and a word in capitals stands for any key, such as a character's name. An
entry is its number as a text, such as `"12a"`. A figure that the viewer may not know is null,
and a secret is left out of a list. The shapes that commands share follow."""


def _english(value: object) -> str:
    return render(value, "en")


def _text(key: str) -> str:
    return _english(Message(key))


def _json(keys: str) -> str:
    """On one line, when it only names a shape."""
    if keys.startswith("- the keys of") and keys.count("\n") == 1:
        return f"\nJSON: {keys.removeprefix('- ').rstrip()}."
    return f"\nJSON:\n\n{keys.rstrip()}"


def _shared_json() -> Iterator[str]:
    yield _ABOUT_JSON
    for name, keys in shapes().items():
        yield f"\n### {name.capitalize()}\n\n{keys.rstrip()}"
        for system in SYSTEMS:
            if own := shapes(system).get(name):
                yield f"\nIn {_text(f'system.{system}')}:\n\n{own.rstrip()}"
    yield ""
    yield from (f"[{name}]: #{name.replace(' ', '-')}" for name in shapes())


def reference() -> Iterator[str]:
    yield "# Commands\n\n<!-- Made by `make docs` from the help texts. -->\n"
    yield from (f"- {_text(f'help.title.{kind}')}" for kind in ("any", "writes", "reads"))
    yield f"\n{_text('help.title.conventions')} [JSON](#json) explains the lists of keys."
    for section, specs in by_section().items():
        yield f"\n## {_text(f'help.section.{section}')}"
        for spec in specs:
            yield f"\n### {spec.name}\n\n`{_english(synopsis(spec))}`\n\n{_text(spec.help_key)}"
            if has(more := f"{spec.help_key}.more"):
                yield _text(more)
            yield f"\nIn French: `{render(synopsis(spec), 'fr')}`"
            if options := own_options(spec):
                yield ""
                yield from (
                    f"- `{_english(flag_of(o))}`: {_english(meaning(spec, o))}" for o in options
                )
            yield "\n```\n" + "\n".join(map(_english, examples(spec))) + "\n```"
            yield _json(keys_of(spec))
    yield from _shared_json()


if __name__ == "__main__":
    print("\n".join(reference()))
