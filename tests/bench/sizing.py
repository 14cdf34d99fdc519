"""What one server does with a typical document, for sizing replicas."""

import os
from collections.abc import Iterator
from pathlib import Path

from tests import corpus
from tests.bench.timers import time_calls
from tests.harness import start_server

CALLS = 3000


def _processor_ms(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")


def table() -> Iterator[str]:
    by_size = sorted(corpus.documents(), key=lambda path: (path.stat().st_size, path))
    typical = by_size[len(by_size) // 2]
    yield f"{typical.relative_to(corpus.folder())}, {typical.stat().st_size:,} bytes\n"
    yield "| Clients | Calls a second | p50 | p99 | Server CPU a call |\n|---|---|---|---|---|"
    with start_server() as server:
        for clients in [1, 8, 64]:
            before = _processor_ms(server.process.pid)
            calls = time_calls(server, typical, clients, CALLS)
            cpu = (_processor_ms(server.process.pid) - before) / (CALLS + clients)
            yield (
                f"| {clients} | {calls['rate']:,.0f} | {calls['p50']:.1f} ms "
                f"| {calls['p99']:.1f} ms | {cpu:.2f} ms |"
            )
