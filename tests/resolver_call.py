"""Any job through ExtractWithResolver, for the checks that do not care which job it is."""

import queue
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from tests.harness import TIMEOUT_SECONDS, protos
from tests.random_api import MAIN, Style, random_api

# One line a job: its field in JobRequest, and a request without the sources.
JOBS: dict[str, dict[str, Any]] = {
    "catalog": {"options": {"schema": "all"}},
    "starlake": {"options": {"include_files": True}},
    "sql_tables": {"options": {"apply_suggestions": True}},
    "diff": {"old_source": {"text": random_api(1000, Style())[MAIN]}},
}


def job_request(job: str, **source: Any) -> Any:
    """A JobRequest, with `source` for each source that JOBS leaves open."""
    fields = protos().JobRequest.DESCRIPTOR.fields_by_name[job].message_type.fields
    sources = {f.name: source for f in fields if f.message_type is protos().Source.DESCRIPTOR}
    return protos().JobRequest(**{job: sources | JOBS[job]})


def whole_answer(question: Any, text: str) -> dict[str, Any]:
    chunk = {"data": text.encode(), "last": True}
    return {"uri": question.uri, "source_index": question.source_index, "chunk": chunk}


# Gives the fields of the DocumentAnswers to some DocumentRequests.
Answerer = Callable[[list[Any]], Iterable[dict[str, Any]]]


def answers_from(files: Mapping[str, str]) -> Answerer:
    return lambda questions: [whole_answer(question, files[question.uri]) for question in questions]


def leave_to_server(questions: list[Any]) -> list[dict[str, Any]]:
    return [{"uri": q.uri, "source_index": q.source_index, "fetch": {}} for q in questions]


class ResolverCall:
    """Iterating gives the call's JobBatches, and answers its questions on the way."""

    def __init__(self, stub: Any, request: Any, answerer: Answerer = leave_to_server) -> None:
        self._answerer = answerer
        self._outbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._outbox.put(protos().ExtractWithResolverRequest(start=request))
        self.responses = stub.ExtractWithResolver(
            iter(self._outbox.get, None), timeout=TIMEOUT_SECONDS
        )
        self.responses.add_done_callback(lambda _: self._outbox.put(None))

    def __iter__(self) -> Iterator[Any]:
        for response in self.responses:
            if response.HasField("batch"):
                yield response.batch
                continue
            for answer in self._answerer(list(response.needed.documents)):
                self._outbox.put(protos().ExtractWithResolverRequest(answer=answer))

    def result(self) -> Any:
        """The job's response, with all batches in one."""
        whole = protos().JobBatch()
        for batch in self:
            whole.MergeFrom(batch)
        response = getattr(whole, whole.WhichOneof("job"))
        assert response.HasField("summary")
        return response
