"""A few seconds of `./dev soak`."""

import collections

from tests.process_memory import MIB, SANITIZED
from tests.soak.load import LoadReport, run_load
from tests.soak.restart import lost_calls, run_rolling_restart


def test_results_under_load_equal_those_of_one_client():
    bound = (8192 if SANITIZED else 256) * MIB
    report = run_load(clients=30, seconds=20 if SANITIZED else 4, max_memory_bytes=bound)
    assert report.faults() == []
    assert report.peak_bytes < bound


def test_a_rolling_restart_loses_no_call():
    outcomes = run_rolling_restart(clients=4, restarts=2, pause=0.5)
    assert outcomes.total() >= 4 and lost_calls(outcomes) == []


def test_growing_memory_is_a_fault():
    def faults(*samples):
        return LoadReport(collections.Counter(), list(samples), max(samples)).memory_faults(MIB)

    assert faults(10, 100, 105, 110) == []
    assert faults(10, 100, 120, 140) == ["memory grew by more than a fifth"]
    assert faults(2 * MIB, 100, 100, 100) == ["memory passed 1 MiB"]
