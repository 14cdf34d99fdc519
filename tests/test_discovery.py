"""Discovery and `apimeta diff`, as the command gives them."""

import json
import shutil

import pytest
import yaml

from tests.harness import ROOT, protos, run_cli

SHOP = ROOT / "examples/shop.yaml"


@pytest.fixture
def release(tmp_path):
    """The example, with changes in files that the old version has under the same names."""
    shutil.copytree(ROOT / "examples", tmp_path / "new")

    def edit(name, old, new):
        path = tmp_path / "new/shop" / name
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))
        return tmp_path / "new/shop.yaml"

    return edit


def test_only_pii_keeps_the_way_to_personal_data():
    rows = run_cli("catalog", SHOP, "--only-pii", "-f", "csv").stdout
    assert "email,STRING" in rows and ",EMAIL,true,0.95" in rows and "shipTo" in rows
    assert "quantity" not in rows and "Inventory" not in rows


def test_a_diagram_of_one_schema_has_its_keys_and_references():
    diagram = run_cli("catalog", SHOP, "--only-schema", "Sales", "-f", "mermaid").stdout
    assert "INTEGER id PK" in diagram and 'STRING email "PII EMAIL"' in diagram
    assert '"refers by customerId"' in diagram and 'productId"' not in diagram
    assert "Choose among: Sales, Inventory" in run_cli("catalog", SHOP, "--only-schema", "x").stderr


def test_the_docs_rules_file_works(tmp_path):
    rules = tmp_path / "rules.yaml"
    rules.write_text((ROOT / "docs/discovery.md").read_text().split("```yaml\n")[1].split("```")[0])
    done = run_cli("catalog", SHOP, "--rules", rules)
    assert "warning" not in done.stderr and "PII PURCHASE" in done.stdout
    assert "key customerId" in done.stdout and done.stdout.count("products (id)") == 1
    rules.write_text("rules: [{name: [x]}]")
    assert "name" in run_cli("catalog", SHOP, "--rules", rules).stderr.split("'references'")[1]


def test_starlake_gets_tags_and_keys_beside_the_users(tmp_path):
    project = shutil.copytree(ROOT / "examples/starlake", tmp_path / "project")
    sales = project / "metadata/load/sales"
    file = sales / "customers.sl.yml"
    file.write_text(file.read_text().replace("    privacy:", "    tags: [mine]\n    privacy:"))
    flags = ["starlake", "--config", "store", "--tag-pii", "--add-keys"]
    assert run_cli(*flags, cwd=project).returncode == 0
    customers, lines = (
        yaml.safe_load((sales / f"{name}.sl.yml").read_text())["table"]
        for name in ["customers", "order_lines"]
    )
    assert customers["primaryKey"] == ["id"]
    assert customers["attributes"][1]["tags"] == ["mine", "pii", "email"]
    assert customers["attributes"][3]["attributes"][0]["tags"] == ["pii", "address"]
    assert lines["attributes"][0]["foreignKey"] == "sales.orders.id"
    assert run_cli(*flags, cwd=project).stdout == ""


def test_a_piped_version_does_not_borrow_the_other_versions_files():
    done = run_cli("diff", "-", "shop.yaml", stdin=SHOP.read_text(), cwd=SHOP.parent)
    assert done.returncode == 1 and "git revision" in done.stderr


def test_the_docs_show_the_real_report(release, server):
    release("common.yaml", "amount:\n      type: number", "amount:\n      type: string")
    release("orders.yaml", "        status:", "        phone: {type: string}\n        status:")
    new = release("products.yaml", "    id:", "    sku: {type: string}\n    id:")
    done = run_cli("diff", SHOP, new, "--server", server.address)
    assert done.returncode == 0 and "3 changes (1 breaking, 1 exposing" in done.stderr
    for part in done.stdout.split("\n\n"):
        assert part in (ROOT / "docs/diff.md").read_text()


@pytest.mark.parametrize(
    ("gate", "status"), [("breaking", 0), ("pii", 3), ("any", 3), ("breaking,pii", 3)]
)
def test_fail_on_is_a_gate(release, gate, status):
    new = release(
        "orders.yaml", "        status:", "        phone: {type: string}\n        status:"
    )
    assert run_cli("diff", SHOP, new, "--fail-on", gate).returncode == status
    assert run_cli("diff", SHOP, SHOP, "--fail-on", gate).returncode == 0


@pytest.mark.parametrize("command", ["catalog", "diff", "starlake"])
def test_a_rule_for_no_field_gets_a_warning(command, tmp_path):
    rules = tmp_path / "rules.yaml"
    rules.write_text("rules: [{classification: X, fields: [Product.name, Products.name]}]")
    more = {"diff": [SHOP], "starlake": ["--tag-pii", "--output-dir", tmp_path / "out"]}
    done = run_cli(command, SHOP, *more.get(command, []), "--rules", rules)
    assert "'Products.name'" in done.stderr and "'Product.name'" not in done.stderr


def test_a_gate_that_cannot_fail_is_refused(tmp_path):
    (rules := tmp_path / "rules.yaml").write_text("skipClassification: true")
    for flags in [["--skip-classification"], ["--rules", rules]]:
        done = run_cli("diff", SHOP, SHOP, "--fail-on", "pii", *flags)
        assert done.returncode == 1 and "could never fail" in done.stderr


def test_rules_that_starlake_would_not_use_are_refused(tmp_path):
    done = run_cli("starlake", SHOP, "--output-dir", tmp_path, "--rules", "rules.yaml")
    assert done.returncode == 2 and "--tag-pii or --add-keys" in done.stderr


@pytest.mark.parametrize("flag", ["--rules", "--server", "--schema"])
def test_an_empty_value_is_not_taken_for_none(flag):
    done = run_cli("catalog", SHOP, flag, "")
    assert done.returncode == 2 and f"{flag}: the value is empty" in done.stderr


def test_markdown_keeps_a_name_as_text(release):
    new = release("products.yaml", "    id:", '    "`@all <b>\\n# x": {type: string}\n    id:')
    assert (
        "- `` Product.`@all <b>\\u000a# x `` added: `string`\n"
        in run_cli("diff", SHOP, new, "-f", "markdown").stdout
    )
    records = [
        json.loads(line) for line in run_cli("diff", SHOP, new, "-f", "jsonl").stdout.splitlines()
    ]
    assert [next(iter(record)) for record in records] == ["change", "summary"]


def test_an_error_names_its_version(release):
    done = run_cli("diff", SHOP, release("common.yaml", "Money:", "Money: ["))
    assert done.returncode == 1 and "In the new version: 'shop/common.yaml'" in done.stderr


def test_the_rpc_compares_two_texts(server):
    text = (ROOT / "examples/starlake/metadata/extract/openapi/store.yaml").read_text()
    request = protos().DiffCatalogsRequest(
        old_source={"text": text}, new_source={"text": text.replace("sku:", "code:")}
    )
    (batch,) = server.stub.DiffCatalogs(request)
    assert [change.field for change in batch.changes] == ["sku", "code"]
