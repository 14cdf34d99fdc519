"""Writes a fuzzer's first inputs: `python -m tests.fuzz.seeds NAME FOLDER`."""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from tests.random_api import MAIN, Style, random_api

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
METADATA = EXAMPLES / "starlake/metadata"


def _joined(main: str, others: dict[str, str]) -> str:
    return main + "".join(f"\n#file {uri}\n{text}" for uri, text in others.items())


def _documents() -> Iterator[str]:
    shop = {f"shop/{file.name}": file.read_text() for file in (EXAMPLES / "shop").iterdir()}
    yield _joined((EXAMPLES / "shop.yaml").read_text(), shop)
    yield (METADATA / "extract/openapi/store.yaml").read_text()
    for seed in range(16):
        style = Style(bool(seed & 1), bool(seed & 2), "3.1.0" if seed & 4 else "3.0.3")
        files = random_api(seed, style, components=2)
        yield _joined(files.pop(MAIN), files)


def _responses() -> Iterator[str]:
    record = {"id": 1, "price": 1.5, "open": True, "updated_at": "2025-01-02T03:04:05+01:00"}
    rows = [record | {"day": "2025-01-02", "tags": ["a"], "owner": {"login": "é"}, "any": [{}]}]
    page = json.dumps(rows)
    for responses in [
        [page, "[]", "[]"],
        [page, f'200 </as/1/bs?page=2>; rel="next"\n{page}', "[]", "[]"],
        [json.dumps({"data": rows, "next_cursor": "c", "total": 2}), json.dumps({"data": rows})],
        [f"{json.dumps(record)}\n" * 2],
        ["302 /moved\n", '404 \n{"message": "No"}'],
        ["\n91 is no status"],
    ]:
        yield "\n#next\n".join(responses)


SEEDS: dict[str, Callable[[], Iterator[str]]] = {
    "config": lambda: map(Path.read_text, METADATA.glob("extract/*.sl.yml")),
    "document": _documents,
    "hocon": lambda: map(Path.read_text, EXAMPLES.glob("*.conf")),
    "merge": lambda: map(Path.read_text, METADATA.glob("load/*/*.sl.yml")),
    "response": _responses,
}

if __name__ == "__main__":
    for index, text in enumerate(SEEDS[sys.argv[1]]()):
        Path(sys.argv[2], f"seed-{index}").write_text(text)
