"""The calls that a soak makes, and what each gives to a client that is alone."""

import hashlib
import random
from dataclasses import dataclass
from typing import Any

import grpc  # type: ignore[import-untyped]

from tests.harness import reason_of
from tests.random_api import MAIN, Style, random_api
from tests.resolver_call import JOBS, ResolverCall, answers_from, job_request

# The components of each API, and how often it is chosen.
_SIZES = [(8, 20), (8, 20), (30, 10), (30, 10), (100, 4), (100, 4), (2000, 1)]


@dataclass
class Case:
    request: Any
    files: dict[str, str]
    weight: int
    expected: str = ""

    def start(self, stub: Any) -> ResolverCall:
        return ResolverCall(stub, self.request, answers_from(self.files))

    def outcome(self, stub: Any) -> str:
        """A digest of the batches, or else the refusal of a faulty document. Others are raised."""
        digest = hashlib.sha256()
        try:
            for batch in self.start(stub):
                digest.update(batch.SerializeToString(deterministic=True))
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.INVALID_ARGUMENT:
                raise
            return f"{reason_of(error)}: {error.details()}"
        return digest.hexdigest()


class Workload:
    def __init__(self, stub: Any) -> None:
        """Asks `stub`, one call at a time, what each case should give."""
        apis = [({MAIN: '{"openapi": "3.0.3", "paths": {'}, 2)]
        for seed, (components, weight) in enumerate(_SIZES):
            style = Style(seed % 3 == 1, seed % 2 == 1, "3.1.0" if seed % 4 < 2 else "3.0.3")
            apis.append((random_api(seed, style, components), weight))
        self.cases = [
            Case(job_request(job, text=files[MAIN], uri=MAIN), files, weight)
            for files, weight in apis
            for job in JOBS
        ]
        for case in self.cases:
            case.expected = case.outcome(stub)
        refused = [case.expected for case in self.cases if ": " in case.expected]
        assert len(refused) == len(JOBS), f"only the faulty document should be refused: {refused}"

    def choose(self, chance: random.Random) -> Case:
        return chance.choices(self.cases, [case.weight for case in self.cases])[0]
