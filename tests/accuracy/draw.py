"""Draws a new sample, and prints the sheet to label. It shows none of discovery's guesses."""

import argparse
import collections
import random
import re
from collections.abc import Iterator
from typing import Any

from tests import corpus
from tests.accuracy.samples import FOLDER, catalog_of, label_name, rows_of
from tests.harness import protos, start_server

# A document is about people if it has fields of two of these kinds.
KINDS_OF_FIELD = [
    re.compile(f'"({names})":\\s*{{'.encode(), re.IGNORECASE)
    for names in [
        "(first|last|given|family|full)_?name|surname",
        "e_?mail(_?address)?",
        "(tele|mobile_?)?phone(_?number)?|mobile",
        "user_?name|login",
        "(date_?of_?)?birth(_?date|day)?|dob|postal_?code|post_?code|zip(_?code)?|street",
    ]
]
# Nobody could label more with care.
MOST_BYTES = 8_000_000
MOST_FIELDS = 120
MOST_DATASETS = 400
MOST_NAMES = 4
DOCUMENTS_OF_A_PUBLISHER = 2


def documents_about_people(left_out: set[str], chance: random.Random) -> list[str]:
    by_publisher = collections.defaultdict(list)
    for path in corpus.documents():
        name = str(path.relative_to(corpus.folder()))
        if name in left_out or path.stat().st_size > MOST_BYTES:
            continue
        text = path.read_bytes()
        if sum(bool(kind.search(text)) for kind in KINDS_OF_FIELD) >= 2:
            by_publisher[name.split("/")[0]].append(name)
    return [
        name
        for names in by_publisher.values()
        for name in some(names, DOCUMENTS_OF_A_PUBLISHER, chance)
    ]


def some(things: list[Any], count: int, chance: random.Random) -> list[Any]:
    return chance.sample(things, min(count, len(things)))


class Catalog:
    def __init__(self, nodes: list[Any], relations: list[Any]) -> None:
        by_id = {node.id: node for node in nodes}
        self.classes = [node for node in nodes if node.type == protos().NODE_TYPE_CLASS]
        self.datasets = [node for node in nodes if node.paths]
        self.inside = collections.defaultdict(list)
        self.holders = collections.defaultdict(list)
        for relation in relations:
            if relation.type != protos().RELATION_TYPE_REFERS_TO:
                self.inside[relation.from_id].append(by_id[relation.to_id])
                self.holders[relation.to_id].append(by_id[relation.from_id])

    def fields_of(self, node: Any) -> list[Any]:
        """Those of a class, or of the first class of a dataset or a field."""
        inside = self.inside[node.id]
        return inside if not inside or inside[0].position else self.inside[inside[0].id]

    def flattened(self, dataset: Any) -> list[tuple[str, Any]]:
        """Its fields by their dotted names, with as many whole levels as fit."""
        level = [(field.name, field) for field in self.fields_of(dataset)]
        found = list(level)
        for _ in range(1, MOST_NAMES):
            level = [(f"{at}.{f.name}", f) for at, holder in level for f in self.fields_of(holder)]
            if len(found) + len(level) > 2 * MOST_FIELDS:
                break
            found += level
        return sorted(found, key=lambda pair: pair[0].split("."))


def line_of(name: str, field: Any) -> str:
    values = f" enum({','.join(field.enum_values[:4])[:50]})" if field.enum_values else ""
    description = " ".join(field.description.split())[:110]
    return f"  {name} : {field.defined_by} {field.source_format}{values} {description}".rstrip()


def schema_sheet(catalog: Catalog, count: int, chance: random.Random) -> Iterator[str]:
    fitting = [node for node in catalog.classes if len(catalog.fields_of(node)) <= MOST_FIELDS]
    for node in some(fitting, count, chance):
        holders = [holder.id.rpartition(":")[2] for holder in catalog.holders[node.id][1:4]]
        yield f"CLASS {label_name(node)}"
        yield f"  (held by {', '.join(holders) or 'nothing'}) {node.description[:110]!r}"
        for field in catalog.fields_of(node):
            # A field that holds a record is judged in that record's class.
            is_record = bool(catalog.inside[field.id])
            yield line_of(f"[{field.name}]" if is_record else field.id.rpartition("#")[2], field)


def dataset_sheet(catalog: Catalog, count: int, chance: random.Random) -> Iterator[str]:
    readable = [node for node in catalog.datasets if "GET" in node.methods]
    if len(readable) > MOST_DATASETS:
        return
    fitting = [node for node in readable if len(catalog.flattened(node)) <= 2 * MOST_FIELDS]
    if fitting:
        yield "PARENTS"
    for node in readable if fitting else []:
        names = [name for name, _ in catalog.flattened(node) if name.count(".") < 2]
        keys = [name for name in names if re.search("(id|key|code|slug|name)$", name, re.I)]
        yield f"  {' = '.join(node.paths)} : {' '.join(sorted(keys or names, key=len)[:5])}"
    for node in some(fitting, count, chance):
        yield f"DATASET {node.paths[0]} {' '.join(node.methods)} {node.description[:160]!r}"
        yield from (line_of(name, field) for name, field in catalog.flattened(node))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["schemas", "datasets"])
    parser.add_argument("--each", type=int, required=True, help="how many of one document")
    parser.add_argument("--seed", type=int, required=True)
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    sheet = schema_sheet if arguments.kind == "schemas" else dataset_sheet
    labelled = {
        row["document"] for file in FOLDER.glob(f"{arguments.kind}-*") for row in rows_of(file.name)
    }
    with start_server() as server:
        for document in documents_about_people(labelled, chance):
            catalog = Catalog(*catalog_of(server.stub, document))
            if lines := list(sheet(catalog, arguments.each, chance)):
                print(f"DOCUMENT {document}", *lines, sep="\n")


if __name__ == "__main__":
    main()
