"""Draws a new sample, and prints the sheet to label. It shows none of discovery's guesses."""

import argparse
import collections
import json
import random
import re
from collections.abc import Iterator
from typing import Any

from tests import corpus
from tests.accuracy.catalog import MOST_FIELDS, Catalog
from tests.accuracy.documents import content_of
from tests.accuracy.samples import FOLDER, catalog_of, label_name, rows_of
from tests.harness import start_server

# The more of these kinds of field a document has, the more it is about people.
KINDS_OF_FIELD = [
    re.compile(f'[" ]({names})"?: *[{{\\n]'.encode(), re.IGNORECASE)
    for names in [
        "(first|last|given|family|full)_?name|surname",
        "e_?mail(_?address)?",
        "(tele|mobile_?)?phone(_?number)?|mobile",
        "user_?name|login",
        "(date_?of_?)?birth(_?date|day)?|dob|postal_?code|post_?code|zip(_?code)?|street",
    ]
]
FEWEST_KINDS = 3
# Nobody could label more with care.
MOST_BYTES = 8_000_000
MOST_DATASETS = 400
DOCUMENTS_OF_A_PUBLISHER = 5


def count_kinds(text: bytes) -> int:
    return sum(bool(kind.search(text)) for kind in KINDS_OF_FIELD)


def publisher_of(document: str) -> str:
    return document.split("/")[0].removesuffix(".json")


def api_of(document: str) -> tuple[str, str]:
    """What the versions of one API have in common."""
    return publisher_of(document), json.loads(content_of(document))["info"]["title"]


def new_documents(chance: random.Random) -> list[str]:
    """Those of the corpus that are about people, one for each API that has no labels yet."""
    labelled = {row["document"] for file in FOLDER.glob("*.jsonl") for row in rows_of(file.name)}
    sizes = {str(p.relative_to(corpus.folder())): p.stat().st_size for p in corpus.documents()}
    taken = {api_of(name) for name in labelled & sizes.keys()}
    by_publisher = collections.defaultdict(list)
    for name, size in sizes.items():
        is_eligible = size <= MOST_BYTES and count_kinds(content_of(name)) >= FEWEST_KINDS
        if is_eligible and api_of(name) not in taken:
            taken.add(api_of(name))
            by_publisher[publisher_of(name)].append(name)
    return [
        name
        for names in by_publisher.values()
        for name in some(names, DOCUMENTS_OF_A_PUBLISHER, chance)
    ]


def some(things: list[Any], count: int, chance: random.Random) -> list[Any]:
    return chance.sample(things, min(count, len(things)))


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
    parser.add_argument("--each", type=int, required=True, help="how many for each kind of field")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument(
        "documents",
        nargs="*",
        metavar="PACKAGE@VERSION:PATH",
        help="files of npm packages, to draw from beside the corpus",
    )
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    sheet = schema_sheet if arguments.kind == "schemas" else dataset_sheet
    with start_server() as server:
        for document in [*new_documents(chance), *arguments.documents]:
            catalog = Catalog(*catalog_of(server.stub, document))
            count = arguments.each * count_kinds(content_of(document))
            if lines := list(sheet(catalog, count, chance)):
                print(f"DOCUMENT {document}", *lines, sep="\n")


if __name__ == "__main__":
    main()
