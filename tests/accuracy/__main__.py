"""Prints the precision and recall of PII, and the share of right references."""

import argparse
import csv
import itertools
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tests import corpus
from tests.harness import protos, start_server

HERE = Path(__file__).parent
LEAST_PRECISION, LEAST_RECALL, LEAST_RIGHT = 0.92, 0.85, 0.9


def catalogs(stub: Any, name: str) -> Iterator[tuple[list[dict[str, str]], list[Any]]]:
    """The rows of a file of labels by document, each lot with that document's catalog."""
    with (HERE / name).open(encoding="utf-8", newline="") as file:
        rows = sorted(csv.DictReader(file, delimiter="\t"), key=lambda row: row["document"])
    for document, lot in itertools.groupby(rows, lambda row: row["document"]):
        source = {"content": (corpus.folder() / document).read_bytes()}
        request = protos().ExtractCatalogRequest(source=source, options={"schema": "s"})
        yield list(lot), list(stub.ExtractCatalog(request))


def measure_pii(stub: Any, half: str, show: bool) -> bool:
    counts: Counter[tuple[bool, bool]] = Counter()
    for rows, batches in catalogs(stub, f"fields-{half}.tsv"):
        # A declaration may stand in several classes. The first is judged.
        nodes = (
            node for batch in reversed(batches) for node in reversed(batch.nodes) if node.position
        )
        fields = {node.location.pointer: node for node in nodes}
        for row in rows:
            node, is_pii = fields[row["pointer"]], row["label"] != "NONE"
            counts[is_pii, node.pii] += 1
            if show and is_pii != node.pii:
                print(
                    row["label"], node.classification or "NONE", node.id, node.defined_by, sep="\t"
                )
    hits, false_alarms, misses = counts[True, True], counts[False, True], counts[True, False]
    precision, recall = hits / (hits + false_alarms), hits / (hits + misses)
    print(
        f"{half}: {counts.total()} fields, {hits} found, {false_alarms} false alarms, "
        f"{misses} missed: precision {precision:.3f}, recall {recall:.3f}"
    )
    return precision >= LEAST_PRECISION and recall >= LEAST_RECALL


def measure_references(stub: Any) -> bool:
    labels: Counter[str] = Counter()
    for rows, batches in catalogs(stub, "references.tsv"):
        inferred = {
            (
                relation.from_id,
                ",".join(relation.from_fields),
                relation.to_id,
                ",".join(relation.to_fields),
            )
            for batch in batches
            for relation in batch.relations
        }
        for row in rows:
            key = (row["from"], row["from_fields"], row["to"], row["to_fields"])
            labels[row["label"] if key in inferred else "no longer inferred"] += 1
    print("references:", ", ".join(f"{count} {label}" for label, count in labels.most_common()))
    return labels["right"] >= LEAST_RIGHT * labels.total()


def main() -> int:
    samples = ["tuning", "held-out", "references"]
    parser = argparse.ArgumentParser(prog="./dev accuracy", description=__doc__)
    parser.add_argument("samples", nargs="*", choices=samples, help="default: all")
    chosen = parser.parse_args().samples or samples
    with start_server() as server:
        # The mistakes on the held-out half are not shown, so that no rule is made for them.
        passed = [
            measure_references(server.stub)
            if name == "references"
            else measure_pii(server.stub, name, show=name == "tuning")
            for name in chosen
        ]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
