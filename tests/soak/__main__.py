import argparse
import collections
import sys

from tests.process_memory import MIB
from tests.soak.load import run_load
from tests.soak.restart import lost_calls, run_rolling_restart

RESTARTS = 10
RESTART_CLIENTS = 16


def _show(title: str, outcomes: collections.Counter[str]) -> None:
    print(title)
    for outcome, count in outcomes.most_common():
        print(f"{count:9,}  {outcome}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="./dev soak",
        description="Puts a server under load, and then restarts two replicas under load.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("--clients", type=int, default=200, help="clients at once")
    parser.add_argument("--seconds", type=float, default=120, help="how long they call")
    parser.add_argument("--max-memory-mib", type=int, default=256, help="the server's bound")
    options = parser.parse_args()

    bound = options.max_memory_mib * MIB
    load = run_load(options.clients, options.seconds, bound)
    _show(f"{options.clients} clients for {options.seconds:g} s:", load.outcomes)
    medians = ", ".join(f"{median / MIB:.0f}" for median in load.quarters())
    print(f"Resident MiB: {medians} by quarter, {load.peak_bytes / MIB:.0f} at most")

    outcomes = run_rolling_restart(RESTART_CLIENTS, RESTARTS, pause=2)
    _show(f"{RESTART_CLIENTS} clients through {RESTARTS} restarts:", outcomes)

    faults = load.faults() + load.memory_faults(bound) + lost_calls(outcomes)
    for fault in faults:
        print(f"FAULT: {fault}", file=sys.stderr)
    return 1 if faults else 0


sys.exit(main())
