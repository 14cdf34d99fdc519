"""The tables of each profile, as they are named, corrected and read."""

import pytest

from tests.rows.api import INTEGER, STRING, THING, array, record, reply, things


def columns(table):
    return [column["name"] for column in table["columns"]]


@pytest.mark.parametrize(
    "paths,names",
    [
        (["/things", "/things/{id}/parts"], ["things", "things_parts"]),
        (["/things/{id}/parts"], ["things_parts"]),
        (["/api/v1/pullRequests", "/api/v1/oauth2-apps.json"], ["pull_requests", "oauth2_apps"]),
        (["/2010-04-01/Accounts/{Sid}/SMS.json"], ["accounts_sms"]),
        (["/api/things", "/health"], ["api_things", "health"]),
        (["/v1/things", "/v2/things"], ["things_v1", "things"]),
        (["/as/{a}/bs", "/as/bs", "/x"], ["as_bs_by_a", "as_bs", "x"]),
    ],
)
def test_a_table_is_named_after_its_path(api, paths, names):
    for path in paths:
        api.add(path, array(THING))
    assert list(api.tables()) == names


def test_a_list_and_its_item_are_one_table_only_if_their_records_agree(api):
    api.add_things(2)
    api.add("/things/{id}", THING)
    assert {name: columns(t) for name, t in api.tables().items()} == {"things": ["id", "state"]}
    api.add("/things/{id}", record(id=INTEGER, notes=STRING))
    api.mock.routes |= {f"/things/{n}": reply({"id": n, "notes": "x"}) for n in (1, 2)}
    assert api.read(table="things_by_id").rows == [{"id": n, "notes": "x"} for n in (1, 2)]


def test_a_parents_key_does_not_pass_for_the_childs_own(api):
    api.add("/things/{id}/parts", array(THING))
    assert columns(api.tables()["things_parts"]) == ["id", "state", "thing_id"]


def test_a_watch_is_marked(api):
    api.add("/watch/things", record(type=STRING, object=THING))
    (table,) = api.tables().values()
    assert table["endpoints"][0]["plan"]["endless"]


def test_an_unknown_table_gets_an_offer(api):
    api.add_things(1)
    assert "Did you mean 'things'?" in api.read(table="thing").error


def test_corrections_replace_any_guess(api):
    body = {"found": [{"ref": {"code": "x"}, "price": 1.50, "new": 2}], "other": [{"id": 1}]}
    found = array(record(ref=record(code=STRING), price={"type": "number"}))
    api.add("/search", record(found=found, other=array(THING)), reply(body), {"scope": STRING})
    api.add("/things/{code}/parts", array(THING))
    api.mock.routes["/things/x/parts"] = reply(things(1))
    file = api.save(
        "fix.yaml",
        """
version: 1
tables:
  search:
    name: offers
    records_path: /found
    parameters: {scope: 12}
    types: {price: string, new: integer}
  things_parts:
    parent: {table: search, keys: {code: /ref/code}}
""",
    )
    row = {"ref": {"code": "x"}, "price": "1.5", "new": 2, "scope": "12"}
    assert api.read("--corrections", file, table="offers").rows == [row]
    assert api.read("--corrections", file, table="things_parts").ids == [1]
    assert api.queries[1] == {"scope": "12"}


@pytest.mark.parametrize(
    "text,says",
    [
        ("tables: {}", "'version' must be 1"),
        ("{version: 1, tables: {thing: {}}}", "Did you mean 'things'?"),
        ("{version: 1, tables: {things: {paginaton: {}}}}", "Did you mean 'pagination'?"),
        (
            "{version: 1, tables: {things: {pagination: {style: pages}}}}",
            "one of none, link_header",
        ),
        ("{version: 1, tables: {things: {pagination: {style: page}}}}", "needs a page_param"),
        ("{version: 1, tables: {things: {records_path: data}}}", "no JSON Pointer"),
        ("{version: 1, tables: {things: {}, things: {}}}", "stands twice"),
    ],
)
def test_a_wrong_correction_is_refused(api, text, says):
    api.add_things(1)
    assert says in api.read("--corrections", api.save("fix.yaml", text)).error


def test_trino_pages_by_its_extension_and_repeats_the_envelope(api):
    def answer(request):
        return reply({"total": 3, "data": things(3)[int(request.query["page"]) * 2 - 2 :][:2]})

    extension = {"x-trino": {"pageParam": "page", "resultsPath": "$response.body#/data"}}
    envelope = record(total=INTEGER, data=array(record(id=INTEGER)))
    api.add("/things", envelope, answer, {"page": INTEGER}, **extension)
    assert api.read("--profile=trino").rows == [{"total": 3, "id": n} for n in (1, 2, 3)]
    assert api.read("--profile=trino", "--where=page=2").ids == [3]


def test_trino_takes_a_parameter_from_its_column_and_warns_of_unknown_paging(api):
    api.add_things(9)
    api.add_parts(9)
    assert "'thing_id'" in api.read("--profile=trino", table="things_parts").error
    rows = api.read("--profile=trino", "--where=thing_id=2", table="things_parts").rows
    assert rows == [{"sku": f"2-{k}", "thing_id": 2} for k in "ab"]
    assert "only the first was read" in api.read("--profile=trino").said
    assert len(api.read("--profile=trino", "--apply-suggestions").ids) == 9


CONFIG = """
auth { type = header, header-name = X-Key, header-value = ${KEY} }
cache.enabled = true
http { timeout = 5 seconds, max-retries = 0 }
schema { array-handling = both }
tables {
  orders { endpoint = "/orders?api_key="${KEY}
    filters = [{ param = who, column = user_name, operators = [eq] }] }
  notes { endpoint = "/orders/{id}/notes", parent-table = orders, parent-key = id }
  bills {
    endpoint = /bills, parent-table = orders, parent-key = id, join-strategy = batch
    batch-param = ids, batch-size = 2, batch-separator = "|", child-key-field = order
  }
}
"""


def test_an_apilytics_file_gives_its_auth_filters_joins_and_exploded_tables(api):
    order = record(id=INTEGER, user=record(name=STRING), lines=array(record(sku=STRING)))
    orders = [{"id": n, "user": {"name": f"u{n}"}, "lines": [{"sku": "a"}] * n} for n in (0, 1, 2)]
    api.add("/orders", array(order), reply(orders), {"who": STRING})
    api.add("/orders/{id}/notes", array(record(text=STRING)))
    api.mock.routes |= {f"/orders/{n}/notes": reply([{"text": "t"}]) for n in (0, 1, 2)}
    bills = lambda request: reply([{"order": int(n)} for n in request.query["ids"].split("|")])  # noqa: E731
    api.add("/bills", array(record(order=INTEGER)), bills, {"ids": STRING})

    def read(table, *flags):
        return api.read("--config", api.save("api.conf", CONFIG), *flags, table=table, KEY="kqzxj")

    done = read("orders", "--where=user_name=u1", "--show-requests")
    assert done.rows == [{"id": 1, "lines": '[{"sku":"a"}]', "user_name": "u1"}]
    assert (
        api.queries == [{"api_key": "kqzxj", "who": "u1"}] and "no effect here: cache" in done.said
    )
    assert [(r["id"], r["lines_sku"]) for r in read("orders_lines").rows] == [
        (1, "a"),
        (2, "a"),
        (2, "a"),
    ]
    assert read("notes").rows == [{"_parent_id": n, "text": "t"} for n in "012"]
    assert read("bills").rows == [{"_parent_id": n, "order": int(n)} for n in "012"]
    assert sorted(q["ids"] for q in api.queries if "ids" in q) == ["0|1", "2"]
    assert {request.headers["X-Key"] for request in api.mock.requests} == {"kqzxj"}
    assert all(r.query["api_key"] == "kqzxj" for r in api.mock.requests if "/orders?" in r.path)
