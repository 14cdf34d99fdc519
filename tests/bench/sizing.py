"""What one server does with a typical and a large document, for sizing replicas."""

import os
from collections.abc import Iterator
from pathlib import Path

from tests import corpus
from tests.bench.targets import GITHUB
from tests.bench.timers import time_calls
from tests.harness import start_server


def _processor_ms(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")


def table() -> Iterator[str]:
    by_size = sorted(corpus.documents(), key=lambda path: (path.stat().st_size, path))
    typical = by_size[len(by_size) // 2]
    loads = [(typical, clients, 3000) for clients in [1, 8, 64]] + [
        (corpus.folder() / GITHUB, 8, 100)
    ]
    yield "| Document | Clients | Calls a second | p50 | p99 | Server CPU a call |"
    yield "|---|---|---|---|---|---|"
    with start_server() as server:
        for file, clients, count in loads:
            before = _processor_ms(server.process.pid)
            calls = time_calls(server, file, clients, count)
            cpu = (_processor_ms(server.process.pid) - before) / (count + clients)
            yield (
                f"| {file.stat().st_size / 1000:,.0f} KB | {clients} | {calls['rate']:,.0f} "
                f"| {calls['p50']:.1f} ms | {calls['p99']:.1f} ms | {cpu:.2f} ms |"
            )
