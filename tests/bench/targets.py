"""Each target of speed and memory, as a ratio to a reference of the same run."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import-untyped]

from tests import corpus
from tests.bench import shapes
from tests.bench.timers import time_calls, time_core, time_peer
from tests.harness import CLI, start_server
from tests.process_memory import MIB, peak_resident_bytes
from tests.resolver_call import ResolverCall, answers_from, job_request

GITHUB = "github.com/api.github.com.json"
STRIPE = "stripe.com.json"
GRAPH_BETA = "microsoft.com/graph-beta.json"
ROUNDS = 31


@dataclass
class Row:
    work: str
    ours: float
    reference_name: str
    reference: float
    # Of ours to the reference.
    most: float
    unit: str = "ms"

    def __str__(self) -> str:
        ratio = self.ours / self.reference
        verdict = "" if ratio <= self.most else ", **missed**"
        if self.most < 1:
            outcome = f"{1 / ratio:.1f} times as fast | at least {1 / self.most:.0f}"
        else:
            outcome = f"{ratio:.2f} times as much | at most {self.most:g}"
        ours, reference = (
            f"{figure:,.{int(figure < 100)}f} {self.unit}" for figure in [self.ours, self.reference]
        )
        return f"| {self.work} | {ours} | {self.reference_name}: {reference} | {outcome}{verdict} |"


def median_ms(work: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def core(scratch: Path) -> Iterator[Row]:
    github = corpus.folder() / GITHUB
    ms = time_core(ROUNDS, "simdjson,catalog,no-discovery", github)
    yield Row("Core: GitHub's catalog", ms["catalog"], "simdjson", ms["simdjson"], 5)
    yield Row("The same", ms["catalog"], "without discovery", ms["no-discovery"], 1.25)
    as_yaml = scratch / "github.yaml"
    as_yaml.write_text(
        yaml.dump(json.loads(github.read_bytes()), Dumper=yaml.CSafeDumper, sort_keys=False)
    )
    ms = time_core(ROUNDS, "libyaml,catalog", as_yaml)
    yield Row("Core: the same from YAML", ms["catalog"], "libyaml", ms["libyaml"], 1.5)


def tables(_: Path) -> Iterator[Row]:
    for name, file in [("GitHub", corpus.folder() / GITHUB), ("Stripe", corpus.folder() / STRIPE)]:
        ms = time_core(11, "starlake,trino", file) | time_peer(5, 11, file)
        for work in ["starlake", "trino"]:
            yield Row(f"Core: {name}'s {work.title()} tables", ms[work], "peer", ms["peer"], 1 / 4)


def whole_corpus(_: Path) -> Iterator[Row]:
    files = corpus.documents()
    ms = time_core(3, "catalog,no-discovery", *files) | time_peer(1, 1, *files)
    peer = f"peer ({ms['refused']} refused)" if ms["refused"] else "peer"
    yield Row(f"Core: catalogs of {len(files):,} documents", ms["catalog"], peer, ms["peer"], 1 / 6)
    yield Row("The same", ms["catalog"], "without discovery", ms["no-discovery"], 1.25)
    ours = command_ms(3, "catalog", "--format", "jsonl", *files)
    yield Row("The command, those documents to jsonl", ours, peer, ms["peer"], 1 / 4)


def loopback(_: Path) -> Iterator[Row]:
    github = corpus.folder() / GITHUB
    with start_server() as server:
        ms = time_calls(server, github, 1, ROUNDS) | time_core(ROUNDS, "catalog", github)
    yield Row("GitHub's catalog over loopback gRPC", ms["p50"], "core", ms["catalog"], 2)


def command_ms(rounds: int, *arguments: object) -> float:
    line, quiet = [str(CLI), *map(str, arguments)], subprocess.DEVNULL
    return median_ms(lambda: subprocess.run(line, stdout=quiet, stderr=quiet, check=True), rounds)


def command(_: Path) -> Iterator[Row]:
    github = corpus.folder() / GITHUB
    csv, jsonl = (command_ms(ROUNDS, "catalog", github, "-f", name) for name in ["csv", "jsonl"])
    peer = time_peer(5, 11, github)["peer"]
    yield Row("The command from cold start, GitHub to CSV", csv, "warm peer", peer, 1 / 2)
    work, core_ms = jsonl - command_ms(ROUNDS, "--version"), time_core(ROUNDS, "catalog", github)
    yield Row(
        "The command, GitHub to jsonl, less its start-up", work, "core", core_ms["catalog"], 3
    )


def start_up(released: Path) -> Row:
    """`released` is the command of an earlier release."""

    def version(program: Path) -> str:
        return subprocess.check_output([program, "--version"], text=True).strip()

    def time_of(program: Path) -> float:
        return median_ms(lambda: version(program), 3)

    # In turns, so that a noisy moment hits both alike.
    turns = [(time_of(CLI), time_of(released)) for _ in range(ROUNDS)]
    ours, theirs = (statistics.median(times) for times in zip(*turns, strict=True))
    return Row("`apimeta --version`", ours, version(released), theirs, 1 / 2)


def memory(_: Path) -> Iterator[Row]:
    graph = corpus.folder() / GRAPH_BETA
    with start_server() as server:
        time_calls(server, graph, 1, 1)
        peak = peak_resident_bytes(server.process.pid) / MIB
    size = graph.stat().st_size / MIB
    yield Row("The server's peak memory, Microsoft Graph beta", peak, "document", size, 6, "MiB")


def growth(scratch: Path) -> Iterator[Row]:
    for axis in shapes.AXES:
        work = f"Ten times the {axis.__name__}"
        folders = [shapes.save(axis(n), scratch / f"{axis.__name__}{n}") for n in [999, 9990]]
        # In turns, so that a noisy moment hits both alike.
        turns = [[time_core(7, "catalog", folder) for folder in folders] for _ in range(9)]
        for what, key, unit, scale in [
            ("time", "catalog", "ms", 1),
            ("memory", "bytes", "MiB", MIB),
        ]:
            small, large = (
                statistics.median(t[size][key] for t in turns) / scale for size in (0, 1)
            )
            yield Row(f"{work}: {what}", large, "a tenth the size", small, 12, unit)


def round_trips(_: Path) -> Iterator[Row]:
    delay_ms = 20
    files = {name: json.dumps(content) for name, content in shapes.three_levels().items()}
    request = job_request("catalog", text=files["api.json"], uri="api.json")

    def call(stub: Any, seconds: float) -> None:
        def answer(questions: list[Any]) -> Any:
            time.sleep(seconds)
            return answers_from(files)(questions)

        assert ResolverCall(stub, request, answer).result().summary.documents == len(files)

    with start_server() as server:
        delayed = median_ms(lambda: call(server.stub, delay_ms / 1000), 11)
        waiting = delayed - median_ms(lambda: call(server.stub, 0), 11)
    yield Row("Waiting for 1,000 files, three levels deep", waiting, "one answer", delay_ms, 5)


PARTS = [core, tables, whole_corpus, loopback, command, memory, growth, round_trips]
