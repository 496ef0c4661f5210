"""Adds what a release stores to what later ones must still read. It never changes what is there.

Each script here is played once into a campaign, which is then kept with the answers that it gave.
"""

import json
import os
import re
import shutil
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).absolute().parent
SCHEMAS = HERE / "schemas.json"
# Wording may improve, and so may the advice on what to do next.
_FREE = ("text", "title", "label", "reason", "choices", "offers", "findings", "breaches")


def schema_of(kind):
    """Less its prose, and the names of its classes."""
    whole = kind.model_json_schema()

    def bare(node, *, fields=False):
        if isinstance(node, list):
            return [bare(part) for part in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            rest = {key: value for key, value in node.items() if key != "$ref"}
            return bare(whole["$defs"][node["$ref"].rpartition("/")[2]] | rest)
        # A decimal's pattern is pydantic's own, and changes with its version.
        prose = () if fields else ("title", "description", "$defs", "pattern")
        kept = (key for key in sorted(node) if key not in prose)
        return {key: bare(node[key], fields=key == "properties" and not fields) for key in kept}

    return bare(whole)


def _figures(data):
    if isinstance(data, dict):
        return {key: _figures(value) for key, value in data.items() if key not in _FREE}
    return [_figures(part) for part in data] if isinstance(data, list) else data


def _expected(game, seal):
    from edad.ledger.messages import has

    names = game("character list --all")["characters"]
    readings = [*(f'sheet "{name}"' for name in names), "karma review --all", "fight show"]
    readings += ["karma review --all --as table", "fight show --as table"]
    bodies = "".join(record.data for record in game.campaign.stream.forward())
    cited = {key for key in re.findall(r'"([a-z]+\.[a-z0-9.-]+)"', bodies) if has(key)}
    answers = {line: _figures(game(line)) for line in readings}
    return {"seal": seal, "keys": sorted(cited), "answers": answers}


def _play(script):
    from support import Game

    kept = script.with_suffix(".edad")
    with TemporaryDirectory() as folder:
        os.chdir(shutil.copytree(HERE / "files", Path(folder, "files")))
        with closing(Game(Path(folder, kept.name), new=False)) as game:
            game(script.read_text("utf-8"))
            expected = _expected(game, game("seal")["seal"])
        os.chdir(HERE)
        shutil.copy(game.location, kept)
    text = json.dumps(expected, ensure_ascii=False, indent=1)
    script.with_suffix(".json").write_text(text + "\n", "utf-8")


def main():
    from edad.ledger.store.types import all_types

    schemas = {name: schema_of(kind) for name, kind in all_types().items()}
    schemas |= json.loads(SCHEMAS.read_text("utf-8")) if SCHEMAS.exists() else {}
    lines = (f"{json.dumps(name)}: {json.dumps(schemas[name])}" for name in sorted(schemas))
    SCHEMAS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    for script in HERE.glob("format-*/*.txt"):
        if not script.with_suffix(".edad").exists():
            _play(script)


if __name__ == "__main__":
    sys.path.append(str(HERE.parent))
    main()
