"""Prints the tables of docs/speed.md. Run it on an idle machine."""

import argparse
import tempfile
from pathlib import Path

from tests import corpus
from tests.bench import inventory, rows, sizing, targets
from tests.bench.timers import time_core


def main() -> None:
    parts = {
        part.__name__.replace("_", "-"): part
        for part in [*targets.PARTS, inventory.inventory, rows.rows]
    }
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        choices=[*parts, "sizing", "checksums"],
        help="default: all but checksums, which shows whether a change has altered any output",
    )
    parser.add_argument(
        "--released", type=Path, help="an earlier release's apimeta, to compare start-up times"
    )
    arguments = parser.parse_args()
    chosen = arguments.parts or [*parts, "sizing"]
    measured = [parts[name] for name in chosen if name in parts]
    if measured or arguments.released:
        print("| Work | apimeta | Reference | Ratio | Target |\n|---|---|---|---|---|")
    if arguments.released:
        print(targets.start_up(arguments.released), flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        for part in measured:
            for row in part(Path(scratch)):
                print(row, flush=True)
    if "sizing" in chosen:
        print("", *sizing.table(), sep="\n")
    if "checksums" in chosen:
        figures = time_core(0, "catalog,starlake,trino,apilytics", *corpus.documents())
        print(*(f"{key}: {value}" for key, value in figures.items() if "sum" in key), sep="\n")


if __name__ == "__main__":
    main()
