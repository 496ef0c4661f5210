"""Writes the command reference. `make docs` saves it."""

from collections.abc import Iterator

from edad.cli.language.examples import examples
from edad.cli.language.help import by_section, flag_of, meaning, own_options, synopsis
from edad.ledger.messages import Message, has, render


def _english(value: object) -> str:
    return render(value, "en")


def _text(key: str) -> str:
    return _english(Message(key))


def reference() -> Iterator[str]:
    yield "# Commands\n\n<!-- Made by `make docs` from the help texts. -->\n"
    yield from (f"- {_text(f'help.title.{kind}')}" for kind in ("any", "writes", "reads"))
    yield f"\n{_text('help.title.conventions')}"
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


if __name__ == "__main__":
    print("\n".join(reference()))
