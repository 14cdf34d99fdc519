"""Two replicas are replaced in turn while the `apimeta` command keeps calling them."""

import collections
import contextlib
import random
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.harness import SERVER, TIMEOUT_SECONDS, run_cli
from tests.random_api import MAIN, Style, random_api

# The outcomes of a command. Any other is a lost call.
EQUAL, RETRIED = "equal", "equal after a retry"


@contextlib.contextmanager
def _replica(address: str = "127.0.0.1:0") -> Iterator[str]:
    """Gives its address. At the end it gets SIGTERM, and must exit with 0."""
    command = [str(SERVER), "--listen", address]
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    try:
        assert process.stderr
        line = process.stderr.readline()
        listening = re.search(r"listening on (\S+)", line)
        assert listening, f"the replica did not start: {line}"
        yield listening[1]
        process.terminate()
        _, errors = process.communicate(timeout=TIMEOUT_SECONDS)
        assert process.returncode == 0, f"the replica ended with {process.returncode}: {errors}"
    finally:
        process.kill()
        process.wait()


def _write_api(folder: Path, components: int) -> Path:
    for uri, text in random_api(components, Style(in_many_files=True), components).items():
        (folder / uri).parent.mkdir(parents=True, exist_ok=True)
        (folder / uri).write_text(text)
    return folder / MAIN


def _client(target: str, expected: dict[Path, str], stop: threading.Event, seed: int) -> list[str]:
    chance = random.Random(seed)
    outcomes = []
    while not stop.is_set():
        api = chance.choice(list(expected))
        done = run_cli("catalog", api, "--format=jsonl", "--server", target)
        if done.returncode == 0 and done.stdout == expected[api]:
            outcomes.append(RETRIED if "again" in done.stderr else EQUAL)
        else:
            outcomes.append(f"exit {done.returncode} without the result: {done.stderr.strip()}")
    return outcomes


def run_rolling_restart(clients: int, restarts: int, pause: float) -> collections.Counter[str]:
    """A new replica takes the port of the one that it replaces."""
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        apis = [_write_api(folder / str(components), components) for components in (10, 200)]
        expected = {api: run_cli("catalog", api, "--format=jsonl").stdout for api in apis}
        replicas = [stack.enter_context(contextlib.ExitStack()) for _ in range(2)]
        addresses = [replica.enter_context(_replica()) for replica in replicas]
        target = "ipv4:" + ",".join(addresses)

        pool = stack.enter_context(ThreadPoolExecutor(clients))
        stop = threading.Event()
        stack.callback(stop.set)
        runs = [pool.submit(_client, target, expected, stop, seed) for seed in range(clients)]
        for turn in range(restarts):
            time.sleep(pause)
            replicas[turn % 2].close()
            replicas[turn % 2].enter_context(_replica(addresses[turn % 2]))
        time.sleep(pause)
        stop.set()
        return collections.Counter(outcome for run in runs for outcome in run.result())


def lost_calls(outcomes: collections.Counter[str]) -> list[str]:
    return sorted(set(outcomes) - {EQUAL, RETRIED})
