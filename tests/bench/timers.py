"""Runs the programs that keep the time, each of which prints JSON."""

import json
import subprocess
from pathlib import Path
from typing import Any

from tests.harness import BIN, Server


def _figures(*command: object) -> Any:
    return json.loads(subprocess.check_output([str(part) for part in command]))


def time_core(rounds: int, works: str, *files: Path) -> Any:
    return _figures(BIN / "tests/bench/core_timer", rounds, works, *files)


def time_calls(server: Server, file: Path, clients: int, calls: int) -> Any:
    return _figures(BIN / "tests/bench/call_timer", server.address, file, clients, calls)


def time_peer(warm_ups: int, rounds: int, *files: Path) -> Any:
    return _figures("node", Path(__file__).with_name("peer.js"), warm_ups, rounds, *files)
