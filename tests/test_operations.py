"""What an operator relies on: admission, metrics, the log, the drain and the environment."""

import contextlib
import fcntl
import json
import os
import re
import signal
import socket
import subprocess
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import grpc
import pytest

from tests.catalog_calls import api, extract, failure, merged, record
from tests.harness import CHANNEL_OPTIONS, SERVER, TIMEOUT_SECONDS, Reply, protos, run, start_server
from tests.test_server_resolver import Stream, chunk, start

BUSY = "UNAVAILABLE/SERVER_BUSY"
LIMIT = "RESOURCE_EXHAUSTED/LIMIT_EXCEEDED"
METRICS = ("--metrics-listen", "127.0.0.1:0")
HEALTH = ("--health-listen", "127.0.0.1:0")
MIB = 1 << 20


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def metrics(server):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://{server.metrics_address}/metrics") as response:
        samples = re.findall(r"^apimeta_(\S+) (\S+)$", response.read().decode(), re.MULTILINE)
    return {name: float(value) for name, value in samples}


def logged(server, count):
    wait_until(lambda: len(server.log) >= count)
    return [json.loads(line) for line in server.log]


def is_serving(address):
    with grpc.insecure_channel(address, CHANNEL_OPTIONS) as channel:
        check = channel.unary_unary("/grpc.health.v1.Health/Check")
        return {b"\x08\x01": True, b"\x08\x02": False}[check(b"", timeout=TIMEOUT_SECONDS)]


def waiting_call(server, padding=0):
    """A call that has been admitted, and waits for a.json."""
    stream = Stream(server, start(uri="main.json", text=api("a.json") + " " * padding))
    assert stream.asked() == ["a.json"]
    return stream


def finish(stream, padding=0):
    stream.send(chunk("a.json", record("a") + " " * padding))
    return stream.catalog().summary.documents


def test_calls_past_the_bound_are_busy_until_one_ends():
    with start_server("--max-calls", "2", *METRICS) as server:
        first, second = waiting_call(server), waiting_call(server)
        kind, message = failure(extract, server, text=api())
        assert kind == BUSY and "--max-calls" in message
        assert is_serving(server.address)
        assert metrics(server)["calls_in_progress"] == 2
        assert finish(first) == 2
        for _ in range(20):  # A slot is free by the time that its client has the status.
            assert extract(server, text=api()).summary.datasets == 1
        assert finish(second) == 2
        assert metrics(server)['refusals_total{cause="calls"}'] == 1


def test_a_call_that_can_never_fit_is_not_busy(mock):
    big = api() + " " * 9 * MIB
    mock.routes["/big.json"] = big
    dense = api()[:-1] + ', "x-zeros": [' + "0," * 500_000 + "0]}"  # 1 MB, and 16 MB as a tree.
    pieces = [chunk("big.json", " " * MIB, last=False)] * 9
    with start_server("--max-memory-bytes", "16MiB", "--allow-fetch", "127.0.0.1") as server:
        for call in [
            lambda: extract(server, text=big),
            lambda: extract(server, text=dense),
            lambda: extract(server, text=api(mock.url("/big.json"))),
            lambda: Stream(server, start(uri="big.json"), *pieces).catalog(),
        ]:
            kind, message = failure(call)
            assert kind == LIMIT and "--max-memory-bytes" in message
        assert extract(server, text=api()).summary.datasets == 1


def call_that_holds(server, mib):
    """A waiting call that is charged twice `mib`, for the start of a document."""
    stream = waiting_call(server)
    before = metrics(server)["charged_memory_bytes"]
    stream.send(chunk("a.json", " " * mib * MIB, last=False))
    wait_until(lambda: metrics(server)["charged_memory_bytes"] >= before + 2 * mib * MIB)
    return stream


def test_the_older_call_gets_the_memory_and_small_calls_are_spared():
    with start_server("--max-memory-bytes", "32MiB", *METRICS) as server:
        older, younger = waiting_call(server), call_that_holds(server, 9)
        small = waiting_call(server)
        kind, message = failure(extract, server, text=api() + " " * 6 * MIB)
        assert kind == BUSY and "--max-memory-bytes" in message
        assert finish(older, padding=6 * MIB) == 2
        assert failure(younger.catalog)[0] == BUSY
        assert finish(small) == 2
        assert metrics(server)["charged_memory_bytes"] == 0


def test_a_call_is_refused_before_its_request_is_read():
    with start_server("--max-calls", "1") as server:
        admitted, silence = waiting_call(server), threading.Event()
        call = server.channel.stream_stream("/apimeta.v1.MetadataService/ExtractCatalog")
        kind, _ = failure(list, call(iter(silence.wait, True), timeout=TIMEOUT_SECONDS))
        silence.set()
        assert kind == BUSY and finish(admitted) == 2


@pytest.mark.skipif("APIMETA_BAZEL_BIN" in os.environ, reason="sanitizers multiply memory")
def test_contending_large_calls_all_end_within_the_bound():
    request = protos().ExtractCatalogRequest(source={"text": api() + " " * 16 * MIB})
    payload = request.SerializeToString()

    def call_until_admitted(_):
        options = [*CHANNEL_OPTIONS, ("grpc.use_local_subchannel_pool", 1)]
        with grpc.insecure_channel(server.address, options) as channel:
            call = channel.unary_stream("/apimeta.v1.MetadataService/ExtractCatalog")
            for attempt in range(200):
                try:
                    return len(list(call(payload, timeout=TIMEOUT_SECONDS)))
                except grpc.RpcError as error:
                    assert error.code() == grpc.StatusCode.UNAVAILABLE
                    time.sleep(0.02 * attempt)

    with start_server("--max-memory-bytes", "64MiB") as server, ThreadPoolExecutor(24) as pool:
        assert list(pool.map(call_until_admitted, range(24))) == [1] * 24  # 384 MiB at once.
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        assert int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) << 10 < (64 + 192) * MIB


def test_a_cancellation_and_a_deadline_free_the_call():
    with start_server(*METRICS) as server:
        waiting_call(server, padding=MIB).responses.cancel()
        assert logged(server, 1)[0]["code"] == "CANCELLED"
        silence = threading.Event()
        with pytest.raises(grpc.RpcError):
            list(server.stub.ExtractWithResolver(iter(silence.wait, True), timeout=0.5))
        silence.set()
        assert logged(server, 2)[1]["code"] == "DEADLINE_EXCEEDED"
        now = metrics(server)
        assert (now["calls_in_progress"], now["charged_memory_bytes"]) == (0, 0)


def test_a_job_without_its_request(server):
    call = server.channel.stream_stream("/apimeta.v1.MetadataService/ExtractCatalog")
    kind, message = failure(list, call(iter([])))
    assert kind == "INVALID_ARGUMENT/PROTOCOL_VIOLATION" and "without a request" in message


def test_metrics_and_the_log_count_calls_and_quote_nothing(mock):
    mock.routes["/secret.json"] = text = api()
    mock.routes["/secret-gone.json"] = Reply(status=404)
    source = {"url": mock.url("/secret.json"), "headers": [{"name": "X-Key", "value": "secret"}]}
    request = protos().ExtractCatalogRequest(source=source)
    with start_server("--allow-fetch", "127.0.0.1", *METRICS) as server:
        sent = merged(server.stub.ExtractCatalog(request)).ByteSize()
        logged(server, 1)
        assert "secret" in failure(extract, server, url=mock.url("/secret-gone.json"))[1]
        good, bad = logged(server, 2)
        now = metrics(server)
    assert "secret" not in "".join(server.log)
    assert good.pop("peer").startswith("ipv4:127.0.0.1:")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT[\d:.]{12}Z", good.pop("time"))
    assert good.pop("seconds") > 0 and good.pop("memory_bytes") > MIB
    assert good == {
        **{"method": "ExtractCatalog", "code": "OK", "reason": "", "refusal": ""},
        **{"received_bytes": request.ByteSize(), "sent_bytes": sent},
        **{"fetched_bytes": len(text), "fetches": 1, "failed_fetches": 0},
    }
    assert (bad["code"], bad["reason"]) == ("FAILED_PRECONDITION", "FETCH_FAILED")
    expected = {
        'calls_total{code="OK",method="ExtractCatalog"}': 1,
        'calls_total{code="FAILED_PRECONDITION",method="ExtractCatalog"}': 1,
        'call_duration_seconds_count{method="ExtractCatalog"}': 2,
        'sent_bytes_total{method="ExtractCatalog"}': sent,
        'fetches_total{outcome="ok"}': 1,
        'fetches_total{outcome="failed"}': 1,
        "fetched_bytes_total": len(text),
        "max_memory_bytes": 1 << 30,
    }
    assert {name: now[name] for name in expected} == expected


def test_the_drain_refuses_new_calls_and_finishes_the_rest():
    with start_server(*HEALTH) as server:
        stream = waiting_call(server)
        assert is_serving(server.health_address)
        server.process.terminate()
        wait_until(lambda: not is_serving(server.health_address))
        assert not is_serving(server.address)
        # Readiness ends a moment before the refusals start.
        served = 1
        with pytest.raises(grpc.RpcError):
            while served < 100:
                extract(server, text=api())
                served += 1
        kind, message = failure(extract, server, text=api())
        assert kind == BUSY and "shutting down" in message
        assert finish(stream) == 2
        assert server.process.wait(TIMEOUT_SECONDS) == 0
        refusals = sorted(line["refusal"] for line in logged(server, served + 2))
        assert refusals == [""] * served + ["draining"] * 2


def test_calls_that_outlast_the_drain_can_be_retried():
    with start_server("--drain-seconds", "0") as server:
        stream = waiting_call(server)
        server.process.terminate()
        assert failure(stream.catalog)[0] == BUSY


def test_the_delay_serves_while_not_ready():
    with start_server("--drain-delay-seconds", "3600") as server:
        server.process.terminate()
        wait_until(lambda: not is_serving(server.address))
        assert extract(server, text=api()).summary.datasets == 1


@pytest.mark.parametrize("flag", ["--drain-delay-seconds", "--drain-seconds"])
def test_a_second_signal_cuts_the_drain_short(flag):
    with start_server(flag, "3600", "--fetch-timeout-seconds", "3600") as server:
        stream = waiting_call(server)
        server.process.terminate()
        wait_until(lambda: not is_serving(server.address))
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(TIMEOUT_SECONDS) == 0
        assert failure(stream.catalog)[0] == BUSY


@contextlib.contextmanager
def unread_server(*flags, env=None):
    """A server whose output is the test's to read. `stop()` gives the rest of standard error."""
    command, pipe = [SERVER, "--listen", "127.0.0.1:0", *METRICS, *flags], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, env=env) as process:

        def stop():
            process.terminate()
            assert process.wait(TIMEOUT_SECONDS) == 0
            return process.stderr.read()

        try:
            greeting = process.stderr.readline()
            address, metrics_address = re.findall(r"127\.0\.0\.1:\d+", greeting)
            with grpc.insecure_channel(address, CHANNEL_OPTIONS) as channel:
                yield SimpleNamespace(
                    process=process,
                    greeting=greeting,
                    address=address,
                    metrics_address=metrics_address,
                    stub=protos().MetadataServiceStub(channel),
                    stop=stop,
                )
        finally:
            process.kill()


def test_a_blocked_log_does_not_hold_up_the_exit():
    with unread_server() as server:
        size = fcntl.fcntl(server.process.stdout, fcntl.F_SETPIPE_SZ, 4096)
        calls = size // 100
        for _ in range(calls):
            extract(server, text=api())
        assert server.stop() == ""
        assert 0 < len(server.process.stdout.readlines()) < calls


def test_lines_that_cannot_be_written_are_counted_and_reported_once():
    with unread_server() as server:
        server.process.stdout.close()
        for _ in range(3):
            extract(server, text=api())
        wait_until(lambda: metrics(server)["dropped_log_lines_total"] == 3)
        (line,) = server.stop().splitlines()
        assert "cannot write the log to standard output: Broken pipe" in line


def test_every_call_that_crosses_a_shutdown_can_be_retried():
    def call_until_gone(_):
        codes = set()
        while server.process.poll() is None:
            try:
                extract(server, text=api())
            except grpc.RpcError as error:
                codes.add(error.code().name)
                time.sleep(0.001)
        return codes

    with ThreadPoolExecutor(8) as pool, start_server() as server:
        results = pool.map(call_until_gone, range(8))
        logged(server, 20)
        server.process.send_signal(signal.SIGTERM)
        server.process.wait(TIMEOUT_SECONDS)
        assert set().union(*results) - {"CANCELLED"} == {"UNAVAILABLE"}


def test_an_old_connection_is_replaced_and_its_call_goes_on():
    with start_server("--max-connection-age-seconds", "1") as server:
        stream = waiting_call(server)

        def has_reconnected():
            with contextlib.suppress(grpc.RpcError):
                extract(server, text=api())
            return len({line["peer"] for line in logged(server, 1)}) > 1

        wait_until(has_reconnected)
        assert finish(stream) == 2


def test_flags_come_from_the_environment_unless_given():
    variables = {"APIMETA_MAX_CALLS": "7", "APIMETA_MAX_MEMORY_BYTES": "16MiB"}
    variables |= {"APIMETA_METRICS_LISTEN": "127.0.0.1:0", "APIMETA_VERSION": "1"}
    with start_server("--max-calls=9", env=os.environ | variables) as server:
        now = metrics(server)
        assert (now["max_calls"], now["max_memory_bytes"]) == (9, 16 * MIB)


@pytest.mark.parametrize("variable", ["APIMETA_TOKEN_FILE", "APIMETA_MAX_DEPTH"])
def test_a_wrong_variable_is_not_passed_over(variable):
    result = run(SERVER, "--listen", "127.0.0.1:0", env=os.environ | {variable: "/nowhere"})
    assert result.returncode == 2 and variable in result.stderr


def test_unknown_variables_are_named_without_their_values():
    unknown = {"APIMETA_TOKENS_FILE": "secret", "APIMETA_TOKEN": "secret", "APIMETA_PORT": "80"}
    fine = {"APIMETA_MAX_CALLS": "7", "APIMETA_EMPTY": "", "APIMETA_CACHE": "cache"}
    links = ["SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_GRPC", "PORT_50051_TCP_ADDR", "B_PORT"]
    fine |= {f"APIMETA_{name}": "tcp://127.0.0.1:1" for name in links}
    with unread_server(env=os.environ | unknown | fine) as server:
        assert server.greeting.endswith(" (TLS off, client certificates off, tokens off)\n")
        warnings = server.stop()
    assert set(re.findall(r"APIMETA_\w+", warnings)) == set(unknown) and "secret" not in warnings


@pytest.mark.parametrize("flags", [("--max-memory-bytes", "1024"), ("--token-file", "nope")])
def test_a_value_that_cannot_work_is_wrong_usage(flags):
    result = run(SERVER, "--listen", "127.0.0.1:0", *flags)
    assert result.returncode == 2 and all(word in result.stderr for word in flags)


@pytest.mark.parametrize("flag", ["--health-listen", "--metrics-listen"])
def test_a_side_port_in_use_is_named(flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(SERVER, "--listen", "127.0.0.1:0", flag, f"127.0.0.1:{taken.getsockname()[1]}")
    assert result.returncode == 1 and flag in result.stderr
