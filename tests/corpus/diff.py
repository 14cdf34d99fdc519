"""A document differs neither from itself nor from its YAML form."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

import yaml  # type: ignore[import-untyped]

from tests.harness import protos

# PyYAML is slow, so about one in ten of the smaller documents is also tried as YAML.
YAML_SAMPLE, YAML_BYTES = 10, 500_000


def check(stub: Any, content: bytes, paths: set[str], counts: Counter[str]) -> Iterator[str]:
    """Yields the changes that were found."""
    forms = {"itself": content}
    if len(content) < YAML_BYTES and zlib.crc32(content) % YAML_SAMPLE == 0:
        forms["its YAML form, with sorted keys"] = yaml.dump(
            json.loads(content), Dumper=yaml.CSafeDumper, encoding="utf-8"
        )
    for name, form in forms.items():
        request = protos().DiffCatalogsRequest(
            old_source={"content": content}, new_source={"content": form}
        )
        for batch in stub.DiffCatalogs(request):
            for change in batch.changes:
                yield f"against {name}: {change.example}: {change.old_value} to {change.new_value}"
        counts[f"compared with {name}"] += batch.HasField("summary")
