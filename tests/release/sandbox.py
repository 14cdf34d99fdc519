"""Runs the packaged programs where they can see neither the checkout nor the toolchain."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from tests.harness import ROOT, TIMEOUT_SECONDS, run

# The same paths in every sandbox.
DOCUMENTS = "/tmp/documents"
MAIN_JOB = ["catalog", f"{DOCUMENTS}/shop.yaml", "--format", "jsonl"]


@dataclass
class Server:
    address: str
    pid: int
    sandbox: subprocess.Popen[str]

    def terminate(self) -> None:
        os.kill(self.pid, signal.SIGTERM)  # bubblewrap passes no signal on.

    def wait(self, seconds: float = TIMEOUT_SECONDS) -> int:
        return self.sandbox.wait(seconds)


@dataclass(frozen=True)
class Sandbox:
    """A read-only file system, given as bubblewrap's options, with the package at `prefix`."""

    options: list[str]
    prefix: str
    server: list[str]
    env: Mapping[str, str] = field(default_factory=dict)

    def with_file(self, source: Path, target: str) -> "Sandbox":
        return replace(self, options=[*self.options, "--ro-bind", str(source), target])

    def with_env(self, env: Mapping[str, str]) -> "Sandbox":
        return replace(self, env={**self.env, **env})

    def run(self, *command: str) -> subprocess.CompletedProcess[str]:
        return run(*self._bubblewrap(), *command)

    def cli(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        return self.run(f"{self.prefix}/bin/apimeta", *arguments)

    @contextlib.contextmanager
    def serve(self, *flags: str) -> Iterator[Server]:
        """Starts the server. The flags must keep it on loopback."""
        command = [*self._bubblewrap(), "--info-fd", "1", *self.server, *flags]
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True)
        try:
            assert process.stdout and process.stderr
            line = process.stderr.readline()
            listening = re.search(r"listening on (127[\d.]+:\d+)", line)
            assert listening, f"the server did not start: {line}"
            log = threading.Thread(target=sys.stderr.writelines, args=[process.stderr], daemon=True)
            log.start()
            yield Server(listening[1], json.load(process.stdout)["child-pid"], process)
        finally:
            process.kill()
            process.wait()

    def _bubblewrap(self) -> list[str]:
        documents = self.with_file(ROOT / "examples", DOCUMENTS)
        command = ["bwrap", "--unshare-user", "--die-with-parent", *documents.options]
        command += ["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/", "--chdir", "/"]
        command += ["--clearenv"]
        for name, value in self.env.items():
            command += ["--setenv", name, value]
        return command


def unpack_tarball(tarball: Path, folder: Path) -> Sandbox:
    """This machine's system, and the package at a path that it was not made for."""
    subprocess.run(["tar", "-xf", tarball, "--strip-components=1", "-C", folder], check=True)
    options = []
    for system in ["/usr", "/bin", "/lib", "/lib64", "/etc"]:
        options += ["--ro-bind", system, system]
    prefix = "/home/my tools/apimeta"
    return Sandbox(options, prefix, [f"{prefix}/bin/apimeta-server"]).with_file(folder, prefix)


def unpack_image(archive: Path, folder: Path) -> Sandbox:
    """The image's root alone, with the user, entry point and environment of its configuration."""
    subprocess.run(["tar", "-xf", archive, "-C", folder], check=True)
    [manifest] = json.loads((folder / "index.json").read_bytes())["manifests"]
    tag = manifest["annotations"]["org.opencontainers.image.ref.name"]
    unpack = ["umoci", "unpack", "--rootless", "--image", f"{folder}:{tag}", f"{folder}/bundle"]
    subprocess.run(unpack, check=True)

    def blob(digest: str) -> bytes:
        return (folder / "blobs" / digest.replace(":", "/")).read_bytes()

    config = json.loads(blob(json.loads(blob(manifest["digest"]))["config"]["digest"]))["config"]
    user, group = config["User"].split(":")
    options = ["--uid", user, "--gid", group, "--bind", f"{folder}/bundle/rootfs", "/"]
    env = dict(entry.split("=", 1) for entry in config["Env"])
    return Sandbox(options, "/opt/apimeta", config["Entrypoint"], env)
