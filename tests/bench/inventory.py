"""How the inventory grows with the number of APIs."""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from tests import corpus
from tests.bench.targets import Row
from tests.harness import CLI, ROOT


def run_inventory(folder: Path) -> tuple[float, float]:
    """Milliseconds and peak MiB of writing it as jsonl, which has the most."""
    start = time.perf_counter()
    command = [str(CLI), "inventory", "--quiet", "--format", "jsonl", str(folder)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    return (time.perf_counter() - start) * 1000, usage.ru_maxrss / 1024


def inventory(scratch: Path) -> Iterator[Row]:
    names = (ROOT / "tests/exports/apis.txt").read_text().split()
    folders = [scratch / "forty", scratch / "four hundred"]
    for folder, copies in zip(folders, [1, 10], strict=True):
        folder.mkdir()
        for number, name in enumerate(names * copies):
            shutil.copy(corpus.folder() / name, folder / f"{number}.json")
    turns = [[run_inventory(folder)[0] for folder in folders] for _ in range(3)]
    small, large = map(statistics.median, zip(*turns, strict=True))
    yield Row("An inventory of 400 APIs to jsonl", large, "40 APIs", small, 12)
    peak = run_inventory(corpus.folder())[1]
    yield Row("An inventory of the corpus: peak memory", peak, "the bound", 2048, 1, "MiB")
