"""Checks every job on the public documents of APIs.guru. Run it with `./dev corpus`."""

import os
from pathlib import Path


def folder() -> Path:
    return Path(os.environ["APIMETA_CORPUS"])


def documents() -> list[Path]:
    return sorted(path for path in folder().rglob("*.json") if path.name != "_index.json")
