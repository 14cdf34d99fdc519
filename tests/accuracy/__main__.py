"""Prints how many of the guesses about personal data, keys and references are right and found."""

import argparse
import re
import sys
from dataclasses import dataclass
from typing import Any

from tests.accuracy.catalog import Catalog
from tests.accuracy.samples import Row, label_name, with_catalogs
from tests.harness import start_server


@dataclass
class Tally:
    name: str
    shows_mistakes: bool
    right: int = 0
    wrong: int = 0
    missed: int = 0

    def add(self, guessed: bool, labelled: bool, *about: object) -> None:
        self.right += guessed and labelled
        self.wrong += guessed and not labelled
        self.missed += labelled and not guessed
        if self.shows_mistakes and guessed != labelled:
            print("wrong" if guessed else "missed", *about)

    def __str__(self) -> str:
        return (
            f"{self.name}: {self.right} right, {self.wrong} wrong, {self.missed} missed: "
            f"precision {self.right / (self.right + self.wrong):.3f}, "
            f"recall {self.right / (self.right + self.missed):.3f}"
        )


def measure_pii(stub: Any, half: str) -> list[Tally]:
    pii = Tally("personal data", half == "tuning")
    for rows, nodes, _ in with_catalogs(stub, f"schemas-{half}.jsonl"):
        fields = {label_name(node): node for node in nodes}
        for row in rows:
            for name in [*row["personal"], *row["other"]]:
                node, label = fields[f"{row['class']}#{name}"], row["personal"].get(name)
                pii.add(node.pii, bool(label), label or node.classification, row["class"], name)
    return [pii]


def collection(path: str) -> str:
    """A list, and the path that picks one of its records, are one parent."""
    bare = re.sub(r"(/\{[^}]*\}|/|\.json|/all|/list)+$", "", path)
    return re.sub(r"\{[^}]*\}", "{}", bare).removesuffix("s")


def own_references(row: Row) -> dict[str, set[str]]:
    """Without those inside an embedded record that is itself a reference."""
    top = min(row["references"], key=lambda field: field.count("."), default="").count(".")
    embedded = {
        field.rpartition(".")[0] + "."
        for field in row["references"]
        if field.count(".") > min([top, *(key.count(".") for key in row["key"])])
        and is_key_of_its_record(field)
    }
    return {
        field: set(map(collection, parents))
        for field, parents in row["references"].items()
        if not any(field.startswith(at) and not is_key_of_its_record(field, at) for at in embedded)
    }


def without_repeats(references: dict[str, set[str]], guessed: set[str]) -> dict[str, set[str]]:
    """A request's "ownerId" counts as one with the response's "data.ownerId"."""
    kept: dict[str, set[str]] = {}
    for field in sorted(references, key=lambda field: field not in guessed):
        if not any(is_repeat(field, other) for other in kept):
            kept[field] = references[field]
    return kept


def is_repeat(a: str, b: str) -> bool:
    """Whether they differ only by an envelope: "data.", or "cars." against "car."."""
    (start_a, _, rest_a), (start_b, _, rest_b) = a.partition("."), b.partition(".")
    is_plural = start_a.removesuffix("s") == start_b.removesuffix("s")
    return a == rest_b or b == rest_a or (is_plural and rest_a == rest_b != "")


def is_key_of_its_record(field: str, record: str | None = None) -> bool:
    """Whether it is the "id" directly inside `record`, or inside any."""
    start, _, name = field.rpartition(".")
    return name.lower() == "id" and record in (None, f"{start}.")


def measure_keys(stub: Any, half: str) -> list[Tally]:
    keys, references = Tally("keys", half == "tuning"), Tally("references", half == "tuning")
    for rows, nodes, relations in with_catalogs(stub, f"datasets-{half}.jsonl"):
        datasets = {node.id: node for node in nodes if node.paths}
        catalog = Catalog(nodes, relations)
        for row in rows:
            (dataset,) = (node for node in datasets.values() if row["path"] in node.paths)
            key = ",".join(dataset.primary_key)
            about = row["document"], row["path"]
            keys.add(
                bool(key), key in row["key"] if key else bool(row["key"]), *about, key, row["key"]
            )

            own = [r for r in relations if r.from_id == dataset.id and r.from_fields]
            labelled = without_repeats(own_references(row), {r.from_fields[-1] for r in own})
            counted = set(labelled)
            # Whoever labelled saw no field of more names than this.
            most_names = max(name.count(".") + 1 for name, _ in catalog.flattened(dataset))
            all_parents = set().union(*labelled.values())
            for relation in sorted(own, key=lambda r: r.from_fields[-1] not in labelled):
                field, paths = relation.from_fields[-1], datasets[relation.to_id].paths
                seen = ".".join(field.split(".")[:most_names])
                is_unseen, field = seen != field, seen if seen in labelled else field
                if field in row["references"] and field not in counted:
                    continue
                # The parent of a nested path is the same by its parameter or by a field.
                fitting = [
                    name
                    for name, parents in labelled.items()
                    if parents & set(map(collection, paths))
                    and (name == field or is_repeat(name, field) or "{" in name + field)
                ]
                is_known = "{" in field and all_parents & set(map(collection, paths))
                if not fitting and (is_known or (is_unseen and field not in labelled)):
                    continue
                references.add(True, bool(fitting), *about, field, paths[0])
                if fitting:
                    del labelled[field if field in fitting else fitting[0]]
            for field, parents in labelled.items():
                references.add(False, True, *about, field, *sorted(parents))
    return [keys, references]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev accuracy", description=__doc__)
    parser.add_argument(
        "half",
        choices=["tuning", "held-out"],
        help="only the mistakes on the first are listed, so that no rule is made for the second",
    )
    half = parser.parse_args().half
    with start_server() as server:
        print(*measure_pii(server.stub, half), *measure_keys(server.stub, half), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
