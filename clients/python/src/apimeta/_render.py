"""Asks for a result as text, and notices a server that does not know how."""

from typing import Literal, get_args

from apimeta._errors import Error
from apimeta.v1.catalog_pb2 import ExtractCatalogRequest
from apimeta.v1.diff_pb2 import DiffCatalogsRequest
from apimeta.v1.inventory_pb2 import BuildInventoryRequest
from apimeta.v1.job_pb2 import JobBatch, JobRequest
from apimeta.v1.render_pb2 import (
    RENDER_FORMAT_DDL,
    RENDER_FORMAT_TEXT,
    RENDER_FORMAT_UNSPECIFIED,
    RenderFormat,
)
from apimeta.v1.sql_pb2 import ExtractSqlTablesRequest

Renderable = (
    ExtractCatalogRequest | ExtractSqlTablesRequest | DiffCatalogsRequest | BuildInventoryRequest
)
Format = Literal[
    "text",
    "tree",
    "table",
    "jsonl",
    "csv",
    "mermaid",
    "ddl",
    "markdown",
    "waivers",
    "starlake-rest",
    "apilytics-conf",
    "trino-overlay",
    "trino-document",
    "summary",
    "pii-csv",
    "html",
    "datahub",
    "openmetadata",
]

# The command's names for the plain text of each job.
_ALIASES = {"tree": "text", "table": "text", "summary": "text"}
_FIELDS_WITH_TEXT = {"text", "diagnostics", "summary", "apis"}


def asking_for_text(request: Renderable, format: Format) -> JobRequest:
    """A job with a copy of `request` whose `render.format` is set."""
    name = f"RENDER_FORMAT_{_ALIASES.get(format, format).upper().replace('-', '_')}"
    known = dict(RenderFormat.items())
    if known.get(name, RENDER_FORMAT_UNSPECIFIED) == RENDER_FORMAT_UNSPECIFIED:
        raise ValueError(f"{format!r} is no format. Use one of {', '.join(get_args(Format))}.")
    job = JobRequest()
    for field in job.DESCRIPTOR.fields:
        if field.message_type == request.DESCRIPTOR and hasattr(request, "render"):
            getattr(job, field.name).CopyFrom(request)
            getattr(job, field.name).render.format = known[name]
            return job
    raise TypeError(f"The result of a {type(request).__name__} has no text format.")


class TextCheck:
    """Fails a job that asked for text if the server ignores that, as 0.1.0 does."""

    def __init__(self, request: JobRequest, address: str) -> None:
        job = getattr(request, request.WhichOneof("job") or "catalog")
        self._format = job.render.format if hasattr(job, "render") else RENDER_FORMAT_UNSPECIFIED
        self._address = address
        self._has_text = False

    def check(self, batch: JobBatch) -> None:
        if self._format == RENDER_FORMAT_UNSPECIFIED or (job := batch.WhichOneof("job")) is None:
            return
        fields = {field.name for field, _ in getattr(batch, job).ListFields()}
        self._has_text |= "text" in fields
        # Only these formats write nothing for a result without records.
        lacks_text = not self._has_text and self._format not in (
            RENDER_FORMAT_TEXT,
            RENDER_FORMAT_DDL,
        )
        if fields - _FIELDS_WITH_TEXT or ("summary" in fields and lacks_text):
            raise Error(
                f"The server at {self._address} is too old to give text: it ignored `render`. "
                "Upgrade it, or use the apimeta command, which renders on its own side.",
                "UNIMPLEMENTED",
            )
