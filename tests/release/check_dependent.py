"""The Bazel project of docs/deploying.md, on this repository's last commit."""

import re
import shutil
import subprocess

import pytest

from tests.harness import ROOT, run, start_server

# Compiles faster, and downloads nothing.
BUILD_FLAGS = [
    "--copt=-O0",
    "--copt=-U_FORTIFY_SOURCE",
    f"--override_repository=rules_java_builtin={ROOT}/bazel/no_java",
]


def write_project(folder):
    """Each block of the page that starts with a file's name in a comment is that file."""
    page = (ROOT / "docs/deploying.md").read_text()
    commit = run("git", "rev-parse", "HEAD").stdout.strip()
    page = page.replace("GIT_URL", ROOT.as_uri()).replace("COMMIT", commit)
    files = dict(re.findall(r"^```\w+\n(?:#|//) (\S+)\n(.*?)^```", page, re.M | re.S))
    for name in ["WORKSPACE", ".bazelrc", "BUILD.bazel", "main.cc"]:
        (folder / name).write_text(files[name])
    shutil.copy(ROOT / ".bazelrc.env", folder)


@pytest.mark.dependent
def test_another_project_uses_the_core_and_the_client(tmp_path):
    write_project(tmp_path)
    try:
        subprocess.run(["bazel", "build", *BUILD_FLAGS, "//:main"], cwd=tmp_path, check=True)
        with start_server() as server:
            done = run(tmp_path / "bazel-bin/main", server.address, cwd=tmp_path)
    finally:
        # This also stops that project's Bazel server.
        subprocess.run(["bazel", "clean", "--expunge"], cwd=tmp_path, check=True)
    assert done.returncode == 0, done.stderr
    in_process, through_server = done.stdout.split("Through the server:\n")
    assert in_process == through_server and '"nickname"' in in_process
