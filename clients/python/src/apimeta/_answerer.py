"""The client's half of ExtractWithResolver."""

import io
import queue
from collections.abc import Callable, Iterator, Sequence

from apimeta._jobs import uploads_of
from apimeta._resolver import Resolver
from apimeta.v1.job_pb2 import JobRequest
from apimeta.v1.resolver_pb2 import (
    DocumentAnswer,
    DocumentChunk,
    DocumentRequest,
    ExtractWithResolverRequest,
    FetchOnServer,
)

_CHUNK_BYTES = 256 << 10


class Answerer:
    """The messages of one call. gRPC sends them from a thread of its own.

    So the caller goes on reading while a write waits for the server, and the two ends can never
    both be stuck in a write. `failure` is what a resolver raised, other than an OSError.
    """

    def __init__(self, request: JobRequest, resolvers: Sequence[Resolver | None]) -> None:
        self.failure: Exception | None = None
        self._request = request
        self._resolvers = resolvers
        self._questions: queue.SimpleQueue[DocumentRequest | None] = queue.SimpleQueue()
        for upload in uploads_of(request):
            self.ask(upload)

    def ask(self, question: DocumentRequest) -> None:
        self._questions.put(question)

    def stop(self) -> None:
        """Lets the sending thread end, once the call is over."""
        self._questions.put(None)

    def messages(self, cancel: Callable[[], object]) -> Iterator[ExtractWithResolverRequest]:
        yield ExtractWithResolverRequest(start=self._request)
        try:
            while (question := self._questions.get()) is not None:
                for answer in self._answer(question):
                    answer.uri, answer.source_index = question.uri, question.source_index
                    yield ExtractWithResolverRequest(answer=answer)
        except Exception as failure:
            self.failure = failure
            cancel()

    def _answer(self, question: DocumentRequest) -> Iterator[DocumentAnswer]:
        index = 0 if len(self._resolvers) == 1 else question.source_index
        resolver = self._resolvers[index] if 0 <= index < len(self._resolvers) else None
        try:
            found = None if resolver is None else resolver(question)
            if found is None:
                yield DocumentAnswer(fetch=FetchOnServer())
                return
            content = found.content
            with io.BytesIO(content) if isinstance(content, bytes) else content as stream:
                data = stream.read(_CHUNK_BYTES)
                while following := stream.read(_CHUNK_BYTES):
                    yield DocumentAnswer(chunk=DocumentChunk(data=data))
                    data = following
            last = DocumentChunk(data=data, last=True, final_uri=found.final_uri)
            yield DocumentAnswer(chunk=last)
        except OSError as error:
            reason = error.strerror or str(error) or type(error).__name__
            # A file's name need not be UTF-8, but a protobuf string must.
            yield DocumentAnswer(error=reason.encode(errors="backslashreplace").decode())
