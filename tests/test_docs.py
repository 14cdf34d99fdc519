"""Runs the grpcurl examples of README.md and docs/, each a fenced `sh` block."""

import json
import re

import pytest

from tests.harness import ROOT, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
DEFAULT_ADDRESS = re.compile(r"\b(?:localhost|127\.0\.0\.1):50051\b")
CALL = re.compile(r"\bgrpcurl +-.*")


def examples_in(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    return [block.replace("\\\n", "") for block in blocks if CALL.search(block)]


EXAMPLES = {
    f"{page.name}-{number}": example
    for page in PAGES
    for number, example in enumerate(examples_in(page), 1)
}


def test_no_example_escapes():
    assert EXAMPLES
    for page in PAGES:
        found = CALL.findall("".join(examples_in(page)))
        assert len(found) == len(CALL.findall(page.read_text())), f"{page}: use a ```sh block"


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_works(name, server):
    example = EXAMPLES[name]
    # Nothing but this test's server may be called.
    assert all(DEFAULT_ADDRESS.search(call) for call in CALL.findall(example))
    assert not re.search(r"""\burl["']?:""", example)
    script = DEFAULT_ADDRESS.sub(server.address, example).replace("./dev run ", "")
    done = run("bash", "-euo", "pipefail", "-c", script)
    assert done.returncode == 0 and done.stdout, done.stderr
    if "Health/Check" in example:
        assert '"status": "SERVING"' in done.stdout
    if "MetadataService/" in example:
        last = json.loads(run("jq", "-s", "last", stdin=done.stdout).stdout)
        assert last["summary"]["paths_mapped"] > 0
