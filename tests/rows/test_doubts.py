"""Answers that look like success, and would lose rows or change them."""

import pytest

from tests.harness import Reply
from tests.rows.api import INTEGER, STRING, THING, array, by_offset, record, reply, things


def add_cursor_list(api, second):
    first = reply({"data": things(3), "next_cursor": "b"})
    schema = record(data=array(THING), next_cursor=STRING)
    api.add(
        "/things", schema, lambda r: second if "cursor" in r.query else first, {"cursor": STRING}
    )


@pytest.mark.parametrize(
    ("second", "said"),
    [
        (reply({"status": "fail", "message": "slow down"}), "slow down"),
        (reply({"message": "slow down"}), "slow down"),
        (reply({"data": [], "errors": [{"message": "timeout"}]}), "timeout"),
        (Reply(""), "is empty"),
        (reply({}, 202), "202"),
    ],
)
def test_a_failure_after_the_first_page_is_not_the_end(api, second, said):
    add_cursor_list(api, second)
    assert said in api.read().error


@pytest.mark.parametrize("last", [reply({}), reply({"data": [], "errors": []}), Reply("", 204)])
def test_an_empty_last_page_is_the_end(api, last):
    add_cursor_list(api, last)
    assert api.read().ids == [1, 2, 3]


def test_a_message_in_place_of_an_array_is_shown(api):
    api.add("/things", array(THING), reply({"message": "slow down"}))
    assert "slow down" in api.read().error


def test_an_error_is_no_row_unless_the_table_declares_it(api):
    failure = reply({"ok": False, "error": "invalid_auth"})
    api.add("/things", record(ok={"type": "boolean"}, id=INTEGER), failure)
    assert "invalid_auth" in api.read().error
    api.add("/things", record(ok={"type": "boolean"}, error=STRING), failure)
    assert api.read().rows == [{"ok": False, "error": "invalid_auth"}]


def test_a_list_that_is_taken_for_one_record_is_doubted(api):
    schema = record(channels=array({"items": THING}), team=STRING)
    api.add("/things", schema, reply({"channels": []}), {"cursor": STRING, "limit": INTEGER})
    assert "may be missing" in api.read().said


@pytest.mark.parametrize(
    ("media", "answer", "said"),
    [
        (
            "text/event-stream",
            Reply("<p>Log in</p>", 200, {"Content-Type": "text/html"}),
            "web page",
        ),
        ("text/event-stream", Reply('data: {"id": 1}\n\nevent: error\ndata: gone\n\n'), "gone"),
        ("application/x-ndjson", Reply('{"id": 1}\n{"error": "gone"}\n'), "gone"),
    ],
)
def test_a_stream_that_fails_is_a_failure(api, media, answer, said):
    api.add("/things", THING, answer, media=media)
    assert said in api.read().error


def test_a_link_keeps_a_value_that_a_header_also_has(api):
    def answer(request):
        if request.query == {"org": "acme", "p": "2"}:
            return reply(things(2)[1:])
        return (
            reply([])
            if request.query
            else reply(things(1), Link='</things?org=acme&p=2>; rel="next"')
        )

    api.add("/things", array(THING), answer)
    assert api.read("--api-header=X-Org: acme").ids == [1, 2]


def test_a_credential_that_is_a_parameter_is_sent_and_not_shown(api):
    api.add_things(1, access_token=STRING)
    assert api.read("--where=access_token=x-qzxj", "--show-requests").ids == [1]
    assert api.queries[0]["access_token"] == "x-qzxj"


def test_top_is_not_sent_where_it_would_cap_the_list(api):
    schema = record(value=array(THING), nextLink=STRING)
    api.add("/things", schema, reply({"value": things(2)}), {"$top": INTEGER})
    assert (api.read().ids, api.read("--limit=1").ids) == ([1, 2], [1])
    assert api.queries == [{}, {"$top": "1"}]


def test_a_parameter_with_a_sign_is_no_equality(api):
    api.add_things(3, **{"state": STRING, "state<": STRING})
    assert api.read("--where=state=closed").ids == [3]
    assert "state<" not in api.queries[0]


def test_a_filters_default_is_told(api):
    api.add_things(3, state=STRING | {"enum": ["open", "closed"], "default": "open"})
    assert "IN (open, closed)" in api.read().said
    assert "only the rows" not in api.read("--where=state in open,closed").said


def test_pages_that_overlap_are_told_and_can_fail_the_read(api):
    api.add_things(0)
    pages = by_offset([*things(7), *things(10)[6:]])
    api.mock.routes["/things"] = pages
    assert "first_offset" in api.read().said
    assert "first_offset" in api.read("--require-whole").error


@pytest.mark.parametrize(
    "condition",
    ["n > 1", "n != 7", "s != '5'", "d > '2024-01-01'", "m = '1'", "f = 9007199254740992"],
)
def test_pushing_a_predicate_does_not_change_the_answer(api, condition):
    schema = record(
        id=INTEGER,
        n=INTEGER,
        s=STRING,
        d=STRING | {"format": "date"},
        m={"type": ["string", "number"]},
        f={"type": "number"},
    )
    odd = {"id": 1, "n": 1.5, "s": {}, "d": "2024-01-01T23:00:00Z", "m": 1.0, "f": 2**53 + 1}
    plain = {"id": 2, "n": 2, "s": "a", "d": "2024-01-02", "m": "1", "f": 2**53}
    api.add("/things", array(schema), reply([odd, plain]))
    kept = api.sql(f"create temp table k as from things; select id from k where {condition}")
    pushed = api.sql(f"select id from things where {condition}").ids
    assert pushed == [row["id"] for row in kept.rows if "id" in row] != []


@pytest.mark.parametrize(
    "rest",
    ["where q like 'a%'", "where q in (select 'a')", "join (values ('a'), ('b')) v(x) on q = x"],
)
def test_a_parameter_that_cannot_be_sent_is_refused(api, rest):
    api.add_things(3, q=STRING)
    assert "'q' is a parameter" in api.sql(f"select id from things {rest}").error


def test_more_with_no_way_to_it_is_told(api):
    api.add("/things", record(data=array(THING)), reply({"data": things(1), "has_more": True}))
    assert "there is more" in api.read().said
