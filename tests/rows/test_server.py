"""ReadRows on a real server: who may read what, and reads that outlive a call."""

import json
import re
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from tests.harness import SERVER, TIMEOUT_SECONDS, protos, reason_of, run, scrape, start_server
from tests.rows.api import SECRET, THING, array, by_offset, reply, things

ALLOW = "--allow-rows=127.0.0.1"


def request_for(api, server, table="things", **fields):
    pb = protos()
    options = {"profile": "SQL_PROFILE_RECORDS", "only_tables": [table]}
    tables = pb.ExtractSqlTablesRequest(source={"text": json.dumps(api.document)}, options=options)
    (planned,) = [table for batch in server.stub.ExtractSqlTables(tables) for table in batch.tables]
    request = pb.ReadRowsRequest(table=planned, **fields)
    request.access.base_url = api.mock.url("")
    return request


def read(server, request):
    return protos().RowServiceStub(server.channel).ReadRows(request, timeout=TIMEOUT_SECONDS)


def refusal(server, request):
    with pytest.raises(grpc.RpcError) as caught:
        list(read(server, request))
    return reason_of(caught.value), caught.value.details()


@pytest.mark.parametrize(
    "flags",
    [[], ["--allow-fetch=127.0.0.1"], ["--allow-rows=127.0.0.2"], ["--allow-rows=localhost"]],
)
def test_a_server_calls_only_the_hosts_that_it_was_given(api, flags):
    api.add_things(1)
    with start_server(*flags) as server:
        reason, message = refusal(server, request_for(api, server))
    assert reason == "READ_FORBIDDEN" and "--allow-rows" in message and api.queries == []


def test_a_token_endpoint_must_be_allowed_too(api):
    api.add_things(1)
    client = {"client_id": "me", "client_secret": SECRET, "token_url": api.mock.url("/token")}
    with start_server("--allow-rows=localhost") as server:
        request = request_for(api, server, access={"credentials": {"oauth_client": client}})
        request.access.base_url = f"http://localhost:{api.mock.server_port}"
        assert refusal(server, request)[0] == "READ_FORBIDDEN" and api.queries == []


def test_grpcurl_reads_with_a_token_and_the_call_is_counted(api):
    api.add_things(2)
    tokens = api.save("tokens", "sesame\n")
    body = {
        "table": api.tables()["things"],
        "access": {"baseUrl": api.mock.url(""), "credentials": {"token": SECRET}},
    }
    with start_server(ALLOW, f"--token-file={tokens}", "--metrics-listen=127.0.0.1:0") as server:
        call = ["-plaintext", "-d", "@", server.address, "apimeta.v1.RowService/ReadRows"]
        assert "Unauthenticated" in run("grpcurl", *call, stdin=json.dumps(body)).stderr
        done = run("grpcurl", "-H", "authorization: Bearer sesame", *call, stdin=json.dumps(body))
        assert r"{\"id\":2," in done.stdout and "READ_END_NO_MORE" in done.stdout, done.stderr
        assert (
            "apimeta.v1.RowService" in run("grpcurl", "-plaintext", server.address, "list").stdout
        )
        assert 'method="ReadRows"' in scrape(server.metrics_address)
    assert "ReadRows" in "".join(server.log) and "qzxj" not in "".join(server.log)


def test_a_position_holds_no_credential_and_suits_only_its_own_read(api):
    def answer(request):
        return (
            reply([])
            if "at" in request.query
            else reply(things(1), Link=f"<{request.path}&at=2>; rel=next")
        )

    api.add("/things", array(THING), answer)
    api.document["components"] = {
        "securitySchemes": {"k": {"type": "apiKey", "in": "query", "name": "k"}}
    }
    with start_server(ALLOW) as server:
        request = request_for(
            api, server, access={"credentials": {"token": SECRET}}, list_requests=True
        )
        batches = list(read(server, request))
        assert b"at=2" in batches[0].position and b"qzxj" not in b"".join(
            b.SerializeToString() for b in batches
        )
        request.position = batches[0].position
        request.predicates.add(column="id", values=["1"])
        assert refusal(server, request)[0] == "INVALID_REQUEST"


def test_a_slow_consumer_slows_the_requests(api):
    wide = [{"id": n, "state": "x" * 100_000} for n in range(2000)]
    api.add_things(0)
    api.mock.routes["/things"] = by_offset(wide)
    with start_server(ALLOW) as server:
        call = read(server, request_for(api, server))
        next(call)
        seen = -1
        while seen < (seen := len(api.queries)):
            time.sleep(0.3)
        assert seen < 50
        call.cancel()


def test_a_long_read_is_charged_no_more_than_a_short_one(api):
    api.add_things(0)
    with start_server(ALLOW, "--max-memory-bytes=16MiB") as server:
        api.mock.routes["/things"] = by_offset(
            [{"id": n, "state": "x" * 500} for n in range(80_000)], 100
        )
        assert list(read(server, request_for(api, server)))[-1].summary.rows == 80_000


def test_a_read_goes_on_in_a_new_call_when_one_has_had_its_time(api):
    api.add_things(70)
    with start_server(ALLOW, "--call-timeout-seconds=1") as server:
        assert api.read("--rate-limit=5", "--server", server.address).ids == list(range(1, 71))
    assert sum("UNAVAILABLE" in line for line in server.log) >= 1


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_a_replica_that_is_restarted_costs_no_row_and_doubles_none(api, stop):
    api.add_things(60)
    api.add_parts(60)
    reached, restarted = threading.Event(), threading.Event()
    parts = api.mock.routes["/things/31/parts"]
    api.mock.routes["/things/31/parts"] = lambda _: (
        reached.set() or restarted.wait(TIMEOUT_SECONDS) and parts
    )
    command = [SERVER, ALLOW, "--drain-seconds=0", "--listen=127.0.0.1:0"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as first:
        address = re.search(r"listening on (\S+)", first.stderr.readline())[1]
        with ThreadPoolExecutor() as pool:
            reading = pool.submit(api.read, "--server", address, table="things_parts")
            reached.wait(TIMEOUT_SECONDS)
            getattr(first, stop)()
            first.wait()
            with start_server(ALLOW, address=address):
                restarted.set()
                done = reading.result()
    assert [row["sku"] for row in done.rows] == [f"{n}-{k}" for n in range(1, 61) for k in "ab"]
    assert "trying again" in done.said and sum("/1/" in r.path for r in api.mock.requests) == 1
