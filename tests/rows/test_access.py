"""Credentials, origins, retries and the rate limit."""

import base64
import itertools
import os
import ssl
import threading
import time
import urllib.parse

import pytest

from tests.certificates import make_certificates
from tests.harness import (
    TIMEOUT_SECONDS,
    MockHttp,
    run_cli,
)
from tests.rows.api import (
    SECRET,
    THING,
    Api,
    Done,
    array,
    by_offset,
    reply,
    things,
)

BASIC = "Basic " + base64.b64encode(f"me:{SECRET}".encode()).decode()


def secure(api, **schemes):
    api.document["components"] = {"securitySchemes": schemes}
    api.document["security"] = [{name: []} for name in schemes]


def key_in(where, name, **more):
    return {"type": "apiKey", "in": where, "name": name, **more}


@pytest.mark.parametrize(
    "scheme,token,header,value",
    [
        (None, SECRET, "Authorization", f"Bearer {SECRET}"),
        ({"type": "http", "scheme": "bearer"}, SECRET, "Authorization", f"Bearer {SECRET}"),
        ({"type": "http", "scheme": "basic"}, f"me:{SECRET}", "Authorization", BASIC),
        (key_in("header", "X-Key"), SECRET, "X-Key", SECRET),
        (key_in("cookie", "session"), SECRET, "Cookie", f"session={SECRET}"),
        (
            key_in("header", "authorization", description="A bearer token"),
            SECRET,
            "Authorization",
            f"Bearer {SECRET}",
        ),
        (
            key_in("header", "Authorization", description='Prefix it with "token".'),
            SECRET,
            "Authorization",
            f"token {SECRET}",
        ),
    ],
)
def test_a_token_is_sent_as_the_document_says(api, scheme, token, header, value):
    api.add_things(1)
    if scheme:
        secure(api, query=key_in("query", "key"), only=scheme)
    assert api.read(token=token).ids == [1]
    assert api.mock.requests[0].headers[header] == value and "key" not in api.queries[0]


def test_a_token_file_is_read_as_editors_save_it(api):
    api.add_things(1)
    assert api.read("--api-token-file", api.save("token", f"\ufeff{SECRET}\r\n")).ids == [1]
    assert api.mock.requests[0].headers["Authorization"] == f"Bearer {SECRET}"


def test_a_login_of_two_schemes_takes_a_token_for_each(api):
    api.add_things(1)
    secure(api, app=key_in("query", "app"), key=key_in("query", "key"))
    api.document["security"] = [{"app": [], "key": []}]
    assert api.read(token=SECRET, APIMETA_API_TOKEN_APP="mine").ids == [1]
    assert (api.queries[0]["app"], api.queries[0]["key"]) == ("mine", SECRET)


def test_a_key_in_the_query_is_in_no_message_even_if_the_api_repeats_it(api):
    def answer(request):
        assert request.path.count("key=") == 1 and request.query["key"] == SECRET
        if "at" in request.query:
            return reply({"message": f"{SECRET} may not read {request.path}"}, 403)
        return reply(things(1), Link=f"<{request.path}&at=2>; rel=next")

    api.add("/things", array(THING), answer)
    secure(api, key=key_in("query", "key"))
    error = api.read("--show-requests", token=SECRET).error
    assert "/things?at=2 was answered with HTTP 403: '... may not read" in error
    assert "in the query parameter 'key'" in error


@pytest.mark.parametrize("in_form", [False, True])
def test_client_credentials_get_a_new_token_when_the_old_is_refused(api, in_form):
    tokens, pages = itertools.count(1), by_offset(things(10))

    def issue(request):
        form = dict(urllib.parse.parse_qsl(request.body.decode()))
        assert (form["grant_type"], form["scope"]) == ("client_credentials", "read")
        if in_form and form.get("client_secret") != SECRET:
            return reply({"error": "invalid_client"}, 401)
        return reply({"access_token": f"tqzxj-{next(tokens)}", "expires_in": 3600})

    def answer(request):
        wanted = "Bearer tqzxj-1" if request.query["offset"] == "0" else "Bearer tqzxj-2"
        return pages(request) if request.headers["Authorization"] == wanted else reply({}, 401)

    api.add_things(0)["security"] = [{"oauth": ["read"]}]
    api.mock.routes |= {"/token": issue, "/things": answer}
    secure(api, oauth={"type": "oauth2", "flows": {"clientCredentials": {"tokenUrl": "/token"}}})
    assert len(api.read("--api-client-id=me", "--show-requests", token=SECRET).ids) == 10
    api.mock.routes["/token"] = reply({"error": "invalid_client"}, 401)
    assert "invalid_client" in api.read("--api-client-id=me", token=SECRET).error


@pytest.mark.parametrize("by_link", [True, False])
def test_another_origin_is_followed_only_if_it_is_named(api, by_link):
    with MockHttp() as other:
        other.routes["/more"] = reply(things(1))
        url = other.url("/more")
        answer = reply([], Link=f"<{url}>; rel=next") if by_link else reply({}, 302, Location=url)
        api.add("/things", array(THING), answer)
        assert f"--allow-origin {other.url('')}" in api.read(token=SECRET).error
        assert other.requests == []
        assert api.read(f"--allow-origin={other.url('')}", token=SECRET).ids == [1]
        assert ("Authorization" in other.requests[0].headers) == by_link


def test_passing_faults_are_retried_after_the_time_that_the_api_asks_for(api):
    times = []

    def answer(_):
        times.append(time.monotonic())
        return [reply({}, 429, Retry_After="1"), reply({}, 503), reply(things(1))][len(times) - 1]

    api.add("/things", array(THING), answer)
    done = api.read()
    assert done.ids == [1] and "3 requests" in done.said and times[1] - times[0] >= 1


def test_an_error_names_the_request_the_status_and_the_text_at_the_error_path(api):
    api.add("/things", array(THING), reply({"why": {"text": "down\x1b[2J"}}, 503))
    error = api.read("--api-retries=1", api.corrections(things={"error_path": "/why/text"})).error
    assert "/things was answered with HTTP 503 (2 attempts): 'down\\u001b[2J'. Try again" in error


def test_a_silent_api_times_out(api):
    release = threading.Event()
    api.add("/things", array(THING), lambda _: release.wait(TIMEOUT_SECONDS) and reply([]))
    assert "timed out" in api.read("--api-timeout-seconds=0.1", "--api-retries=0").error
    release.set()


def test_a_rate_limit_holds_for_parents_and_children_together(api):
    api.add_things(7)
    api.add_parts(7)
    start = time.monotonic()
    assert len(api.read("--rate-limit=10", table="things_parts").rows) == 14
    assert time.monotonic() - start >= (len(api.queries) - 1) / 10


def test_a_private_authority_and_a_client_certificate(tmp_path):
    files = make_certificates(tmp_path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(files.server_cert, files.server_key)
    context.load_verify_locations(files.ca)
    context.verify_mode = ssl.CERT_REQUIRED
    api = Api(MockHttp(), tmp_path)
    api.mock.socket = context.wrap_socket(api.mock.socket, server_side=True)
    api.mock.url = lambda path: f"https://127.0.0.1:{api.mock.server_port}{path}"
    api.add_things(1)
    with api.mock:
        assert "--api-tls-ca" in api.read().error
        own = ["--api-tls-cert", files.client_cert, "--api-tls-key", files.client_key]
        assert api.read("--api-tls-ca", files.ca, *own).ids == [1]


def test_the_documents_server_serves_without_a_base_url(api):
    api.add_things(1)
    assert "--base-url" in Done(run_cli("rows", api.save(), "--table=things")).error
    port = {"port": {"default": str(api.mock.server_port)}}
    api.document["servers"] = [{"url": "http://127.0.0.1:{port}", "variables": port}]
    env = os.environ | {"no_proxy": "*"}
    assert Done(run_cli("rows", api.save(), "--table=things", env=env)).ids == [1]
