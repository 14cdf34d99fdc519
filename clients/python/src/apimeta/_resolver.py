"""What a resolver is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO

from apimeta.v1.resolver_pb2 import DocumentRequest


@dataclass(frozen=True)
class Resolution:
    """A document. A stream is sent a chunk at a time, and then closed.

    `final_uri` is where it was found after redirects, if not at the URI asked for.
    """

    content: bytes | BinaryIO
    final_uri: str = ""


# Finds a document that a job needs. None leaves it to the server to fetch. An OSError goes to the
# server as the reason why the document is missing; any other exception ends the job, and reaches
# its caller. A resolver runs on another thread, and is asked again in a retry.
Resolver = Callable[[DocumentRequest], Resolution | None]
