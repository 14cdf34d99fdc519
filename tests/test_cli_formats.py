"""The formats of `apimeta catalog`, on what the real service sends."""

import csv
import io
import json
import re

import pytest

from tests.harness import ROOT, run_cli

SHOP = "examples/shop.yaml"


def written(*arguments, stdin=""):
    done = run_cli("catalog", *arguments, stdin=stdin)
    assert done.returncode == 0, done.stderr
    return done.stdout


def rows(*arguments, stdin=""):
    text = written("--format", "csv", *arguments, stdin=stdin)
    return list(csv.DictReader(io.StringIO(text), strict=True))


def api(components, paths):
    """`paths` maps a tag to the component that its one path returns."""
    items = {}
    for tag, name in paths.items():
        content = {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}
        items[f"/{tag}"] = {"get": {"tags": [tag], "responses": {"200": {"content": content}}}}
    top = {"openapi": "3.1.0", "info": {"title": "T", "version": "1"}}
    return json.dumps(top | {"paths": items, "components": {"schemas": components}})


def test_the_manual_shows_the_real_tree():
    assert f"```\n{written(SHOP)}```" in (ROOT / "docs/command.md").read_text("utf-8")


@pytest.mark.parametrize("flags", [[], ["--share-classes"]])
def test_csv_has_a_row_for_each_field(flags):
    records = map(json.loads, written(SHOP, "--format", "jsonl", *flags).splitlines())
    nodes = [record["node"] for record in records if "node" in record]
    fields = [node["id"] for node in nodes if node["type"] == "NODE_TYPE_FIELD"]
    assert sorted(row["id"] for row in rows(SHOP, SHOP, *flags)) == sorted(fields * 2)


def test_csv_names_the_datasets_of_a_field():
    by_name = {row["field"]: row for row in rows(SHOP)}
    email, city = by_name["email"], by_name["city"]
    assert (email["datasets"], email["nested_in"]) == ("customersCustomerId", "")
    assert (email["document"], email["description"]) == (
        "shop/customers.yaml",
        "Where receipts go.",
    )
    assert city["datasets"] == ""
    assert city["nested_in"] == "customersCustomerId|customersCustomerIdOrders|ordersOrderId"


def test_csv_keeps_awkward_text_in_its_cell():
    text = 'One, "two"\nthree; größe'
    document = api({"A": {"properties": {"=1+1": {"description": text}}}}, {"a": "A"})
    assert [(r["field"], r["description"]) for r in rows("-", stdin=document)] == [("'=1+1", text)]


@pytest.mark.parametrize("flags", [[], ["--share-classes"]])
def test_classes_that_loop_are_written_once_across_many_batches(flags):
    def properties(i):
        return {f"f{j}": {"$ref": f"#/components/schemas/C{(i + j) % 200}"} for j in range(20)}

    components = {f"C{i}": {"properties": properties(i)} for i in range(200)}
    document = api(components, {"a": "C0", "b": "C0"})
    copies = 1 if flags else 2
    assert len(rows("-", *flags, stdin=document)) == 4000 * copies
    tree = written("-", *flags, stdin=document)
    assert len(re.findall(r"─ class C\d+\n", tree)) == 199 * copies
    diagram = written("-", "--format", "mermaid", *flags, stdin=document)
    assert diagram.count("||--o|") == 4000 * copies


def test_several_documents_make_one_diagram():
    diagram = written(SHOP, SHOP, "--format", "mermaid")
    entities = re.findall(r"^  (e\d+)\[", diagram, re.MULTILINE)
    assert diagram.count("erDiagram") == 1 and len(set(entities)) == len(entities) == 22
    assert set(re.findall(r"\be\d+\b", diagram)) == set(entities)


@pytest.mark.parametrize("format", ["tree", "jsonl", "csv", "mermaid"])
def test_files_that_are_mapped_side_by_side_come_in_order(tmp_path, server, format):
    """With --server they are mapped one after another, and rendered by the command."""
    specs = [tmp_path / f"{number}.json" for number in range(12)]
    for number, spec in enumerate(specs):
        fields = {f"é{i}": {"description": "<b>"} for i in range(5000 if number % 4 == 0 else 1)}
        body = {"content": {"application/json": {"schema": {"properties": fields}}}}
        paths = {"/a": {"get": {"responses": {"200": body}}}}
        spec.write_text(
            json.dumps({"openapi": "3.1.0", "info": {"title": spec.stem}, "paths": paths})
        )
    specs[5].write_text("{")
    here = run_cli("catalog", *specs, "-f", format, "--quiet")
    there = run_cli("catalog", *specs, "-f", format, "--quiet", "--server", server.address)
    assert (here.returncode, here.stderr) == (1, there.stderr) and "5.json" in here.stderr
    assert here.stdout == there.stdout != ""
