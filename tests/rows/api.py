"""A mock API with its document, and the command pointed at both."""

import json
import os
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tests.harness import MockHttp, Reply, Request, run_cli

Json = dict[str, Any]
# A leak shows as "qzxj", which no time, port or count can contain.
SECRET = "s3cret+/qzxj"
INTEGER: Json = {"type": "integer"}
STRING: Json = {"type": "string"}
BOOLEAN: Json = {"type": "boolean"}
TIME: Json = {"type": "string", "format": "date-time"}


def record(**fields: Json) -> Json:
    return {"type": "object", "properties": fields}


def array(items: Json) -> Json:
    return {"type": "array", "items": items}


THING = record(id=INTEGER, state=STRING)


def things(count: int) -> list[Json]:
    return [{"id": n, "state": "open" if n % 3 else "closed"} for n in range(1, count + 1)]


def reply(value: object, status: int = 200, **headers: str) -> Reply:
    return Reply(json.dumps(value), status, {k.replace("_", "-"): v for k, v in headers.items()})


def by_offset(rows: Sequence[Json], most: int = 7) -> Callable[[Request], Reply]:
    """Gives at most `most` rows, whatever size is asked for."""

    def answer(request: Request) -> Reply:
        start = int(request.query.get("offset", 0))
        return reply(rows[start : start + min(most, int(request.query.get("limit", most)))])

    return answer


@dataclass
class Done:
    process: subprocess.CompletedProcess[str]

    @property
    def rows(self) -> list[Json]:
        """Those of a whole read."""
        assert self.process.returncode == 0, self.process.stderr
        return [json.loads(line) for line in self.process.stdout.split("\n") if line]

    @property
    def ids(self) -> list[Any]:
        return [row["id"] for row in self.rows]

    @property
    def error(self) -> str:
        assert self.process.returncode == 1, self.process.stderr
        return self.process.stderr

    @property
    def said(self) -> str:
        return self.process.stderr


@dataclass
class Api:
    mock: MockHttp
    folder: Path
    document: Json = field(default_factory=lambda: {"openapi": "3.1.0", "paths": {}})

    def add(
        self,
        path: str,
        schema: Json,
        answer: Callable[[Request], Reply] | Reply | None = None,
        query: Mapping[str, Json] | None = None,
        method: str = "get",
        media: str = "application/json",
        **more: Any,
    ) -> Json:
        """Declares an operation and gives it. A path with parameters is served by `mock.routes`."""
        parameters = [{"name": n, "in": "query", "schema": s} for n, s in (query or {}).items()]
        responses = {"200": {"content": {media: {"schema": schema}}}}
        operation = {"parameters": parameters, "responses": responses, **more}
        self.document["paths"].setdefault(path, {})[method] = operation
        if answer is not None:
            self.mock.routes[path] = answer
        return operation

    def add_things(self, count: int, **query: Json) -> Json:
        """/things, paged by offset."""
        paging = {"offset": INTEGER, "limit": INTEGER}
        return self.add("/things", array(THING), by_offset(things(count)), paging | query)

    def add_parts(self, count: int) -> None:
        """/things/{thingId}/parts, with two for each of the first things."""
        key = {"name": "thingId", "in": "path", "required": True, "schema": INTEGER}
        self.add("/things/{thingId}/parts", array(record(sku=STRING)), parameters=[key])
        for n in range(1, count + 1):
            self.mock.routes[f"/things/{n}/parts"] = reply([{"sku": f"{n}-{k}"} for k in "ab"])

    def save(self, name: str = "api.json", text: str | None = None) -> Path:
        (self.folder / name).write_text(json.dumps(self.document) if text is None else text)
        return self.folder / name

    def corrections(self, **tables: Json) -> str:
        saved = self.save("corrections.yaml", json.dumps({"version": 1, "tables": tables}))
        return f"--corrections={saved}"

    def run(self, *arguments: str | Path, token: str = "", **variables: str) -> Done:
        env = os.environ | {"APIMETA_API_TOKEN": token, "no_proxy": "*"} | variables
        base_url = f"--base-url={self.mock.url('')}"
        done = run_cli(*arguments, self.save(), base_url, cwd=self.folder, env=env)
        assert "qzxj" not in done.stdout + done.stderr, "a credential was shown"
        return Done(done)

    def read(self, *flags: str | Path, table: str = "things", **variables: str) -> Done:
        return self.run("rows", "--table", table, *flags, **variables)

    def sql(self, text: str, *flags: str) -> Done:
        return self.run("query", "--format=jsonl", "--sql", text, *flags)

    def tables(self, *flags: str) -> dict[str, Json]:
        done = run_cli("tables", self.save(), "--profile=records", "--format=jsonl", *flags)
        return {row["table"]["name"]: row["table"] for row in Done(done).rows if "table" in row}

    @property
    def queries(self) -> list[dict[str, str]]:
        return [request.query for request in self.mock.requests]
