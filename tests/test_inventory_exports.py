"""What the files for DataHub and OpenMetadata say. `./dev check-exports` validates them."""

import json

from tests.changing_api import record
from tests.harness import run_cli
from tests.test_inventory import MANIFEST, TEXT, document

ROOT_PATH = "[version=2.0].[type=array].[type=object].object"


def urn(name):
    return f"urn:li:dataset:(urn:li:dataPlatform:OpenApi,{name},PROD)"


def aspects(*arguments):
    proposals = json.loads(run_cli("inventory", *arguments, "-f", "datahub").stdout)
    found = {(p["entityUrn"], p["aspectName"]): p["aspect"]["json"] for p in proposals}
    assert len(found) == len(proposals)
    return found


def requests(*arguments):
    done = run_cli("inventory", *arguments, "-f", "openmetadata")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_datahub_gets_owners_tags_and_keys():
    found = aspects(*MANIFEST)
    invoices = urn("Billing.invoices")
    assert found[invoices, "ownership"]["owners"][0]["owner"] == "urn:li:corpGroup:finance"
    assert {"tag": "urn:li:tag:PII.BANK_ACCOUNT"} in found[urn("Billing.mandates"), "globalTags"][
        "tags"
    ]
    schema = found[invoices, "schemaMetadata"]
    assert schema["primaryKeys"] == [f"{ROOT_PATH}.[type=string].id"]
    fields = {field["fieldPath"]: field for field in schema["fields"]}
    city = fields[f"{ROOT_PATH}.[type=object].billingAddress.[type=string].city"]
    assert city["globalTags"]["tags"] == [
        {"tag": "urn:li:tag:PII"},
        {"tag": "urn:li:tag:PII.ADDRESS"},
    ]
    assert fields[f"{ROOT_PATH}.[type=string].email"]["description"] == "Where it was sent."
    parents = [key["foreignDataset"] for key in schema["foreignKeys"]]
    assert parents == [urn("Shop.orders.orderId"), urn("Shop.customers.customerId")]


def test_every_foreign_key_joins_fields_that_exist():
    schemas = {
        at: one for (at, name), one in aspects(*MANIFEST).items() if name == "schemaMetadata"
    }
    fields = {
        f"urn:li:schemaField:({at},{f['fieldPath']})"
        for at, one in schemas.items()
        for f in one["fields"]
    }
    keys = [key for schema in schemas.values() for key in schema.get("foreignKeys", [])]
    assert len(keys) > 5
    assert {end for key in keys for end in key["sourceFields"] + key["foreignFields"]} <= fields


def test_a_closed_record_keeps_its_tags():
    schema = aspects(*MANIFEST, "--unfold-levels", "1")[urn("Billing.invoices"), "schemaMetadata"]
    last = schema["fields"][-1]
    assert last["fieldPath"].endswith("billingAddress") and "PII.ADDRESS" in str(last["globalTags"])


def test_openmetadata_gets_each_parent_first():
    known, endpoints = set(), {}
    for request in requests(*MANIFEST):
        body = request["body"]
        parent = body.get("service") or body.get("apiCollection")
        assert parent is None or parent in known
        known.add(f"{parent}.{body['name']}" if parent else body["name"])
        endpoints[body["name"]] = body
    fields = endpoints["/mandates/post"]["requestSchema"]["schemaFields"]
    assert [(f["name"], f["tags"][0]["tagFQN"], f["tags"][0]["reason"]) for f in fields] == [
        ("iban", "PII.Sensitive", "BANK_ACCOUNT"),
        ("holderName", "PII.Sensitive", "PERSON_NAME"),
    ]
    assert endpoints["/invoices/get"]["requestSchema"]["schemaFields"][0]["name"] == "email"


def test_names_stay_within_each_catalogs_rules(tmp_path):
    schema = record(**{"x" * 200 + end: TEXT for end in "ab"})
    spec = tmp_path / "api.json"
    spec.write_text(document('a.b:::"(c),\n', {"/t/{u}": schema, "/t/u": schema}))
    name = 'a.b:::"%28c%29%2C\\u000a.t.u'
    assert {at for at, _ in aspects(spec)} == {urn(name), urn(f"{name}~2")}
    service, collection, endpoint, _ = (request["body"] for request in requests(spec))
    assert "::" not in service["name"] and collection["service"] == f'"{service["name"]}"'
    names = {field["name"] for field in endpoint["responseSchema"]["schemaFields"]}
    assert len(names) == 2 and max(map(len, names)) <= 128


def test_names_are_those_of_the_connectors(tmp_path):
    item = {"put": {"tags": ["first"]}, "get": {"tags": ["second"]}}
    spec = tmp_path / "api.json"
    spec.write_text(
        json.dumps({"openapi": "3.1.0", "info": {"title": "A b"}, "paths": {"/t/": item}})
    )
    assert (urn("A_b.t"), "status") in aspects(spec)
    assert [request["body"]["name"] for request in requests(spec)] == [
        "A b",
        "first",
        "/t/get",
        "/t/put",
    ]
