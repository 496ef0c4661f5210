"""Runs the benchmarks. Each figure is a ratio to a baseline measured in the same run, or a size.

    python tests/bench/run.py [--quick] [--folder KEPT] [NAME...]

`--quick` uses shorter campaigns. `--folder` keeps the campaigns, which are slow to build.
"""

import argparse
import compileall
import sys
import tempfile
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--folder", type=Path)
    arguments = parser.parse_args()
    # An installed product has its bytecode, and start-up is much of what is measured.
    for package in ("ledger", "projections", "cli"):
        compileall.compile_dir(HERE.parent.parent / package, quiet=1)
    sys.path.append(str(HERE.parent))
    names = arguments.names or sorted(
        f.stem.removeprefix("bench_") for f in HERE.glob("bench_*.py")
    )
    missed = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder or Path(scratch)
        folder.mkdir(exist_ok=True)
        print("| what | measured | target | |\n|---|---|---|---|")
        for name in names:
            for what, figure, target, holds in import_module(f"bench_{name}").measure(
                folder.absolute(), arguments.quick
            ):
                shown = f"{figure:.3g}" if isinstance(figure, float) else figure
                verdict = "" if target is None else "holds" if holds else "MISSED"
                print(f"| {what} | {shown} | {target or 'none'} | {verdict} |", flush=True)
                missed += not holds
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
