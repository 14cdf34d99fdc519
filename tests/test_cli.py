"""The `apimeta catalog` command: where documents come from, and what goes wrong."""

import json
import os
import shutil
import socket
import subprocess

import pytest
from google.protobuf.json_format import MessageToDict, ParseDict

from tests.harness import CLI, ROOT, TIMEOUT_SECONDS, protos, run, run_cli

EXAMPLES = ROOT / "examples"
SHOP = EXAMPLES / "shop.yaml"
THING = {"properties": {"name": {"type": "string"}}}


def api(*schemas, tags=("Things",)):
    """A document with a path for each schema."""
    paths = {
        f"/things{i}": {
            "get": {
                "tags": list(tags),
                "responses": {"200": {"content": {"application/json": {"schema": schema}}}},
            }
        }
        for i, schema in enumerate(schemas)
    }
    return json.dumps({"openapi": "3.1.0", "info": {"title": "T", "version": "1"}, "paths": paths})


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def catalog(*arguments, **options):
    done = run_cli("catalog", "--format", "jsonl", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def of_kind(records, kind):
    return [record[kind] for record in records if kind in record]


def names(records, node_type="FIELD"):
    return [n["name"] for n in of_kind(records, "node") if n["type"] == f"NODE_TYPE_{node_type}"]


def refusal(*arguments, **options):
    done = run_cli("catalog", *arguments, **options)
    assert (done.returncode, done.stdout) == (1, ""), done.stderr
    return done.stderr


def test_a_document_in_several_files_gives_one_catalog_by_every_road(fetching_server, mock):
    address = fetching_server.address
    from_disk = catalog(SHOP)
    assert of_kind(from_disk, "summary")[0]["documents"] == 5
    assert {"email", "postalCode", "currency", "customerId"} <= set(names(from_disk))

    assert catalog(SHOP, "--server", address) == from_disk
    mock.serve_folder(EXAMPLES)
    assert catalog(mock.url("/shop.yaml")) == from_disk
    assert catalog(mock.url("/shop.yaml"), "--server", address) == from_disk

    parts = [
        {"uri": f"shop/{file.name}", "text": file.read_text()}
        for file in (EXAMPLES / "shop").iterdir()
    ]
    request = {"source": {"text": SHOP.read_text(), "uri": "shop.yaml", "documents": parts}}
    method = "apimeta.v1.MetadataService/ExtractCatalog"
    done = run("grpcurl", "-plaintext", "-d", "@", address, method, stdin=json.dumps(request))
    assert done.returncode == 0, done.stderr
    batches = json.loads("[" + done.stdout.replace("\n}\n{", "\n},{") + "]")
    # grpcurl writes the names of the .proto file, not those of protobuf's JSON form.
    batches = [MessageToDict(ParseDict(b, protos().ExtractCatalogResponse())) for b in batches]
    for kind in ["node", "relation", "diagnostic"]:
        assert [r for b in batches for r in b.get(f"{kind}s", [])] == of_kind(from_disk, kind)
    assert [batches[-1]["summary"]] == of_kind(from_disk, "summary")


def test_the_folder_of_the_files_does_not_matter(tmp_path):
    folder = shutil.copytree(EXAMPLES, tmp_path / "größe 100% #1?")
    assert catalog(folder / "shop.yaml") == catalog(SHOP)
    (tmp_path / "link.yaml").symlink_to(folder / "shop.yaml")
    assert catalog("link.yaml", cwd=tmp_path) == catalog(SHOP)


@pytest.mark.parametrize("reference", ["größe 1.json", "gr%C3%B6%C3%9Fe%201.json"])
def test_a_file_name_may_be_encoded_or_not(tmp_path, reference):
    save(tmp_path / "größe 1.json", json.dumps(THING))
    assert names(catalog(save(tmp_path / "api.json", api({"$ref": reference})))) == ["name"]


@pytest.mark.parametrize("spec", ["-", "/dev/stdin"])
def test_references_from_a_pipe_start_at_the_working_directory(spec):
    assert names(catalog(spec, stdin=SHOP.read_text(), cwd=EXAMPLES)) == names(catalog(SHOP))


def test_documents_larger_than_a_grpc_message(tmp_path, server):
    save(tmp_path / "thing.json", " " * 5_000_000 + json.dumps(THING))
    spec = save(tmp_path / "api.json", " " * 5_000_000 + api({"$ref": "thing.json"}))
    assert names(catalog(spec, "--server", server.address)) == ["name"]
    assert "--max-document-bytes" in refusal(spec, "--max-document-bytes", "1000")


def test_thousands_of_questions_and_answers_cross(tmp_path, server):
    references = {f"f{i}": {"$ref": f"{i}{'-' * 200}.json"} for i in range(3000)}
    for reference in references.values():
        save(tmp_path / reference["$ref"], '{"type": "string"}' + " " * 4000)
    spec = save(tmp_path / "api.json", api({"properties": references}))
    assert names(catalog(spec, "--server", server.address)) == list(references)
    assert names(catalog(spec)) == list(references)


def test_options_reach_the_job():
    assert names(catalog(SHOP, "--platform", "Store"), "DATA_PLATFORM") == ["Store"]
    assert "initialStock" in names(catalog(SHOP))
    assert "initialStock" not in names(catalog(SHOP, "--skip-request-bodies"))
    assert names(catalog(SHOP), "CLASS").count("Money") == 2
    assert names(catalog(SHOP, "--share-classes"), "CLASS").count("Money") == 1


def test_a_path_without_a_tag_needs_a_schema_only_if_strict():
    untagged = api(THING, tags=[])
    assert "--schema" in refusal("-", "--strict", stdin=untagged)
    assert "note: '/things0' has no tag" in run_cli("catalog", "-", stdin=untagged).stderr
    assert names(catalog("-", stdin=untagged), "SCHEMA") == ["default"]
    assert names(catalog("-", "--schema", "main", stdin=untagged), "SCHEMA") == ["main"]


def test_a_header_goes_with_a_url_and_is_never_shown(mock):
    mock.routes["/api.json"] = api(THING)
    catalog("-H", "X-Key: a:secret", mock.url("/api.json"))
    assert mock.requests[0].headers["X-Key"] == "a:secret"
    url = mock.url("/absent?key=secret").replace("//", "//me:secret@")
    message = refusal(url, "--header", "X-Key: secret")
    assert "404" in message and "secret" not in message


def test_references_stay_below_the_root(tmp_path):
    save(tmp_path / "thing.json", json.dumps(THING))
    spec = save(tmp_path / "api/api.json", api({"$ref": "../thing.json"}))
    for message in [refusal(spec), refusal(spec, "--root", "api", cwd=tmp_path)]:
        assert "../thing.json" in message and "outside the root" in message and "--root" in message
    assert names(catalog(spec, "--root", tmp_path)) == ["name"]
    assert names(catalog(spec, cwd=tmp_path)) == ["name"]


def test_a_document_from_a_url_reaches_no_file(tmp_path, mock):
    reference = {"$ref": save(tmp_path / "thing.json", json.dumps(THING)).as_uri()}
    mock.routes |= {"/api.json": api(reference), "/part.json": json.dumps(reference)}
    save(tmp_path / "api.json", api({"$ref": mock.url("/part.json")}))
    for spec in [mock.url("/api.json"), "api.json"]:
        records = catalog(spec, cwd=tmp_path)
        assert names(records) == []
        assert any("names a file" in d["message"] for d in of_kind(records, "diagnostic"))


def test_a_missing_reference_fails_unless_allowed(tmp_path):
    spec = save(tmp_path / "api.json", api({"properties": {"part": {"$ref": "absent.json"}}}))
    message = refusal(spec)
    for words in ["absent.json", "properties/part", "No such file", "--allow-unresolved"]:
        assert words in message
    done = run_cli("catalog", spec, "--allow-unresolved")
    assert done.returncode == 0 and "UNKNOWN" in done.stdout
    assert "warning: api.json#/paths/" in done.stderr and "[unresolved-document]" in done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", ["empty"]),
        ('{"name": "a package"}', ["OpenAPI"]),
        ("<!DOCTYPE html><html></html>", ["HTML"]),
        ('swagger: "1.2"\npaths: {}', ["Swagger 1.2", "Export"]),
        ('{\n"openapi": "3.0.0",\n"paths": {]}', ["line 3"]),
        ("openapi: 3.0.0\ninfo:\n\ttitle: T", ["line 3"]),
    ],
)
def test_a_bad_document_is_named_with_its_fault(tmp_path, text, words):
    message = refusal(save(tmp_path / "bad.yaml", text).name, cwd=tmp_path)
    assert message.startswith("bad.yaml: error: ") and message.count("\n") == 1
    assert all(word in message for word in words), message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent.yaml"], "absent.yaml: error: Cannot read it: No such file"),
        (["examples"], "Is a directory"),
        ([SHOP.as_uri()], "Give a file as a path"),
        ([SHOP, "--max-documents", "2"], "--max-documents"),
        ([SHOP, "--max-depth", "3"], "--max-depth"),
    ],
)
def test_what_cannot_be_read_is_explained(arguments, words):
    assert words in refusal(*arguments)


def test_one_failure_does_not_stop_the_rest():
    done = run_cli("catalog", "absent.yaml", "-", SHOP, stdin="{}")
    assert (done.returncode, done.stdout) == (1, run_cli("catalog", SHOP).stdout)
    assert done.stderr.count(": error: ") == 2


def test_an_unreachable_server():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{not_listening.getsockname()[1]}"
        assert f"No apimeta server answers at {address}" in refusal(SHOP, "--server", address)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "catalog"),
        (["catalogue"], "catalogue"),
        (["catalog"], "SPEC"),
        (["catalog", SHOP, "--format", "xml"], "jsonl"),
        (["catalog", SHOP, "--header", "secret"], "Name: value"),
        (["catalog", SHOP, "--root", "absent"], "absent"),
        (["catalog", SHOP, "--platform", os.fsdecode(b"a\xff")], "--platform: it must be UTF-8"),
        (["catalog", SHOP, "--quiet", "--verbose"], "--quiet"),
        (["catalog", SHOP, "--server", "unused", "--max-depth", "9"], "--max-depth"),
    ],
)
def test_wrong_usage(arguments, words):
    done = run_cli(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr and "secret" not in done.stderr


def test_help_and_version():
    assert run_cli("--version").stdout.startswith("apimeta 0.")
    done = run_cli("catalog", "--help")
    assert done.returncode == 0 and "\n  apimeta catalog openapi.yaml\n" in done.stdout


def test_diagnostics_are_bounded_unless_verbose():
    broken = {"properties": {f"f{i}": {"$ref": f"#/absent{i}"} for i in range(25)}}
    document = api(broken, {"type": "string"}, {"type": "integer"})
    normal = run_cli("catalog", "-", stdin=document).stderr
    assert normal.count(": warning: ") == 20
    assert "more warnings: 5 broken-reference" in normal and "info: 2 no-record" in normal
    assert normal.endswith("25 fields from 1 of 3 paths in 1 document; 25 warnings\n")
    verbose = run_cli("catalog", "-", "--verbose", stdin=document).stderr
    assert (verbose.count(": warning: "), verbose.count(": info: ")) == (25, 2)
    assert run_cli("catalog", "-", "--quiet", stdin=document).stderr == ""


def write_to(descriptor, *more):
    command = [CLI, "catalog", SHOP, *(more or [SHOP])]
    done = subprocess.run(
        command, stdout=descriptor, stderr=subprocess.PIPE, text=True, timeout=TIMEOUT_SECONDS
    )
    os.close(descriptor)
    return done.returncode, done.stderr


def test_a_failed_write_is_an_error():
    status, message = write_to(os.open("/dev/full", os.O_WRONLY))
    assert status == 1 and message.count("No space left") == 1


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    assert write_to(writer) == (0, "")


def test_a_closed_pipe_cancels_the_job_that_runs_ahead(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/thing.json"
        waiting = save(tmp_path / "waiting.json", api({"$ref": url}))
        reader, writer = os.pipe()
        os.close(reader)
        assert write_to(writer, waiting, "--fetch-timeout-seconds", "3000") == (0, "")


@pytest.mark.parametrize(
    "arguments",
    [
        ["catalog", "http:/me:hunter2@127.0.0.1/a"],
        ["catalog", "me:hunter2@127.0.0.1/a"],
        ["tables", "--config", "http://me:hunter2@127.0.0.1/a"],
        ["http://me:hunter2@127.0.0.1/a"],
    ],
)
def test_a_url_in_the_wrong_place_or_form_keeps_its_password(arguments):
    done = run_cli(*arguments)
    assert done.returncode and "127.0.0.1/a" in done.stderr and "hunter2" not in done.stderr
