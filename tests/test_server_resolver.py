"""The rules of ExtractWithResolver."""

import itertools
import queue

import pytest

from tests.catalog_calls import api, extract, failure, field_names, merged, record
from tests.harness import TIMEOUT_SECONDS, protos, start_server

LIMIT = "RESOURCE_EXHAUSTED/LIMIT_EXCEEDED"


def start(**source):
    return {"start": {"catalog": {"source": source}}}


def chunk(uri, text, last=True, **more):
    return {"answer": {"uri": uri, "chunk": {"data": text.encode(), "last": last, **more}}}


def answer(uri, **kind):
    return {"answer": {"uri": uri, **kind}}


class Stream:
    """One call. Sending None half-closes it."""

    def __init__(self, server, *messages):
        self.outbox = queue.Queue()
        requests = iter(self.outbox.get, None)
        self.responses = server.stub.ExtractWithResolver(requests, timeout=TIMEOUT_SECONDS)
        self.responses.add_done_callback(lambda _: self.outbox.put(None))
        self.send(*messages)

    def send(self, *messages):
        for message in messages:
            self.outbox.put(
                None if message is None else protos().ExtractWithResolverRequest(**message)
            )

    def asked(self):
        return sorted(question.uri for question in next(self.responses).needed.documents)

    def catalog(self):
        return merged(r.batch.catalog for r in self.responses if r.HasField("batch"))


def test_each_level_is_asked_for_at_once_and_answered_in_any_order(server):
    files = {
        "a.json": record("a", "c.json"),
        "b.json": record("b", "c.json"),
        "c.json": record("c"),
    }
    text = api("a.json", "b.json", "a.json")
    documents = [{"uri": uri, "text": content} for uri, content in files.items()]
    expected = extract(server, text=text, documents=documents)
    for order in itertools.permutations(["a.json", "b.json"]):
        stream = Stream(server, start(text=text))
        assert stream.asked() == ["a.json", "b.json"]
        stream.send(*[chunk(uri, files[uri][:9], last=False) for uri in order])
        stream.send(*[chunk(uri, files[uri][9:]) for uri in order])
        assert stream.asked() == ["c.json"]
        stream.send(chunk("c.json", files["c.json"]))
        assert stream.catalog() == expected


@pytest.mark.parametrize("uri", ["main.json", "", "my api/main.json"])
def test_an_upload_needs_no_question(server, uri):
    pieces = [chunk(uri, character, last=False) for character in api()]
    stream = Stream(server, start(uri=uri), *pieces, chunk(uri, ""), None)
    assert [r.batch.catalog for r in stream.responses] == [extract(server, text=api(), uri=uri)]


def test_references_start_from_the_final_uri(server):
    stream = Stream(server, start(text=api("a.json")))
    assert stream.asked() == ["a.json"]
    stream.send(chunk("a.json", record("a", "b.json"), final_uri="moved/a.json"))
    assert stream.asked() == ["moved/b.json"]
    stream.responses.cancel()


def test_many_questions_are_split(server):
    uris = sorted(f"{'folder/' * 20}{i}.json" for i in range(4000))
    stream = Stream(server, start(text=api(*uris)))
    messages = []
    while sum(len(message.needed.documents) for message in messages) < len(uris):
        messages.append(next(stream.responses))
    assert max(message.ByteSize() for message in messages) <= 256 << 10
    assert sorted(q.uri for message in messages for q in message.needed.documents) == uris
    stream.send(*[chunk(uri, "type: string") for uri in uris])
    assert stream.catalog().summary.documents == 4001


def test_an_error_discards_chunks_and_stops_the_fetch(fetching_server, mock):
    url = mock.url("/a.json")
    messages = [start(text=api(url)), chunk(url, "{", last=False), answer(url, error="disk full")]
    kind, message = failure(Stream(fetching_server, *messages).catalog)
    assert kind == "FAILED_PRECONDITION/DOCUMENT_MISSING" and "disk full" in message
    assert mock.requests == []


def test_a_status_is_short_and_safe_to_print(server):
    messages = [start(text=api("é" * 999)), answer("%C3%A9" * 999, error="\x1b[2J€" * 9999)]
    kind, message = failure(Stream(server, *messages).catalog)
    assert kind == "FAILED_PRECONDITION/DOCUMENT_MISSING"
    assert len(message.encode()) < 2048 and "€" in message and "\x1b" not in message


def test_fetch_and_half_close_leave_documents_to_the_server(fetching_server, mock):
    mock.routes = {"/main": api("a"), "/a": record("a", "b"), "/b": record("b", "c")}
    mock.routes["/c"] = record("c")
    stream = Stream(fetching_server, start(url=mock.url("/main")))
    assert stream.asked() == [mock.url("/a")]
    stream.send(answer(mock.url("/a"), fetch={}))
    assert stream.asked() == [mock.url("/b")]
    stream.send(None)
    [response] = stream.responses
    assert field_names(response.batch.catalog) == {"id", "f0", "a", "b", "c"}


START = start(text=api("a.json", "b.json"))


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        ([None], "without a message"),
        ([chunk("a.json", "{}")], "first message"),
        ([START, START], "second `start`"),
        ([START, {}], "is empty"),
        ([START, answer("a.json")], "is empty"),
        ([START, chunk("c.json", "{}")], "no open question"),
        ([START, answer("a.json", source_index=7, fetch={})], "no open question"),
        ([START, chunk("a.json", "{}"), chunk("a.json", "{}")], "no open question"),
        ([START, chunk("a.json", "{", last=False), answer("a.json", fetch={})], "after chunks"),
        ([START, chunk("a.json", "{", last=False), None], "last chunk"),
        ([start(uri="main.json"), None], "last chunk"),
    ],
)
def test_protocol_violations(server, messages, cause):
    kind, message = failure(Stream(server, *messages).catalog)
    assert kind == "INVALID_ARGUMENT/PROTOCOL_VIOLATION" and cause in message


def test_a_message_that_does_not_parse(server):
    call = server.channel.stream_stream("/apimeta.v1.MetadataService/ExtractWithResolver")
    assert failure(list, call(iter([b"\xff"])))[0] == "INVALID_ARGUMENT/INVALID_REQUEST"


def test_chunks_are_counted_as_they_arrive():
    with start_server("--max-document-bytes", "1000", "--max-call-bytes", "1500") as server:
        part = " " * 800
        for second, flag in [("a.json", "--max-document-bytes"), ("b.json", "--max-call-bytes")]:
            chunks = [chunk(uri, part, last=False) for uri in ["a.json", second]]
            kind, message = failure(Stream(server, START, *chunks).catalog)
            assert kind == LIMIT and flag in message


@pytest.mark.parametrize("flag", ["--fetch-timeout-seconds", "--call-timeout-seconds"])
def test_silence_times_out(flag):
    with start_server(flag, "1") as server:
        for stream in [Stream(server), Stream(server, START)]:
            kind, message = failure(stream.catalog)
            assert kind == LIMIT and flag in message


def test_silent_resolvers_hold_no_worker():
    with start_server("--workers", "1") as server:
        streams = [Stream(server, START) for _ in range(10)]
        assert [stream.asked() for stream in streams] == [["a.json", "b.json"]] * 10
        assert extract(server, text=api()).summary.datasets == 1
        for stream in streams:
            stream.send(chunk("b.json", record("b")), chunk("a.json", record("a")))
            assert stream.catalog().summary.documents == 3
