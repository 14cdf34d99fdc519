"""The memory of a running program."""

import os
import re
from pathlib import Path

MIB = 1 << 20

# A sanitizer's own memory would swamp any measurement.
SANITIZED = "APIMETA_SANITIZER" in os.environ


def _status_bytes(pid: int, key: str) -> int:
    found = re.search(rf"{key}:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    assert found, f"the process {pid} has ended"
    return int(found[1]) << 10


def resident_bytes(pid: int) -> int:
    return _status_bytes(pid, "VmRSS")


def peak_resident_bytes(pid: int) -> int:
    return _status_bytes(pid, "VmHWM")
