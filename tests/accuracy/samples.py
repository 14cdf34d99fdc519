"""The labelled samples, each with the catalog of its document."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tests import corpus
from tests.harness import protos

Row = dict[str, Any]


def with_catalogs(stub: Any, name: str) -> Iterator[tuple[list[Row], list[Any], list[Any]]]:
    """The rows of a file of labels by document, with that document's nodes and relations."""
    lines = (Path(__file__).parent / name).read_text().splitlines()
    for document, rows in itertools.groupby(map(json.loads, lines), lambda row: row["document"]):
        source = {"content": (corpus.folder() / document).read_bytes(), "lenient": True}
        request = protos().ExtractCatalogRequest(source=source, options={"share_classes": True})
        batches = list(stub.ExtractCatalog(request))
        yield (
            list(rows),
            [node for batch in batches for node in batch.nodes],
            [relation for batch in batches for relation in batch.relations],
        )
