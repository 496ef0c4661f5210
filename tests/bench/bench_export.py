"""An export streams, whether its events are many entries or one import."""

import json
import re
from collections import Counter

from campaigns import build
from timing import at_most, peak_megabytes

from edad.ledger.campaign import Campaign
from edad.projections.exports.formats import FORMATS
from support import edad

MOST_MEGABYTES = 150
# How each format that is made of lines begins an entry.
_NUMBERS = {
    "md": re.compile(r"- \*\*([0-9]\w*)\*\*"),
    "html": re.compile(r'<div class="entry[^>]* id="e(\w+)"'),
    "bbcode": re.compile(r"\[b\]([0-9]\w*)\[/b\]"),
}


def _one_import(folder, rolls):
    path, sheet = folder / f"imported-{rolls}.edad", folder / "imported.csv"
    if not path.exists():
        rows = (f"Brann,roll no {n},1d20+5,{n % 20 + 1},{n % 20 + 6}\n" for n in range(rolls))
        sheet.write_text("character,what for,formula,faces,total\n" + "".join(rows))
        edad("-c", path, "init", "Import", cwd=folder)
        assert json.loads(edad("-c", path, "import", "rolls", sheet, "--json", cwd=folder).stdout)
    return path


def _counted(path, pattern):
    with path.open(encoding="utf-8") as lines:
        return Counter(found[1] for line in lines if (found := pattern.search(line)))


def measure(folder, quick):
    size = 20_000 if quick else 100_000
    played, imported = build(folder / f"{size}.edad", size), _one_import(folder, size)
    with Campaign.open(played) as campaign:
        entries = Counter({record.entry for record in campaign.stream.forward()})
    rolls = Counter(map(str, range(size)))
    for what, path in (("played events", played), ("imported rolls", imported)):
        peaks, wrong = [], 0
        for id in ("md", "html", "bbcode", "csv", "jsonl"):
            out = folder / f"export{FORMATS[id].suffix}"
            peaks.append(peak_megabytes(path, "export", "-o", str(out), "--overwrite"))
            if path == imported:
                wrong += _counted(out, re.compile(r"roll no ([0-9]+)")) != rolls
            elif id in _NUMBERS:
                wrong += _counted(out, _NUMBERS[id]) != entries
        yield at_most(f"memory of `export`, {size:,} {what}", max(peaks), MOST_MEGABYTES, "MB")
        yield f"formats that lose or repeat one of {size:,} {what}", wrong, "0", not wrong
        (copy := folder / "restored.edad").unlink(missing_ok=True)
        peak = peak_megabytes(copy, "restore", str(out))
        yield at_most(f"memory of `restore`, {size:,} {what}", peak, MOST_MEGABYTES, "MB")
