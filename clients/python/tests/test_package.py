"""The installed package against a real server. tests/test_client_python.py installs and runs it.

It needs a process of its own, since the other tests generate an `apimeta.v1` too.
"""

import io
import json
import os
import pickle
import shutil
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import apimeta
import grpc
import pytest
from apimeta._connection import is_loopback
from apimeta.v1 import service_pb2_grpc
from apimeta.v1.catalog_pb2 import ExtractCatalogRequest
from apimeta.v1.diff_pb2 import DiffCatalogsRequest
from apimeta.v1.inventory_pb2 import BuildInventoryRequest
from apimeta.v1.job_pb2 import JobRequest
from apimeta.v1.resolver_pb2 import DocumentRequest, ExtractWithResolverResponse
from apimeta.v1.source_pb2 import Location, Source
from apimeta.v1.sql_pb2 import ExtractSqlTablesRequest
from apimeta.v1.starlake_pb2 import ExtractStarlakeRequest

from tests.harness import CLI, ROOT, start_server

EXAMPLES = ROOT / "examples"
SHOP = ExtractCatalogRequest(source=apimeta.file_source(EXAMPLES / "shop.yaml"))
FILES = apimeta.FileResolver(EXAMPLES)


@pytest.fixture(scope="module")
def client():
    with start_server() as server, apimeta.Client(server.address) as client:
        yield client


def failure(batches):
    with pytest.raises(apimeta.Error) as caught:
        list(batches)
    return caught.value


def test_a_method_gives_what_the_generic_call_gives(client):
    batches = list(client.catalog(SHOP, FILES))
    assert batches[-1].summary.documents == 5
    assert batches == [batch.catalog for batch in client.run(JobRequest(catalog=SHOP), FILES)]


def test_starlake(client):
    batches = list(client.starlake(ExtractStarlakeRequest(source=SHOP.source), FILES))
    assert batches[-1].summary.tables == sum(len(batch.tables) for batch in batches) > 0


def test_an_inventory_has_one_resolver_for_all(client):
    specs = [EXAMPLES / "shop.yaml", EXAMPLES / "support.yaml"]
    request = BuildInventoryRequest(apis=[{"source": apimeta.file_source(spec)} for spec in specs])
    assert list(client.inventory(request, FILES))[-1].summary.entities == 1
    expected = subprocess.check_output([CLI, "inventory", *specs], text=True)
    assert "".join(client.render(request, "summary", FILES)) == expected


AWKWARD = apimeta.file_source(ROOT / "tests/awkward.yaml")
JOBS = {
    "catalog": (SHOP, ["examples/shop.yaml"]),
    "tables": (
        ExtractSqlTablesRequest(source=SHOP.source),
        ["examples/shop.yaml", "--profile=trino"],
    ),
    "diff": (
        DiffCatalogsRequest(old_source=SHOP.source, new_source=AWKWARD),
        ["examples/shop.yaml", "tests/awkward.yaml"],
    ),
}


@pytest.mark.parametrize(
    ("job", "format"),
    [("catalog", format) for format in ["tree", "jsonl", "csv", "mermaid"]]
    + [("tables", format) for format in ["table", "jsonl", "ddl"]]
    + [("diff", format) for format in ["text", "markdown", "jsonl"]],
)
def test_render_gives_the_commands_text(client, job, format):
    request, arguments = JOBS[job]
    text = "".join(client.render(request, format, FILES, apimeta.FileResolver(ROOT / "tests")))
    written = subprocess.check_output([CLI, job, *arguments, "-q", "-f", format], cwd=ROOT)
    assert text == written.decode() != ""
    assert not request.HasField("render")


def test_render_passes_on_diagnostics(client):
    request = ExtractCatalogRequest(source=Source(text="{openapi: 3.1.0, paths: {/a: {}}}"))
    seen = []
    list(client.render(request, "csv", on_diagnostic=seen.append))
    assert [diagnostic.path for diagnostic in seen] == ["/a"]


def test_render_names_a_wrong_format_or_job(client):
    assert failure(client.render(SHOP, "ddl", FILES)).reason == "INVALID_REQUEST"
    with pytest.raises(ValueError, match="mermaid"):
        list(client.render(SHOP, "xml"))
    with pytest.raises(TypeError, match="ExtractStarlakeRequest"):
        list(client.render(ExtractStarlakeRequest(), "text"))


@pytest.mark.parametrize(("format", "changes"), [("text", [{"field": "a"}]), ("markdown", [])])
def test_a_server_that_ignores_render_is_an_error(format, changes):
    class Old(service_pb2_grpc.MetadataServiceServicer):
        def ExtractWithResolver(self, requests, context):
            yield ExtractWithResolverResponse(batch={"diff": {"changes": changes, "summary": {}}})

    old = grpc.server(ThreadPoolExecutor(1))
    service_pb2_grpc.add_MetadataServiceServicer_to_server(Old(), old)
    address = f"127.0.0.1:{old.add_insecure_port('127.0.0.1:0')}"
    old.start()
    with apimeta.Client(address) as client:
        error = failure(client.render(DiffCatalogsRequest(), format))
    old.stop(None)
    assert error.code == "UNIMPLEMENTED" and "too old" in str(error)


def test_each_job_has_a_method():
    jobs = {field.name for field in JobRequest.DESCRIPTOR.oneofs_by_name["job"].fields}
    assert jobs - set(dir(apimeta.Client)) == set()


def test_an_error_has_its_reason(client):
    error = failure(client.catalog(ExtractCatalogRequest(source=Source(text="{"))))
    assert (error.code, error.reason) == ("INVALID_ARGUMENT", "SYNTAX_ERROR")
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), copy.reason) == (str(error), error.reason)
    assert failure(client.run(JobRequest())).reason == "INVALID_REQUEST"


def test_a_refused_file_is_the_reason_for_a_missing_document(client):
    error = failure(client.catalog(SHOP, apimeta.FileResolver(EXAMPLES / "shop")))
    assert error.reason == "DOCUMENT_MISSING" and "outside the root folder" in str(error)


def test_a_folder_with_an_awkward_name(client, tmp_path):
    folder = shutil.copytree(EXAMPLES, tmp_path / "é #1 100%+?")
    request = ExtractCatalogRequest(source=apimeta.file_source(folder / "shop.yaml"))
    assert list(client.catalog(request, apimeta.FileResolver(folder))) == list(
        client.catalog(SHOP, FILES)
    )


@pytest.mark.parametrize("wrap", [bytes, io.BytesIO])
def test_a_document_larger_than_a_grpc_message(client, wrap):
    text = json.dumps({"openapi": "3.1.0", "x-pad": "x" * (5 << 20), "paths": {"/a": {}}})
    request = ExtractCatalogRequest(source=Source(uri="a.json"))
    batches = list(client.catalog(request, lambda _: apimeta.Resolution(wrap(text.encode()))))
    assert batches[-1].summary.paths == 1


def test_a_fault_in_a_resolver_reaches_the_caller(client):
    with pytest.raises(KeyError, match="shop.yaml"):
        list(client.catalog(SHOP, lambda question: {}[question.uri]))


def test_closing_the_client_cancels_its_job():
    def close_and_answer(question):
        client.close()
        return FILES(question)

    with start_server() as server, apimeta.Client(server.address) as client:
        assert failure(client.catalog(SHOP, close_and_answer)).code == "CANCELLED"


def test_an_abandoned_job_leaves_no_thread(client):
    for _ in range(20):
        batches = client.catalog(SHOP, FILES)
        next(batches)
        batches.close()
    for _ in range(500):
        if threading.active_count() < 10:
            break
        time.sleep(0.02)
    assert threading.active_count() < 10


@pytest.mark.parametrize(
    ("uri", "words"),
    [
        ("../secret.yaml", "outside the root"),
        ("%2E%2E/secret.yaml", "outside the root"),
        ("../absent.yaml", "outside the root"),
        ("../root2/a.yaml", "outside the root"),
        ("link.yaml", "outside the root"),
        ("loop/../link.yaml", "outside the root"),
        ("absent.yaml", "No such file"),
        ("pipe", "not a regular file"),
        ("a%00.yaml", "NUL"),
        ("file://elsewhere/a.yaml", "another host"),
        ("urn:a", "only files"),
    ],
)
def test_what_the_file_resolver_refuses(tmp_path, uri, words):
    root = tmp_path / "root"
    root.mkdir()
    (tmp_path / "secret.yaml").touch()
    (root / "link.yaml").symlink_to("../secret.yaml")
    (root / "loop").symlink_to("loop")
    os.mkfifo(root / "pipe")
    with pytest.raises(OSError, match=words):
        apimeta.FileResolver(root)(DocumentRequest(uri=uri))


def test_the_web_is_the_servers_and_reaches_no_file():
    url = "https://api.example/a.yaml"
    assert FILES(DocumentRequest(uri=url)) is None
    with pytest.raises(PermissionError):
        FILES(DocumentRequest(uri="shop.yaml", referenced_from=Location(document=url)))


def test_what_counts_as_loopback():
    here = ["localhost:1", "127.9.9.9:1", "[::1]:1", "dns:///localhost:1", "unix:/run/a"]
    assert all(map(is_loopback, [*here, "ipv4:127.0.0.1:1,127.0.0.2:1"]))
    away = ["localhost.example:1", "127.0.0.1.example:1", "[::2]:1", "dns://192.0.2.1/localhost:1"]
    assert not any(map(is_loopback, [*away, "ipv4:127.0.0.1:1,192.0.2.1:1"]))
