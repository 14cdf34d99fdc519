"""`apimeta diff` as a gate in CI: waivers, an empty baseline, folders and git revisions."""

import json
import shutil

import pytest
import yaml

from tests.harness import ROOT, run, run_cli

PHONE = "        status:", "        phone: {type: string}\n        status:"
AMOUNT = "amount:\n      type: number", "amount:\n      type: string"


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    done = run("git", *identity, *arguments, cwd=folder)
    assert done.returncode == 0, done.stderr


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def repository(tmp_path):
    """Two committed APIs under apis/. Since then, a file that one refers to has gained a phone."""
    shutil.copytree(ROOT / "examples/shop", tmp_path / "apis/shop")
    for name in ["shop.yaml", "tracker.yaml"]:
        shutil.copy(ROOT / "examples" / name, tmp_path / "apis")
    git(tmp_path, "init", "--initial-branch=main")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "--message", "First")
    edit(tmp_path / "apis/shop/orders.yaml", *PHONE)
    return tmp_path


def gate(repository, *flags, specs=("main:apis/shop.yaml", "apis/shop.yaml")):
    return run_cli("diff", *specs, "--fail-on", "breaking,pii", *flags, cwd=repository)


def waive_all(repository, **more):
    file = yaml.safe_load(gate(repository, "--format", "waivers", **more).stdout)
    for waiver in file["waivers"]:
        waiver["reason"] = "Agreed"
    (repository / "waivers.yaml").write_text(yaml.safe_dump(file))


def test_a_revision_has_its_own_referenced_files(repository):
    done = gate(repository)
    assert done.returncode == 3 and "Order.phone added" in done.stdout
    inside = run_cli("diff", "main:./shop.yaml", "shop.yaml", cwd=repository / "apis")
    assert inside.stdout == done.stdout


def test_the_summary_says_what_was_not_compared(repository):
    assert "not compared: " in gate(repository).stderr
    summary = json.loads(gate(repository, "-f", "jsonl").stdout.splitlines()[-1])["summary"]
    assert any("pattern" in entry for entry in summary["notCompared"])


def test_an_unknown_revision_is_no_empty_baseline(repository):
    done = gate(repository, "--empty-baseline", specs=["mian:apis/shop.yaml", "apis/shop.yaml"])
    assert done.returncode == 1 and "mian" in done.stderr


def test_a_new_api_needs_an_empty_baseline(repository):
    shutil.copy(repository / "apis/shop.yaml", repository / "apis/new.yaml")
    specs = ["main:apis/new.yaml", "apis/new.yaml"]
    refused = gate(repository, specs=specs)
    assert refused.returncode == 1 and "--empty-baseline" in refused.stderr
    done = gate(repository, "--empty-baseline", specs=specs)
    assert done.returncode == 3 and "EMAIL" in done.stdout and "Breaking" not in done.stdout
    assert "does not exist, so" in done.stderr
    assert gate(repository, "--empty-baseline", specs=specs[1:]).stdout == done.stdout


def test_folders_are_compared_api_by_api(repository):
    (repository / "apis/tracker.yaml").rename(repository / "apis/issues.yaml")
    done = gate(repository, "-f", "jsonl", specs=["main:apis", "apis"])
    changes = [json.loads(line).get("change") for line in done.stdout.splitlines()]
    assert {(c["api"], c["kind"].removeprefix("CHANGE_KIND_")) for c in changes if c} == {
        ("issues.yaml", "DATASET_ADDED"),
        ("shop.yaml", "FIELD_ADDED"),
        ("tracker.yaml", "DATASET_REMOVED"),
    }
    assert done.returncode == 3


def test_the_summary_of_folders_counts_the_files_that_are_no_api(repository):
    (repository / "apis/events.yaml").write_text("asyncapi: 3.0.0")
    others = len(list((repository / "apis/shop").glob("*.yaml"))) + 1
    done = gate(repository, specs=["main:apis", "apis"])
    assert f"{others} files without an API" in done.stderr.partition("not compared:")[2]


def test_a_linked_folder_and_a_misspelt_api_are_not_passed_over(repository):
    (repository / "links").mkdir()
    (repository / "links/apis").symlink_to(repository / "apis")
    assert gate(repository, "--empty-baseline", specs=["links"]).returncode == 3
    edit(repository / "apis/tracker.yaml", "openapi:", "openApi:")
    assert gate(repository, "--empty-baseline", specs=["apis"]).returncode == 1


def test_a_broken_api_of_a_folder_fails_the_gate(repository):
    (repository / "apis/tracker.yaml").write_text("openapi: [")
    done = gate(repository, specs=["main:apis", "apis"])
    assert done.returncode == 1 and "Order.phone" in done.stdout and "tracker.yaml" in done.stderr


@pytest.mark.parametrize(
    "specs", [["main:apis", "apis"], ["main:apis/shop.yaml", "apis/shop.yaml"]]
)
def test_a_waiver_accepts_its_change_alone(repository, specs):
    waive_all(repository, specs=specs)
    done = gate(repository, "--waivers", "waivers.yaml", specs=specs)
    assert done.returncode == 0 and "Agreed" in done.stdout and "1 waived" in done.stderr
    edit(repository / "apis/shop/common.yaml", *AMOUNT)
    assert gate(repository, "--waivers", "waivers.yaml", specs=specs).returncode == 3


def test_a_waiver_ends_when_the_values_change(repository):
    waive_all(repository)
    edit(repository / "apis/shop/orders.yaml", "phone: {type: string}", "phone: {type: integer}")
    done = gate(repository, "--waivers", "waivers.yaml")
    assert done.returncode == 3 and "no change fits the waiver" in done.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version: 1\nwaivers: [{change: field-added Order.phone}]", "needs a 'reason'"),
        ("version: 1\nwaivers: [{reason: Why}]", "names no 'change'"),
        ("version: 2\nwaivers: []", "version"),
        ("waivers: []", "version"),
    ],
)
def test_a_bad_file_of_waivers_is_refused(repository, text, cause):
    (repository / "waivers.yaml").write_text(text)
    done = gate(repository, "--waivers", "waivers.yaml")
    assert done.returncode == 1 and cause in done.stderr


def test_the_docs_waivers_work(repository):
    page = (ROOT / "docs/diff.md").read_text()
    (repository / "waivers.yaml").write_text(page.split("```yaml\n")[1].split("```")[0])
    edit(repository / "apis/shop/common.yaml", *AMOUNT)
    done = gate(repository, "--waivers", "waivers.yaml")
    assert done.returncode == 0 and "2 waived" in done.stderr
