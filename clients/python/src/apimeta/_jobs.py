"""What all jobs have in common, found by reflection so that a new job needs no code here."""

from collections.abc import Iterator

from apimeta.v1.job_pb2 import JobBatch, JobRequest
from apimeta.v1.resolver_pb2 import DocumentRequest
from apimeta.v1.source_pb2 import Source


def uploads_of(request: JobRequest) -> Iterator[DocumentRequest]:
    """A question for each source that has no body."""
    if (name := request.WhichOneof("job")) is None:
        return
    job = getattr(request, name)
    fields = [field for field in job.DESCRIPTOR.fields if field.message_type == Source.DESCRIPTOR]
    for index, field in enumerate(fields):
        source = getattr(job, field.name)
        if job.HasField(field.name) and source.WhichOneof("body") is None:
            yield DocumentRequest(uri=source.uri, source_index=index)


def has_summary(batch: JobBatch) -> bool:
    """Whether this is the last batch of a result."""
    name = batch.WhichOneof("job")
    return name is not None and bool(getattr(batch, name).HasField("summary"))
