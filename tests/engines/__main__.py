"""Has Trino and Spark create the tables of some documents and describe them back."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from tests.engines import spark, trino

ROOT = Path(__file__).resolve().parents[2]
CORPUS = Path(os.environ["APIMETA_CORPUS"])
DOCUMENTS = [
    ROOT / "tests/awkward.yaml",
    CORPUS / "github.com/api.github.com.json",
    CORPUS / "stripe.com.json",
]
ENGINES = {"trino": trino, "apilytics": spark}


def tables_command(*arguments: str | Path) -> str:
    command = [ROOT / "bazel-bin/clients/cli/apimeta", "tables", "--quiet", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def comparable(sql_type: str) -> str:
    """Engines differ in whether they quote a row's fields, and keep their case."""
    return re.sub(r'[" ]', "", sql_type).lower()


def differences(
    engine: Any, run: Callable[[str], list[Any]], schema: str, *arguments: str | Path
) -> Iterator[str]:
    run(f"CREATE SCHEMA {schema}")
    run(f"USE {schema}")
    for statement in tables_command(*arguments, "--format", "ddl").split(";\n")[:-1]:
        run(statement)
    records = map(json.loads, tables_command(*arguments, "--format", "jsonl").split("\n")[:-1])
    tables = [record["table"] for record in records if "columns" in record.get("table", {})]
    for table in tables:
        want = [(c["name"], comparable(c["type"]), c.get("comment", "")) for c in table["columns"]]
        described = engine.describe(run, table.get("ddlName", table["name"]))
        got = [(name, comparable(kind), comment or "") for name, kind, comment in described]
        if got != want:
            lost, came = [c for c in want if c not in got], [c for c in got if c not in want]
            yield f"{table['name']}: {lost} came back as {came}"
    if not tables:
        yield "there is no table"
    print(
        f"{schema}: {len(tables)} tables, {sum(len(t['columns']) for t in tables)} columns",
        flush=True,
    )


def main() -> int:
    faults = 0
    for profile in sys.argv[1:] or ENGINES:
        cases: list[list[str | Path]] = [[document] for document in DOCUMENTS]
        if profile == "apilytics":
            cases.append(["--config", ROOT / "tests/engines/variant.conf"])
        with ENGINES[profile].start() as run:
            for case in cases:
                schema = f"{profile}_{Path(case[-1]).stem.replace('.', '_')}"
                for fault in differences(
                    ENGINES[profile], run, schema, "--profile", profile, *case
                ):
                    faults += 1
                    print(f"{schema}: {fault[:600]}")
    print(f"{faults} differences")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
