"""The public documents that the labels are about. None of them is kept in the project."""

import os
import subprocess
import tarfile
from pathlib import Path

from tests import corpus


def tarball_of(package: str) -> Path:
    """Downloads an npm package once. None of its code is run."""
    folder = Path(os.environ["LABELLED_PACKAGES"]) / package
    if not any(folder.glob("*.tgz")):
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(
            ["npm", "pack", "--silent", "--ignore-scripts", package],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
    return next(folder.glob("*.tgz"))


def content_of(document: str) -> bytes:
    """`document` is a path in the corpus, or a file of an npm package: "sdk@1.2.0:openapi.json"."""
    if (corpus.folder() / document).exists():
        return (corpus.folder() / document).read_bytes()
    package, _, path = document.partition(":")
    with tarfile.open(tarball_of(package)) as files:
        member = next(file for file in files if file.name.partition("/")[2] == path)
        content = files.extractfile(member)
        assert content is not None, f"{document} is not a file"
        return content.read()
