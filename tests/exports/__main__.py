"""Checks the exports of 40 public APIs, and that a spoilt export fails the same check."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import jsonschema  # type: ignore[import-untyped]
import referencing

from tests import corpus
from tests.harness import CLI

HERE = Path(__file__).parent
REQUESTS = {
    "/v1/services/apiServices": "api/services/createApiService.json",
    "/v1/apiCollections": "api/data/createAPICollection.json",
    "/v1/apiEndpoints": "api/data/createAPIEndpoint.json",
}


def datahub_faults(schemas: Path, export: str) -> list[str]:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(export)
        file.flush()
        command = ["node", f"{HERE}/datahub.mjs", f"{schemas}/datahub/MetadataChangeEvent.avsc"]
        return subprocess.check_output([*command, file.name], text=True).splitlines()


def openmetadata_faults(schemas: Path, export: str) -> list[str]:
    folder = (schemas / "openmetadata").resolve()
    registry: referencing.Registry[object] = referencing.Registry()
    for file in folder.rglob("*.json"):
        # Their ids do not always match their places, which is what their references go by.
        schema = json.loads(file.read_text()) | {"$id": file.as_uri()}
        registry = referencing.Resource.from_contents(schema) @ registry
    validators = {
        path: jsonschema.Draft7Validator(
            {"$ref": (folder / name).as_uri()}, registry=registry.crawl()
        )
        for path, name in REQUESTS.items()
    }
    return [
        f"{request['body'].get('name')}: {error.message[:200]}"
        for request in map(json.loads, export.splitlines())
        for error in validators[request["path"]].iter_errors(request["body"])
    ]


def export_of(specs: list[Path], name: str) -> str:
    manifest = HERE.parent.parent / "examples/apis.yaml"
    command = [CLI, "inventory", "--quiet", "--manifest", manifest, "--format", name, *specs]
    return subprocess.check_output(list(map(str, command)), text=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev check-exports", description=__doc__)
    parser.add_argument(
        "schemas",
        type=Path,
        help="has datahub/MetadataChangeEvent.avsc, and openmetadata/ with its JSON Schemas",
    )
    schemas = parser.parse_args().schemas
    specs = [corpus.folder() / name for name in (HERE / "apis.txt").read_text().split()]
    failed = False
    for name, faults_of, spoil in [
        ("datahub", datahub_faults, ("StringType", "TextType")),
        ("openmetadata", openmetadata_faults, ('"STRING"', '"TEXT"')),
    ]:
        export = export_of(specs, name)
        faults = faults_of(schemas, export)
        spoilt = faults_of(schemas, export_of([], name).replace(*spoil, 1))
        lines = len(export.splitlines())
        print(
            *faults[:20],
            f"{name}: {lines} lines, {len(faults)} faults; spoilt: {len(spoilt)}",
            sep="\n",
        )
        failed |= bool(faults) or not spoilt
    return failed


if __name__ == "__main__":
    sys.exit(main())
