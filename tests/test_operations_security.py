"""TLS, client certificates and bearer tokens."""

import shutil
import ssl
import subprocess

import grpc
import pytest

from tests.catalog_calls import api, extract, failure, merged
from tests.certificates import damaged, encrypted, make_certificates
from tests.harness import (
    CHANNEL_OPTIONS,
    SERVER,
    TIMEOUT_SECONDS,
    MockHttp,
    protos,
    run,
    start_server,
)
from tests.test_operations import (
    HEALTH,
    is_serving,
    logged,
    metrics,
    unread_server,
    wait_until,
)


def call(channel, authorization=None):
    request = protos().ExtractCatalogRequest(source={"text": api()})
    metadata = [("authorization", authorization)] if authorization else []
    stub = protos().MetadataServiceStub(channel)
    return merged(stub.ExtractCatalog(request, metadata=metadata, timeout=TIMEOUT_SECONDS))


def outcome(channel, authorization=None):
    try:
        call(channel, authorization)
    except grpc.RpcError as error:
        return error.code().name
    return "OK"


def over_tls(server, trusted, client=None):
    """The outcome of a call on a new connection."""
    identity = [client.client_key.read_bytes(), client.client_cert.read_bytes()] if client else []
    credentials = grpc.ssl_channel_credentials(trusted.ca.read_bytes(), *identity)
    with grpc.secure_channel(server.address, credentials, CHANNEL_OPTIONS) as channel:
        return outcome(channel)


def tls_flags(files):
    return "--tls-cert", str(files.server_cert), "--tls-key", str(files.server_key)


@pytest.fixture
def ours(tmp_path):
    return make_certificates(tmp_path / "ours")


@pytest.fixture
def theirs(tmp_path):
    return make_certificates(tmp_path / "theirs")


def test_tls_leaves_only_health_in_plaintext(ours):
    with start_server(*tls_flags(ours), *HEALTH) as server:
        assert over_tls(server, ours) == "OK"
        assert outcome(server.channel) == "UNAVAILABLE"
        assert is_serving(server.health_address)
        with grpc.insecure_channel(server.health_address, CHANNEL_OPTIONS) as channel:
            assert outcome(channel) == "UNIMPLEMENTED"


def test_a_certificate_is_replaced_once_its_key_has_come(ours, theirs):
    with start_server(*tls_flags(ours)) as server:
        ours.server_cert.unlink()
        assert over_tls(server, ours) == "OK"
        shutil.copy(theirs.server_cert, ours.server_cert)
        assert over_tls(server, ours) == "OK"
        shutil.copy(theirs.server_key, ours.server_key)
        assert (over_tls(server, ours), over_tls(server, theirs)) == ("UNAVAILABLE", "OK")


def test_mutual_tls_follows_the_file_of_authorities(ours, theirs, tmp_path):
    authorities = shutil.copy(ours.ca, tmp_path / "clients.crt")
    with start_server(*tls_flags(ours), "--tls-client-ca", str(authorities)) as server:

        def admitted():
            return [over_tls(server, ours, client) == "OK" for client in [None, ours, theirs]]

        assert admitted() == [False, True, False]
        authorities.write_text("")
        assert admitted() == [False, True, False]
        shutil.copy(theirs.ca, authorities)
        assert admitted() == [False, False, True]


def test_wrong_tls_flags_stop_the_start(ours):
    for flags, status, cause in [
        (["--tls-cert", ours.server_cert], 2, "--tls-key"),
        (["--tls-client-ca", ours.ca], 2, "--tls-cert"),
        (["--tls-cert", ours.server_key, "--tls-key", ours.server_cert], 1, "no CERTIFICATE"),
        (["--tls-cert", ours.server_cert, "--tls-key", ours.client_key], 1, "not the key of"),
        (["--tls-cert", ours.server_cert, "--tls-key", encrypted(ours.server_key)], 1, "is encr"),
        ([*tls_flags(ours), "--tls-client-ca", damaged(ours.ca)], 1, "ca.crt has a damaged"),
    ]:
        result = run(SERVER, "--listen", "127.0.0.1:0", *flags)
        assert result.returncode == status and cause in result.stderr
        assert "port in use" not in result.stderr


def test_a_failed_reload_is_named_and_counted(ours, theirs):
    end = subprocess.check_output(
        ["openssl", "x509", "-noout", "-enddate", "-in", ours.server_cert]
    )
    expiry = ssl.cert_time_to_seconds(end.decode().strip().removeprefix("notAfter="))
    with unread_server(*tls_flags(ours)) as server:
        assert server.greeting.endswith(" (TLS on, client certificates off, tokens off)\n")
        assert metrics(server)["tls_certificate_expiry_timestamp_seconds"] == expiry
        shutil.copy(theirs.server_key, ours.server_key)
        assert [over_tls(server, ours) for _ in range(2)] == ["OK", "OK"]
        assert metrics(server)["tls_reload_failures_total"] == 1
        (line,) = server.stop().splitlines()
    assert f"stay as they were: {ours.server_key} is not the key of {ours.server_cert}" in line


def test_a_fetch_from_an_untrusted_host_blames_the_certificate(fetching_server, theirs):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(theirs.server_cert, theirs.server_key)
    mock = MockHttp()
    mock.socket = context.wrap_socket(mock.socket, server_side=True)
    with mock:
        url = mock.url("/api.json").replace("http:", "https:")
        kind, message = failure(extract, fetching_server, url=url)
    assert kind == "FAILED_PRECONDITION/FETCH_FAILED"
    assert "authority" in message and "Check the URL" not in message


def test_tokens_are_checked_reloaded_and_never_logged(tmp_path):
    tokens = tmp_path / "tokens"
    tokens.write_bytes(b"\xef\xbb\xbfsecret-a\r\n\r\n#secret-c\r\n  secret-b ")
    with start_server("--token-file", str(tokens)) as server:
        wrong = ["secret-", "secret-asecret-a", "SECRET-A", "#secret-c", ""]
        for header in [None, "secret-a", "Basic secret-a", *[f"Bearer {t}" for t in wrong]]:
            kind, message = failure(call, server.channel, header)
            assert kind == "UNAUTHENTICATED/TOKEN_REQUIRED" and "secret" not in message
        for header in ["Bearer secret-a", "bearer secret-b"]:
            assert outcome(server.channel, header) == "OK"
        assert is_serving(server.address)
        refused = [line for line in logged(server, 10) if line["refusal"] == "token"]
        assert [line["received_bytes"] for line in refused] == [0] * 8

        tokens.write_text("secret-new\n")
        wait_until(lambda: outcome(server.channel, "Bearer secret-new") == "OK")
        assert outcome(server.channel, "Bearer secret-a") == "UNAUTHENTICATED"
        tokens.write_text("")
        wait_until(lambda: outcome(server.channel, "Bearer secret-new") == "UNAUTHENTICATED")
    assert "secret" not in "".join(server.log)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\n", "no token"), (b"a\nBearer secret\n", "line 2"), ("secret".encode("utf-16"), "UTF-8")],
)
def test_a_wrong_token_file_stops_the_start(tmp_path, content, cause):
    (tmp_path / "tokens").write_bytes(content)
    result = run(SERVER, "--listen", "127.0.0.1:0", "--token-file", tmp_path / "tokens")
    assert result.returncode == 1 and cause in result.stderr and "secret" not in result.stderr
