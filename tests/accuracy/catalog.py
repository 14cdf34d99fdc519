"""A catalog as those who label see it."""

import collections
from typing import Any

from tests.harness import protos

# Nobody could label more with care.
MOST_FIELDS = 120
MOST_NAMES = 4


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
