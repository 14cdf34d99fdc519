"""The labelled samples, each with the catalog of its document."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tests.accuracy import documents
from tests.harness import protos

Row = dict[str, Any]
FOLDER = Path(__file__).parent


def rows_of(name: str) -> list[Row]:
    return [json.loads(line) for line in (FOLDER / name).read_text().splitlines()]


def label_name(node: Any) -> str:
    """What the labels call a class or a field: its id, without the API and the schema."""
    return str(node.id.partition("/class:")[2] or node.id.partition("/dataset:")[2])


def catalog_of(stub: Any, document: str) -> tuple[list[Any], list[Any]]:
    """The nodes and the relations of a document."""
    source = {"content": documents.content_of(document), "lenient": True}
    request = protos().ExtractCatalogRequest(source=source, options={"share_classes": True})
    batches = list(stub.ExtractCatalog(request))
    return (
        [node for batch in batches for node in batch.nodes],
        [relation for batch in batches for relation in batch.relations],
    )


def with_catalogs(stub: Any, name: str) -> Iterator[tuple[list[Row], list[Any], list[Any]]]:
    """The rows of a file of labels by document, with that document's nodes and relations."""
    for document, rows in itertools.groupby(rows_of(name), lambda row: row["document"]):
        yield list(rows), *catalog_of(stub, document)
