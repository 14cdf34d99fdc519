"""A one-node Trino with the memory connector."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

START_SECONDS = 300
HTTP = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Session:
    def __init__(self, url: str) -> None:
        self.url = url
        self.headers = {"X-Trino-User": "apimeta", "X-Trino-Catalog": "memory"}

    def run(self, sql: str) -> list[Any]:
        rows: list[Any] = []
        request = urllib.request.Request(f"{self.url}/v1/statement", sql.encode(), self.headers)
        while True:
            with HTTP.open(request, timeout=120) as response:
                page = json.load(response)
                if schema := response.headers["X-Trino-Set-Schema"]:
                    self.headers["X-Trino-Schema"] = schema
            if "error" in page:
                raise RuntimeError(f"{page['error']['message']}\nin: {sql[:500]}")
            rows += page.get("data", [])
            if "nextUri" not in page:
                return rows
            request = urllib.request.Request(page["nextUri"], headers=self.headers)


def configure(folder: Path, home: Path, port: int) -> None:
    for part in ["etc/catalog", "plugin"]:
        (folder / part).mkdir(parents=True)
    (folder / "plugin/memory").symlink_to(home / "plugin/memory")
    (folder / "etc/catalog/memory.properties").write_text("connector.name=memory\n")
    settings = {
        "coordinator": "true",
        "node.environment": "test",
        "node.bind-ip": "127.0.0.1",
        "node.internal-address": "127.0.0.1",
        "http-server.http.port": port,
        "discovery.uri": f"http://127.0.0.1:{port}",
    }
    (folder / "etc/config.properties").write_text(
        "".join(f"{k}={v}\n" for k, v in settings.items())
    )


@contextlib.contextmanager
def start() -> Iterator[Callable[[str], list[Any]]]:
    home = Path(sys.prefix) / "opt/trino-server"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    java = [
        Path(os.environ["JAVA_HOME"]) / "bin/java",
        "-Xmx3G",
        "-XX:TieredStopAtLevel=1",
        "-cp",
        f"{home}/lib/*",
    ]
    flags = ["-Djdk.attach.allowAttachSelf=true", "-Dconfig=etc/config.properties"]
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/log", "w") as log:
        configure(Path(folder), home, port)
        server = subprocess.Popen(
            [*map(str, java), *flags, "io.trino.server.TrinoServer"],
            cwd=folder,
            stdout=log,
            stderr=log,
        )
        try:
            deadline = time.monotonic() + START_SECONDS
            while "SERVER STARTED" not in (text := Path(log.name).read_text()):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"Trino did not start:\n{text[-3000:]}")
                time.sleep(0.5)
            yield Session(f"http://127.0.0.1:{port}").run
        finally:
            server.kill()
            server.wait()


def describe(run: Callable[[str], list[Any]], table: str) -> list[tuple[str, str, str]]:
    quoted = table.replace('"', '""')
    return [(row[0], row[1], row[3]) for row in run(f'DESCRIBE "{quoted}"')]
