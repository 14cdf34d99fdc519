"""`apimeta tables`, and ExtractSqlTables beside it. Real engines try the DDL in tests/engines."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from google.protobuf.json_format import MessageToDict

from tests.harness import ROOT, protos, run_cli

AWKWARD = ROOT / "tests/awkward.yaml"
CONFIG = ROOT / "examples/apilytics.conf"


def tables(*arguments, **options):
    done = run_cli("tables", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_docs_show_the_real_output():
    text = tables("examples/shop.yaml", "--profile", "trino")
    start = text.index("table customers_orders")
    assert text[start : text.index("\n\n", start)] in (ROOT / "docs/sql-tables.md").read_text()


def test_the_configuration_names_the_document_relative_to_itself(tmp_path):
    lines = tables("--config", CONFIG, "-f", "jsonl", cwd=tmp_path).splitlines()
    names = [json.loads(line)["table"]["name"] for line in lines if line.startswith('{"table"')]
    assert names[:2] == ["orders", "orders_lines"] and "summary" in json.loads(lines[-1])


def test_the_rpc_gives_the_commands_tables(server):
    request = protos().ExtractSqlTablesRequest(source={"text": AWKWARD.read_text()})
    (batch,) = server.stub.ExtractSqlTables(request)
    line = tables(AWKWARD, "--profile", "trino", "-f", "jsonl").splitlines()[0]
    assert json.loads(line) == {"table": MessageToDict(batch.tables[0])}


@pytest.mark.parametrize(
    ("profile", "pieces"),
    [
        (
            "trino",
            [
                'CREATE TABLE "select_""table""_`x`;___名前" (',
                "\"from\" varchar COMMENT '''); DROP TABLE x; --',",
                '"x"" int, ""y" array(row("+1" bigint))',
                r"COMMENT U&'two\000alines;\000a-- \\u0041 \001b[31m'",
            ],
        ),
        (
            "apilytics",
            [
                "CREATE TABLE `it_s__a__table` (",
                "`a``b` boolean,",
                r"COMMENT '\u0024{env:HOME} 😀'",
                r"""COMMENT 'It\'s "quoted"; \\ ends\\';""",
            ],
        ),
    ],
)
def test_ddl_keeps_text_as_text(profile, pieces):
    ddl = tables(AWKWARD, "--profile", profile, "--format", "ddl")
    assert [piece for piece in pieces if piece not in ddl] == []
    assert "\x1b" not in ddl + tables(AWKWARD, "--profile", profile)


def test_credentials_reach_neither_the_server_nor_the_output(tmp_path):
    pb, received = protos(), []

    class Recorder(pb.MetadataServiceServicer):
        def ExtractWithResolver(self, requests, context):
            received.append(next(requests).SerializeToString())
            yield pb.ExtractWithResolverResponse(batch={"sql_tables": {"summary": {}}})

    shutil.copy(ROOT / "examples/shop.yaml", tmp_path)
    config = tmp_path / "api.conf"
    config.write_text(
        CONFIG.read_text()
        + 'auth.password = hunter2\nbase-url = "https://u:hunter2@example.com"\n'
        + "tables.orders.aggregations.n.params.key = ${SHOP_TOKEN}\n"
    )
    recorder = grpc.server(ThreadPoolExecutor(1))
    pb.add_MetadataServiceServicer_to_server(Recorder(), recorder)
    address = f"127.0.0.1:{recorder.add_insecure_port('127.0.0.1:0')}"
    recorder.start()
    done = run_cli(
        "tables",
        "--config",
        config,
        "--server",
        address,
        "-v",
        env=os.environ | {"SHOP_TOKEN": "hunter2"},
    )
    recorder.stop(None)
    assert done.returncode == 0 and b"/nextCursor" in received[0]
    assert b"hunter2" not in received[0] and "hunter2" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([AWKWARD], 2, "--profile"),
        (["--profile", "apilytics"], 2, "SPEC or --config"),
        (["--profile", "trino", "--config", CONFIG], 2, "x-trino"),
        (["--config", AWKWARD], 1, "awkward.yaml, line"),
        (["--config", "none.conf"], 1, "Cannot read none.conf"),
    ],
)
def test_mistakes_are_named(arguments, status, message):
    done = run_cli("tables", *arguments)
    assert (done.returncode, done.stdout) == (status, "") and message in done.stderr
