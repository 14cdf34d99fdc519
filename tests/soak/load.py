"""Many clients at once, some of which cancel their calls or lose their connections."""

import collections
import contextlib
import random
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import grpc  # type: ignore[import-untyped]

from tests.harness import CHANNEL_OPTIONS, protos, reason_of, start_server
from tests.process_memory import MIB, peak_resident_bytes, resident_bytes
from tests.soak.broken_link import broken_link
from tests.soak.workload import Case, Workload

# The outcomes of a call. Any other is a fault.
EQUAL, CANCELLED, DROPPED, BUSY = "equal", "cancelled", "dropped", "told to retry"


@dataclass
class LoadReport:
    outcomes: collections.Counter[str]
    # The server's resident memory, sampled at even intervals.
    samples: list[int]
    peak_bytes: int

    def faults(self) -> list[str]:
        faults = sorted(set(self.outcomes) - {EQUAL, CANCELLED, DROPPED, BUSY})
        untried = [kind for kind in (EQUAL, CANCELLED, DROPPED) if not self.outcomes[kind]]
        return faults + [f"no call was {kind}" for kind in untried]

    def quarters(self) -> list[float]:
        """The median resident memory in each quarter of the run."""
        size = len(self.samples) // 4
        return [statistics.median(self.samples[i * size : (i + 1) * size]) for i in range(4)]

    def memory_faults(self, bound: int) -> list[str]:
        """The first quarter is for warming up."""
        _, second, _, last = self.quarters()
        faults = [f"memory passed {bound // MIB} MiB"] if self.peak_bytes > bound else []
        return faults + (["memory grew by more than a fifth"] if last > 1.2 * second else [])


@contextlib.contextmanager
def _own_connection(address: str) -> Iterator[Any]:
    options = [*CHANNEL_OPTIONS, ("grpc.use_local_subchannel_pool", 1)]
    with grpc.insecure_channel(address, options) as channel:
        yield protos().MetadataServiceStub(channel)


def _finish(case: Case, stub: Any) -> str:
    outcome = case.outcome(stub)
    return EQUAL if outcome == case.expected else f"a different result: {outcome}"


def _cancel(case: Case, stub: Any, chance: random.Random) -> str:
    call = case.start(stub)
    if chance.random() < 0.5:
        with contextlib.suppress(grpc.RpcError):
            next(iter(call))
    else:
        time.sleep(chance.uniform(0, 0.01))
    return CANCELLED if call.responses.cancel() else ""


def _drop(case: Case, address: str, chance: random.Random) -> str:
    after_bytes = chance.randint(1, 2 * sum(map(len, case.files.values())))
    with broken_link(address, after_bytes) as link, _own_connection(link) as stub:
        try:
            return _finish(case, stub)
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.UNAVAILABLE or error.trailing_metadata():
                raise
            return DROPPED


def _client(address: str, workload: Workload, end: float, seed: int) -> list[str]:
    chance = random.Random(seed)
    outcomes = []
    with _own_connection(address) as stub:
        while time.monotonic() < end:
            case, fate = workload.choose(chance), chance.random()
            try:
                if fate < 0.1:
                    outcomes.append(_cancel(case, stub, chance))
                elif fate < 0.2:
                    outcomes.append(_drop(case, address, chance))
                else:
                    outcomes.append(_finish(case, stub))
            except grpc.RpcError as error:
                busy = error.trailing_metadata() and reason_of(error) == "SERVER_BUSY"
                outcomes.append(BUSY if busy else f"{error.code().name}: {error.details()}")
                time.sleep(chance.uniform(0.1, 0.3))
    # A call that ended before it could be cancelled has no outcome.
    return [outcome for outcome in outcomes if outcome]


def run_load(clients: int, seconds: float, max_memory_bytes: int) -> LoadReport:
    # Calls that lingered after a cancellation or a reset would keep the server from draining.
    flags = [f"--max-memory-bytes={max_memory_bytes}", "--drain-seconds=600"]
    with start_server(*flags) as server, ThreadPoolExecutor(clients) as pool:
        workload = Workload(server.stub)
        end = time.monotonic() + seconds
        runs = [pool.submit(_client, server.address, workload, end, i) for i in range(clients)]
        samples: list[int] = []
        while time.monotonic() < end or len(samples) < 4:
            samples.append(resident_bytes(server.process.pid))
            time.sleep(0.1)
        outcomes = collections.Counter(outcome for run in runs for outcome in run.result())
        return LoadReport(outcomes, samples, peak_resident_bytes(server.process.pid))
