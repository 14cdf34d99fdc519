"""What must hold of any SQL tables."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from tests.harness import protos


def check(
    profile: str, stub: Any, content: bytes, paths: set[str], counts: Counter[str]
) -> Iterator[str]:
    """Yields the faults of the document's tables, with no configuration."""
    pb = protos()
    request = pb.ExtractSqlTablesRequest(source={"content": content}, options={"profile": profile})
    names: Counter[tuple[str, ...]] = Counter()
    accounted: set[str] = set()
    for batch in stub.ExtractSqlTables(request):
        for table in batch.tables:
            names[table.name.lower(),] += not table.continued
            names.update((table.name, column.name.lower()) for column in table.columns)
            for endpoint in table.endpoints:
                accounted.add(endpoint.document_path)
                if endpoint.suggestions.HasField("pagination"):
                    style = endpoint.suggestions.pagination.pagination.style
                    counts[f"suggested {pb.PaginationStyle.Name(style)}"] += 1
        for diagnostic in batch.diagnostics:
            accounted.add(diagnostic.path)
            counts[pb.DiagnosticCode.Name(diagnostic.code)] += 1
    for name, count in names.items():
        if count > 1 or not all(name):
            yield f"the name {name} is doubled or empty"
    for path in paths - accounted:
        yield f"{path} is in no table and no diagnostic"
    if not batch.HasField("summary") or batch.summary.tables + batch.summary.columns != len(names):
        yield "the summary is missing or wrong"
    counts.update(tables=batch.summary.tables, columns=batch.summary.columns)
