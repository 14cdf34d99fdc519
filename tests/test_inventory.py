"""`apimeta inventory` and BuildInventory: sources, the register, entities and references."""

import csv
import io
import json
import shutil

import grpc
import pytest

from tests.changing_api import content, record, ref
from tests.harness import ROOT, protos, reason_of, run_cli, start_server
from tests.process_memory import SANITIZED
from tests.resolver_call import ResolverCall, answers_from

EXAMPLES = ROOT / "examples"
MANIFEST = ["--manifest", EXAMPLES / "apis.yaml"]
FORMATS = ["summary", "jsonl", "pii-csv", "html", "datahub", "openmetadata"]
TEXT, NUMBER = {"type": "string"}, {"type": "integer"}


def lines_of(key, *arguments):
    done = run_cli("inventory", *arguments, "-f", "jsonl")
    return [line[key] for line in map(json.loads, done.stdout.splitlines()) if key in line]


def rows_of(*arguments):
    done = run_cli("inventory", *arguments, "-f", "pii-csv")
    assert done.returncode == 0, done.stderr
    return list(csv.DictReader(io.StringIO(done.stdout)))


def document(title, lists, host="example.com", schemas=None):
    """An API in which each path of `lists` lists its record."""
    paths = {
        path: {"get": {"responses": {"200": content({"type": "array", "items": schema})}}}
        for path, schema in lists.items()
    }
    info, servers = {"title": title, "version": "2"}, [{"url": f"https://api.{host}"}]
    parts = {"openapi": "3.1.0", "info": info, "servers": servers, "paths": paths}
    return json.dumps(parts | {"components": {"schemas": schemas or {}}})


@pytest.fixture
def folder(tmp_path):
    def with_documents(*texts):
        for number, text in enumerate(texts):
            (tmp_path / f"{number:04}.json").write_text(text)
        return tmp_path

    return with_documents


def across(*arguments):
    return {
        (r["fromId"].split("/")[0], r["fromFields"][0], r["toId"].split("/")[0])
        for r in lines_of("relation", *arguments)
        if r["fromId"].split("/")[0] != r["toId"].split("/")[0]
    }


def test_the_register_has_every_carrier():
    rows = {
        (r["method"], r["path"], r["direction"], r["carrier"], r["field"], r["expanded_at"])
        for r in rows_of(EXAMPLES / "billing.yaml")
    }
    assert rows >= {
        ("GET", "/invoices", "request", "query", "email", ""),
        ("GET", "/invoices", "response", "body", "billingAddress.city", ""),
        ("POST", "/mandates", "request", "form", "iban", ""),
        ("POST", "invoicePaid", "webhook", "body", "email", ""),
        ("GET", "/payments", "response", "body", "cardLast4", ""),
        ("GET", "/payments", "response", "body", "invoice.email", "invoice"),
    }
    logins = {(row["api"], row["owner"], row["needs_login"]) for row in rows_of(*MANIFEST)}
    assert {("Shop", "storefront", "false"), ("Billing", "finance", "true")} <= logins


def test_past_the_budget_every_field_is_still_named(folder):
    schemas = {f"T{i}": record(a=ref(f"T{i + 1}"), b=ref(f"T{i + 1}")) for i in range(40)}
    schemas["T40"] = record(email=TEXT, workEmail=TEXT, iban=TEXT, again=ref("T0"))
    done = run_cli(
        "inventory", folder(document("A", {"/t": ref("T0")}, schemas=schemas)), "-f", "pii-csv"
    )
    fields = {row["field"] for row in csv.DictReader(io.StringIO(done.stdout))}
    assert {field.split(".")[-1] for field in fields} == {"email", "workEmail", "iban"}
    assert len(fields) < 10 and "--unfold-fields" in done.stderr


def test_a_cell_of_the_register_is_no_formula(folder):
    (row,) = rows_of(folder(document("=1+1", {"/t": record(**{'@a,"email': TEXT})})))
    assert (row["api"], row["field"]) == ("'=1+1", "'@a,\"email")


def test_the_graph_is_the_catalogs():
    catalog = run_cli("catalog", EXAMPLES / "shop.yaml", "--share-classes", "-f", "jsonl").stdout
    for key in ["node", "relation"]:
        expected = [line[key] for line in map(json.loads, catalog.splitlines()) if key in line]
        assert lines_of(key, EXAMPLES / "shop.yaml") == expected != []


def test_ids_differ_even_if_titles_do_not(folder):
    specs = folder(*[document("A", {"/t": record(id=TEXT)})] * 3)
    ids = [node["id"] for node in lines_of("node", specs)]
    assert len(ids) == len(set(ids))
    assert [api["name"] for api in lines_of("api", specs)] == ["A", "A 2", "A 2_2"]
    assert "the same ids" in run_cli("catalog", *specs.iterdir()).stderr
    assert (
        "the same ids" not in run_cli("catalog", specs / "0000.json", EXAMPLES / "shop.yaml").stderr
    )


def test_entities_match_by_name_and_fields(folder):
    bank = record(id=TEXT, iban=TEXT, balance=NUMBER, currency=TEXT)
    specs = folder(
        document("A", {"/customers": record(id=TEXT, email=TEXT), "/accounts": bank}),
        document("B", {"/v1/Customers": record(id=TEXT, email=TEXT, plan=TEXT)}),
        document("C", {"/accounts": record(id=TEXT, name=TEXT, seats=NUMBER, currency=TEXT)}),
        document("D", {"/accounts": bank}),
    )
    entities = lines_of("entity", specs)
    assert [(e["name"], [m["api"] for m in e["members"]]) for e in entities] == [
        ("account", ["A", "D"]),
        ("customer", ["B", "A"]),
    ]
    assert "email" in entities[1]["members"][1]["guess"]["evidence"][1]
    assert lines_of("entity", *sorted(specs.iterdir(), reverse=True)) == entities


def test_namesakes_under_other_parents_are_no_entity(folder):
    asset = record(id=TEXT, size=NUMBER, downloads=NUMBER, mime=TEXT)
    paths = ["/releases/{id}/assets", "/issues/{id}/assets"]
    assert lines_of("entity", folder(*(document(path, {path: asset}) for path in paths))) == []


def test_references_stay_in_their_system(folder):
    assert across(*MANIFEST) == {
        ("Billing", "orderId", "Shop"),
        ("Billing", "customerId", "Shop"),
        ("Support", "invoiceId", "Billing"),
    }
    orders = {"/orders": record(id=TEXT, depot_id=TEXT)}
    depots = document("B", {"/depots": record(id=TEXT)})
    specs = folder(document("A", orders), depots, document("C", orders, "example.org"))
    assert across(specs) == {("A", "depot_id", "B")}
    nested = document("B", {"/games/{id}/depots": record(id=TEXT)})
    assert across(folder(document("A", orders), nested)) == set()


def test_an_id_in_a_part_or_a_path_leads_across(folder):
    lists = {
        "/carts": record(line=record(productId=TEXT)),
        "/products/{productId}/stars": record(n=NUMBER),
    }
    specs = folder(document("A", lists), document("B", {"/products": record(id=TEXT)}))
    assert across(specs) == {("A", "line.productId", "B"), ("A", "{productId}", "B")}


def test_filters_undeclared_parameters_and_proxy_headers_are_in_the_register(folder):
    parameters = [
        {"name": "phone__icontains", "in": "query"},
        {"name": "X-Forwarded-For", "in": "header"},
        {"name": "Authorization", "in": "header", "required": True},
    ]
    paths = {"/a/{email}": {"delete": {"parameters": parameters}}}
    rows = rows_of(folder(json.dumps({"openapi": "3.1.0", "paths": paths})))
    assert [row["classification"] for row in rows] == ["EMAIL", "PHONE", "IP_ADDRESS"]
    assert rows[0]["needs_login"] == "true"


def test_a_pattern_chooses_among_namesakes(folder):
    def sid(prefix):
        return TEXT | {"pattern": f"^{prefix}[0-9a-f]{{32}}$"}

    calls = record(sid=sid("CA"), chat_service_sid=sid("IS"), service_sid=sid("XX"))
    specs = folder(
        document("A", {"/Calls": calls}),
        document("B", {"/Services": record(sid=sid("MG"))}),
        document("C", {"/Services": record(sid=sid("IS"))}),
    )
    assert across(specs) == {("A", "chat_service_sid", "C")}


@pytest.mark.parametrize("format", FORMATS)
def test_an_api_that_cannot_be_read_stops_no_other(folder, format):
    good = document("Good", {"/users": record(id=TEXT, email=TEXT)})
    specs = folder("{openapi: [", '{"name": "no API"}', good + " " * 300_000, good)
    flags = ["-f", format, "--max-document-bytes", "100000"]
    done = run_cli("inventory", specs, specs / "absent.yaml", *flags)
    assert done.returncode == 1 and "Good" in done.stdout
    assert "1 API," in done.stderr and "3 APIs could not be read; 1 other file" in done.stderr
    assert "api-unreadable" not in done.stderr
    assert all(
        f"{name}: error" in done.stderr for name in ["0000.json", "0002.json", "absent.yaml"]
    )


def test_the_limits_hold_for_each_api(folder):
    specs = folder(*[document("A", {"/t": record(id=TEXT)}) + " " * 40_000] * 1100)
    done = run_cli(
        "inventory",
        specs,
        "--max-documents",
        "2",
        "--max-call-bytes",
        "1MB",
        "--max-memory-bytes",
        # Under a sanitizer, a freed document stays charged.
        "1GiB" if SANITIZED else "32MiB",
    )
    assert done.returncode == 0 and "1100 APIs" in done.stderr


@pytest.mark.parametrize("format", FORMATS)
def test_a_grpc_caller_gets_the_commands_text(server, format):
    specs = [EXAMPLES / "billing.yaml", EXAMPLES / "support.yaml"]
    name = "TEXT" if format == "summary" else format.upper().replace("-", "_")
    request = protos().BuildInventoryRequest(
        apis=[{"source": {"text": spec.read_text(), "uri": spec.name}} for spec in specs],
        render={"format": f"RENDER_FORMAT_{name}"},
    )
    text = "".join(batch.text for batch in server.stub.BuildInventory(request))
    assert text.replace("\r\n", "\n") == run_cli("inventory", *specs, "-f", format).stdout


def test_each_source_is_asked_for_in_its_turn(server):
    files = {name: (EXAMPLES / name).read_text() for name in ["billing.yaml", "support.yaml"]}
    events = []

    def answerer(questions):
        events.extend(question.uri for question in questions)
        return answers_from(files)(questions)

    job = protos().JobRequest(inventory={"apis": [{"source": {"uri": uri}} for uri in files]})
    for batch in ResolverCall(server.stub, job, answerer):
        events.extend(api.name for api in batch.inventory.apis)
    assert events == ["billing.yaml", "Billing", "support.yaml", "Support"]
    assert batch.inventory.summary.references == 1


def test_a_url_that_fails_is_one_failed_api(mock):
    mock.routes = {"/a": document("A", {}), "/big": " " * 200_000}
    sources = [{"source": {"url": mock.url(path)}} for path in ["/big", "/none?key=secret", "/a"]]
    with start_server("--allow-fetch", "127.0.0.1", "--max-document-bytes", "100000") as server:
        batches = list(server.stub.BuildInventory(protos().BuildInventoryRequest(apis=sources)))
    assert [bool(api.error) for batch in batches for api in batch.apis] == [True, True, False]
    assert "secret" not in str(batches)


def test_a_request_without_apis_is_refused(server):
    with pytest.raises(grpc.RpcError) as error:
        list(server.stub.BuildInventory(protos().BuildInventoryRequest()))
    assert reason_of(error.value) == "INVALID_REQUEST"


def test_a_rule_is_unused_only_if_no_api_uses_it(tmp_path):
    rules = tmp_path / "rules.yaml"
    rules.write_text("rules: [{classification: X, fields: [Invoice.total, Invoice.none]}]")
    errors = run_cli("inventory", *MANIFEST, "--rules", rules).stderr
    assert errors.count("'Invoice.none'") == 1 and "Invoice.total" not in errors


def test_a_manifest_names_apis_and_gives_folders_an_owner(tmp_path):
    for name in ["billing.yaml", "support.yaml"]:
        shutil.copy(EXAMPLES / name, tmp_path)
    manifest = tmp_path / "apis.yaml"
    manifest.write_text(
        "version: 1\napis: [{spec: ., owner: all}, "
        "{spec: support.yaml, name: desk, owner: 'user:me'}]"
    )
    assert [(api["name"], api["owner"]) for api in lines_of("api", "--manifest", manifest)] == [
        ("desk", {"name": "me", "person": True}),
        ("Billing", {"name": "all"}),
    ]
    manifest.write_text(
        "version: 1\napis: [{spec: billing.yaml, name: n}, {spec: support.yaml, name: n}]"
    )
    assert "Two APIs have the name" in run_cli("inventory", "--manifest", manifest).stderr
    assert "STG" in run_cli("inventory", tmp_path, "--environment", "STAGING").stderr
    assert "apis.yaml" in run_cli("inventory", tmp_path, "--verbose").stderr
    manifest.write_text("version: 2")
    assert "version: 1" in run_cli("inventory", "--manifest", manifest).stderr


def test_the_docs_show_the_real_summary():
    assert run_cli("inventory", *MANIFEST).stdout in (ROOT / "docs/inventory.md").read_text()
