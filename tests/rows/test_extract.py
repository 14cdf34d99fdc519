"""`apimeta extract-data`, judged by what the tables of `apimeta starlake` would load."""

import subprocess
import threading

import pytest
import yaml

from tests.harness import CLI, TIMEOUT_SECONDS, run_cli
from tests.rows.api import INTEGER, STRING, THING, TIME, array, record, reply, things
from tests.rows.changes import add_changing, day
from tests.rows.landed import loaded

FOLDERS = ["--tables-dir=load", "--output-dir=in"]


@pytest.fixture(autouse=True)
def titled(api):
    api.document["info"] = {"title": "Shop", "version": "1"}


def define(api, *flags):
    done = run_cli("starlake", api.save(), "--output-dir=load", *flags, cwd=api.folder)
    assert done.returncode == 0, done.stderr


def extract(api, *flags):
    return api.run("extract-data", *FOLDERS, *flags).process


def rows_of(api):
    return loaded(api.folder / "load", api.folder / "in")


def land(api, *flags):
    define(api, *flags)
    done = extract(api, *flags)
    assert done.returncode == 0, done.stderr
    return rows_of(api)


def configured(api, **settings):
    config = {"version": 1, "extract": {"openAPI": settings}}
    return f"--config={api.save('shop.sl.yml', yaml.safe_dump(config))}"


def test_records_and_their_children_load(api):
    api.add_things(9)
    api.add_parts(9)
    parents, parts = land(api, "--records").values()
    assert parents == things(9)
    assert sorted(tuple(part.values()) for part in parts) in (
        [(n, f"{n}-{k}") for n in range(1, 10) for k in "ab"],
        [(f"{n}-{k}", n) for n in range(1, 10) for k in "ab"],
    )


def test_a_table_of_pages_gets_a_line_for_each(api):
    pages = {
        "": {"data": things(2), "next_cursor": "b"},
        "b": {"data": things(3)[2:], "next_cursor": None},
    }
    schema = record(data=array(THING), next_cursor=STRING)
    api.add(
        "/things", schema, lambda r: reply(pages[r.query.get("cursor", "")]), {"cursor": STRING}
    )
    assert list(land(api).values()) == [list(pages.values())]


def test_routes_explode_and_keys_are_renamed_on_extract(api):
    line = record(**{"unitPrice": INTEGER, "sold-at": TIME})
    sent = [{"unitPrice": n, "sold-at": day(n)} for n in (1, 2)]
    api.add(
        "/orders",
        record(lineItems=array(line), total=INTEGER),
        reply({"lineItems": sent, "total": 2}),
    )
    route = {"paths": ["/orders"], "explode": {"on": "ARRAY"}}
    config = configured(api, domains=[{"name": "shop", "routes": [route]}])
    assert list(land(api, config).values()) == [
        [{"unit_Price": n, "sold_at": day(n)} for n in (1, 2)]
    ]


def test_a_table_that_fails_leaves_no_file_and_the_rest_go_on(api):
    api.add_things(20)
    api.add("/users", array(THING), reply(things(2)))
    serve = api.mock.routes["/things"]
    api.mock.routes["/things"] = lambda r: (
        reply({}, 403) if r.query.get("offset") == "14" else serve(r)
    )
    define(api, "--records")
    done = extract(api, "--records")
    assert done.returncode == 1 and "403" in done.stderr
    assert rows_of(api) == {"users": things(2)}


def test_a_killed_run_loses_no_row_and_leaves_nothing(api):
    add_changing(api, 20)
    define(api, "--records")
    serve, reached, killed = api.mock.routes["/things"], threading.Event(), threading.Event()

    def stall(request):
        if request.query.get("offset") == "14":
            reached.set()
            killed.wait(TIMEOUT_SECONDS)
        return serve(request)

    api.mock.routes["/things"] = stall
    flags = ["--records", "--state=state.json"]
    command = [CLI, "extract-data", "api.json", f"--base-url={api.mock.url('')}", *FOLDERS, *flags]
    with subprocess.Popen(command, cwd=api.folder, env={"no_proxy": "*"}) as process:
        assert reached.wait(TIMEOUT_SECONDS)
        process.kill()
    killed.set()
    assert (
        not list(api.folder.glob("in/**/things-*.jsonl"))
        and not (api.folder / "state.json").exists()
    )
    assert extract(api, *flags).returncode == 0
    assert [row["id"] for row in rows_of(api)["things"]] == list(range(1, 21))
    assert len(list(api.folder.glob("in/**/*"))) == 2


def test_changes_get_a_file_and_a_strategy_that_keeps_the_latest(api):
    rows = add_changing(api, 3)
    define(api, "--records", "--write-strategy")
    (file,) = api.folder.glob("load/*/things.sl.yml")
    assert yaml.safe_load(file.read_text())["table"]["metadata"]["writeStrategy"] == {
        "type": "UPSERT_BY_KEY_AND_TIMESTAMP",
        "key": ["id"],
        "timestamp": "updated_at",
        "on": "SOURCE_AND_TARGET",
    }
    for changed in (None, None, rows[0]):
        if changed:
            changed["updated_at"] = day(9)
        assert extract(api, "--records", "--state=state.json").returncode == 0
    assert [row["id"] for row in rows_of(api)["things"]] == [1, 2, 3, 1]
    assert len(list(api.folder.glob("in/*/*"))) == 2


def test_a_table_without_a_time_of_change_is_upserted_by_its_key(tmp_path):
    flags = ["--records", "--write-strategy", "--output-dir", tmp_path]
    assert run_cli("starlake", "examples/tracker.yaml", *flags).returncode == 0
    table = yaml.safe_load((tmp_path / "tracker/issues_comments.sl.yml").read_text())["table"]
    assert table["metadata"]["writeStrategy"] == {
        "type": "UPSERT_BY_KEY",
        "key": table["primaryKey"],
        "on": "SOURCE_AND_TARGET",
    }


def test_a_key_of_the_wrong_type_fails_its_table(api):
    add_changing(api, 2)[0]["id"] = "a"
    define(api, "--records")
    done = extract(api, "--records")
    assert done.returncode == 1 and "The key 'id'" in done.stderr and rows_of(api) == {}


def test_a_table_of_two_lists_gets_no_strategy(api):
    add_changing(api, 2)
    api.document["paths"]["/others"] = api.document["paths"]["/things"]
    route = {"paths": ["/things", "/others"], "as": "both"}
    define(
        api,
        configured(api, domains=[{"name": "shop", "routes": [route]}]),
        "--records",
        "--write-strategy",
    )
    text = (api.folder / "load/shop/both.sl.yml").read_text()
    assert "primaryKey" in text and "writeStrategy" not in text
