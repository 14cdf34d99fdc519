"""Runs the examples of README.md and docs/, each a fenced `sh` block."""

import json
import re

import pytest

from tests.harness import CLI, ROOT, run
from tests.manual import blocks_of

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
DEFAULT_ADDRESS = re.compile(r"\b(?:localhost|127\.0\.0\.1):50051\b")
CALL = re.compile(r"\bgrpcurl +-.*")


def examples_in(page):
    return [block.replace("\\\n", "") for block in blocks_of(page, "sh") if CALL.search(block)]


EXAMPLES = {
    f"{page.name}-{number}": example
    for page in PAGES
    for number, example in enumerate(examples_in(page), 1)
}


def with_built_command(example, tracker):
    return example.replace("./dev apimeta", str(CLI)).replace("http://127.0.0.1:8080", tracker)


def test_no_example_escapes():
    assert EXAMPLES
    for page in PAGES:
        found = CALL.findall("".join(examples_in(page)))
        assert len(found) == len(CALL.findall(page.read_text())), f"{page}: use a ```sh block"


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_works(name, reading_server, tracker):
    server, example = reading_server, with_built_command(EXAMPLES[name], tracker)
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
    if "RowService/" in example:
        assert "READ_END_LIMIT" in done.stdout


def follow(page, folder, more=""):
    """Runs the page's commands, and then `more`, with `folder` for /tmp."""
    script = ("".join(blocks_of(page, "sh")) + more).replace("/tmp/", f"{folder}/")
    script = script.replace("./dev example", f"python examples/tracker_api.py {CLI}")
    done = run("bash", "-euc", script.replace("./dev apimeta", str(CLI)))
    assert done.returncode == 0, done.stderr
    return done


def test_the_guide_to_querying_works(tmp_path):
    (corrections,) = blocks_of("docs/querying.md", "yaml")
    (tmp_path / "fix.yaml").write_text(corrections)
    more = "./dev example rows --table issues --corrections /tmp/fix.yaml"
    errors = follow("docs/querying.md", tmp_path, more).stderr
    assert "warning" not in errors and errors.endswith("72 rows from 3 requests\n")


def test_the_guide_to_loading_can_be_repeated(tmp_path):
    """Also for the comments, which are a child table that is read whole each time."""
    again = (
        "./dev example extract-data --records --output-dir /tmp/incoming --state /tmp/state.json"
    )
    follow("docs/extracting.md", tmp_path, again)
    assert len(list(tmp_path.glob("incoming/*/issues_comments-*"))) == 2


@pytest.mark.parametrize(
    ("page", "files"),
    [
        ("extracting.md", "incoming/*/issues-*"),
        ("engines.md", "overlay.yaml"),
        ("inventory.md", "register.csv"),
        ("exports.md", "apis.jsonl"),
        ("diff.md", "next"),
    ],
)
def test_a_guide_writes_its_file_once(tmp_path, page, files):
    follow(f"docs/{page}", tmp_path)
    assert len(list(tmp_path.glob(files))) == 1
