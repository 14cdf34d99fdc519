"""Made-up APIs that grow along one axis."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

Files = dict[str, Any]


def _record(names: list[str], references: list[str]) -> dict[str, Any]:
    fields: dict[str, Any] = {name: {"type": "string", "description": name} for name in names}
    fields |= {f"part{i}": {"$ref": target} for i, target in enumerate(references)}
    return {"type": "object", "properties": fields}


def _api(bodies: list[Any], components: dict[str, Any]) -> dict[str, Any]:
    paths = {
        f"/things{i}": {
            "get": {
                "tags": ["all"],
                "responses": {"200": {"content": {"application/json": {"schema": body}}}},
            }
        }
        for i, body in enumerate(bodies)
    }
    info = {"title": "Growth", "version": "1"}
    return {"openapi": "3.0.3", "info": info, "paths": paths, "components": {"schemas": components}}


_FEW = ["id", "name", "email", "ownerId", "note"]


def paths(count: int) -> Files:
    return {"api.json": _api([_record(_FEW, [])] * count, {})}


def components(count: int) -> Files:
    schemas = {f"Part{i}": _record(_FEW, []) for i in range(count)}
    body = _record(_FEW, [f"#/components/schemas/{name}" for name in schemas])
    return {"api.json": _api([body], schemas)}


def properties(count: int) -> Files:
    return {"api.json": _api([_record([f"field{i}" for i in range(count * 5)], [])], {})}


def files(count: int) -> Files:
    parts = {f"part{i}.json": _record(_FEW, []) for i in range(count)}
    return {"api.json": _api([_record(_FEW, list(parts))], {})} | parts


AXES: list[Callable[[int], Files]] = [paths, components, properties, files]


def three_levels() -> Files:
    """1,000 referenced files: 10 that name 9 each, which name 10 each."""
    tree: Files = {}

    def grow(name: str, widths: list[int]) -> dict[str, Any]:
        children = [f"{name}-{i}" for i in range(widths[0] if widths else 0)]
        tree.update({f"{child}.json": grow(child, widths[1:]) for child in children})
        return _record(_FEW, [f"{child}.json" for child in children])

    main = _api([grow("part", [10, 9, 10])], {})
    return {"api.json": main} | tree


def save(made: Files, folder: Path) -> Path:
    folder.mkdir()
    for name, content in made.items():
        (folder / name).write_text(json.dumps(content))
    return folder
