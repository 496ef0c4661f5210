"""The catalogue is complete in both languages, and the code cites nothing outside it."""

import ast
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

import edad.cli
import edad.projections  # noqa: F401
from edad.ledger.messages.catalogue import LANGUAGES, all_files, has, template
from edad.ledger.refusal import Refusal

ROOT = Path(__file__).parent.parent
LAYERS = ("ledger", "projections", "cli")
# The argument that holds the key, in each call that takes one.
KEYED = {"Message": 0, "Refusal": 0, "RuleBroken": 0, "Usage": 0, "warn": 0, "require": 1}
KEYED |= {"remark": 1, "message": 0}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_text_has_both_languages_with_the_same_blanks():
    for found in all_files().values():
        for key, texts in found.items():
            assert all(texts.get(language, "").strip() for language in LANGUAGES), key
            assert template(key, "fr") == texts["fr"], key
            assert placeholders(texts["en"]) == placeholders(texts["fr"]), key


def test_every_file_is_found_and_no_key_is_in_two():
    on_disk = {file.resolve() for layer in LAYERS for file in (ROOT / layer).rglob("texts/*")}
    assert {file.resolve() for file in all_files()} == on_disk
    keys = Counter(key for found in all_files().values() for key in found)
    assert [key for key, count in keys.items() if count > 1] == []


def test_no_code_says_a_text_of_a_layer_above_it():
    layer_of = {
        key: LAYERS.index(file.resolve().relative_to(ROOT.resolve()).parts[0])
        for file, found in all_files().items()
        for key in found
    }
    for rank, layer in enumerate(LAYERS):
        for file in (ROOT / layer).rglob("*.py"):
            quoted = re.findall(r'"([\w.-]+)"', file.read_text("utf-8"))
            assert [key for key in quoted if layer_of.get(key, 0) > rank] == [], file


def cited_keys():
    for folder in LAYERS:
        for file in (ROOT / folder).rglob("*.py"):
            for call in ast.walk(ast.parse(file.read_text("utf-8"))):
                if not isinstance(call, ast.Call):
                    continue
                name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
                if name in KEYED and len(call.args) > KEYED[name]:
                    cited = call.args[KEYED[name]]
                    for key in (
                        [cited.body, cited.orelse] if isinstance(cited, ast.IfExp) else [cited]
                    ):
                        if isinstance(key, ast.Constant):
                            yield f"{file.name}:{call.lineno}", name, key.value, call.keywords


def test_every_key_in_the_code_exists_and_is_given_its_values():
    cited = list(cited_keys())
    assert len(cited) > 200
    for place, name, key, keywords in cited:
        assert has(key), f"{place}: {key}"
        given = {keyword.arg for keyword in keywords}
        if name not in ("remark", "message") and None not in given:
            assert placeholders(template(key, "en")) <= given, place


@pytest.mark.parametrize(
    ("name", "said"),
    [("Éloïse", "d'Éloïse"), ("Ysolde", "d'Ysolde"), ("Yann", "de Yann"), ("Brann", "de Brann")],
)
def test_french_elides_before_a_vowel(game, name, said):
    game(f"character add {name}\ncharacter add Z")
    game(f"fight start --side a={name} --side b=Z --order {name},Z")
    with pytest.raises(Refusal) as refused:
        game("fight act Z move")
    assert f"le tour {said}, pas de Z" in refused.value.render("fr")
