"""Documents on this machine's disk."""

import os
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes, urlsplit

from apimeta._connection import StrPath
from apimeta._resolver import Resolution
from apimeta.v1.resolver_pb2 import DocumentRequest
from apimeta.v1.source_pb2 import Source


def file_source(path: StrPath) -> Source:
    """A source without a body, which a FileResolver then uploads."""
    # The characters that RFC 3986 allows in a path stay, as they would in a `$ref`.
    return Source(uri="file://" + quote(os.fsencode(os.path.realpath(path)), "/!$&'()*+,;=:@"))


class FileResolver:
    """A resolver that gives the regular files below `root`, judged with symbolic links resolved.

    A relative URI starts from `root`. HTTP(S) is left to the server, and a document from there
    gets no file.
    """

    def __init__(self, root: StrPath) -> None:
        self._root = Path(os.path.realpath(root))
        if not self._root.is_dir():
            raise NotADirectoryError(f"the root {root} is not a folder")

    def __call__(self, request: DocumentRequest) -> Resolution | None:
        if _is_http(request.uri):
            return None
        if _is_http(request.referenced_from.document):
            raise PermissionError("a document from a URL may refer only to HTTP(S) URLs")
        path = self._root / _path_of(request.uri)
        # The first pass judges a path whether it exists or not. It stops resolving at a loop of
        # links, so the second has the last word.
        for strict in (False, True):
            path = Path(os.path.realpath(path, strict=strict))
            if not path.is_relative_to(self._root):
                raise PermissionError(f'the file is outside the root folder "{self._root}"')
        if not path.is_file():
            raise OSError("it is not a regular file")
        return Resolution(path.open("rb"))


def _is_http(uri: str) -> bool:
    return uri.lower().startswith(("http://", "https://"))


def _path_of(uri: str) -> str:
    try:
        parts = urlsplit(uri)
    except ValueError as error:
        raise OSError(f"the URI is malformed: {error}") from error
    if parts.scheme not in ("", "file"):
        raise OSError("only files and HTTP(S) URLs can be read")
    if parts.netloc not in ("", "localhost"):
        raise OSError("the file is on another host")
    path = os.fsdecode(unquote_to_bytes(parts.path))
    if "\0" in path:
        raise OSError("a file's name cannot hold a NUL character")
    return path
