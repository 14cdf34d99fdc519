"""Generates apimeta.v1 from the repository's protos, before setuptools looks for it."""

import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import setup  # type: ignore[import-untyped]

HERE = Path(__file__).resolve().parent
PROTO = HERE.parent.parent / "proto"
SOURCE = HERE / "src"


def generate_stubs() -> None:
    shutil.rmtree(SOURCE / "apimeta/v1", ignore_errors=True)
    protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{PROTO}"]
    files = sorted(map(str, PROTO.glob("apimeta/v1/*.proto")))
    subprocess.run([*protoc, f"--python_out={SOURCE}", f"--pyi_out={SOURCE}", *files], check=True)
    service = str(PROTO / "apimeta/v1/service.proto")
    subprocess.run([*protoc, f"--grpc_python_out={SOURCE}", service], check=True)
    (SOURCE / "apimeta/v1/__init__.py").touch()


# A source distribution has the stubs already, and no protos.
if not (HERE / "PKG-INFO").exists():
    generate_stubs()
setup()
