"""Reads with --state."""

import datetime
import json

from tests.harness import run_cli
from tests.rows.api import STRING, THING, Done, array, by_offset, reply, things
from tests.rows.changes import add_changing, day

STATE = "--state=state.json"


def test_a_second_read_asks_only_for_changes(api):
    rows = add_changing(api, 20)
    assert api.read(STATE).ids == list(range(1, 21))
    assert api.read(STATE).ids == []
    rows[2] |= {"state": "closed", "updated_at": day(25)}
    api.mock.requests.clear()
    assert api.read(STATE).ids == [3]
    assert api.queries[0]["updated_since"] == "2024-05-19T23:59:59Z"


def test_a_change_at_the_checkpoints_own_time_is_not_lost(api):
    rows = add_changing(api, 3)
    api.read(STATE)
    rows[0]["updated_at"] = day(3)
    assert api.read(STATE).ids == [1]


def test_a_change_to_a_page_that_was_already_read_is_not_lost(api):
    rows = add_changing(api, 10)
    serve, now = api.mock.routes["/things"], datetime.datetime.now(datetime.UTC)

    def change_during_the_read(request):
        if request.query.get("offset") == "7":
            rows[0]["updated_at"] = f"{now:%Y-%m-%dT%H:%M:%SZ}"
            rows[8]["updated_at"] = f"{now + datetime.timedelta(hours=1):%Y-%m-%dT%H:%M:%SZ}"
        return serve(request)

    api.mock.routes["/things"] = change_during_the_read
    assert api.read(STATE).rows[0]["updated_at"] == day(1)
    api.mock.routes["/things"] = serve
    assert api.read(STATE).ids == [1]


def test_a_row_that_a_change_shifts_into_a_page_already_read_comes_next_time(api):
    rows = add_changing(api, 10)
    serve, later = (
        api.mock.routes["/things"],
        datetime.datetime.now(datetime.UTC) + datetime.timedelta(minutes=1),
    )

    def move_the_first_to_the_end(request):
        if request.query.get("offset") == "7" and rows[0]["id"] == 1:
            rows.append(rows.pop(0) | {"updated_at": f"{later:%Y-%m-%dT%H:%M:%SZ}"})
        return serve(request)

    api.mock.routes["/things"] = move_the_first_to_the_end
    assert 8 not in api.read(STATE).ids
    assert 8 in api.read(STATE).ids


def test_a_new_parents_old_rows_come(api):
    rows, key = (
        add_changing(api, 3),
        {"name": "userId", "in": "path", "required": True, "schema": STRING},
    )
    api.document["paths"]["/users/{userId}/things"] = {
        "parameters": [key],
        **api.document["paths"]["/things"],
    }
    for user in (1, 2):
        api.mock.routes[f"/users/{user}/things"] = api.mock.routes["/things"]

    def read(users):
        api.add("/users", array(THING), reply(things(users)))
        return [(row["userId"], row["id"]) for row in api.read(STATE, table="users_things").rows]

    assert len(read(1)) == 3
    assert read(2) == [("2", 1), ("2", 2), ("2", 3)]
    rows[0]["updated_at"] = day(9)
    assert read(2) == [("1", 1), ("2", 1)]


def test_a_read_that_may_have_missed_rows_does_not_move_the_state(api):
    rows = add_changing(api, 3)
    api.mock.routes["/things"] = lambda r: reply(
        rows if r.query["offset"] == "0" else [], X_Total_Count="9"
    )
    assert "the checkpoint stays" in api.read(STATE).said
    assert api.read(STATE).ids == [1, 2, 3]


def test_a_checkpoint_is_not_used_under_another_path(api):
    add_changing(api, 3)
    api.mock.routes["/b/things"] = api.mock.routes["/things"]
    api.read(STATE)
    other = ["rows", api.save(), "--table=things", STATE, f"--base-url={api.mock.url('/b')}"]
    assert Done(run_cli(*other, cwd=api.folder, env={"no_proxy": "*"})).ids == [1, 2, 3]


def test_a_failed_or_limited_read_does_not_move_the_state(api):
    add_changing(api, 20)
    serve = api.mock.routes["/things"]
    api.mock.routes["/things"] = lambda r: (
        reply({}, 403) if r.query.get("offset") == "14" else serve(r)
    )
    assert "403" in api.read(STATE).error
    api.mock.routes["/things"] = serve
    assert api.read(STATE, "--limit=2").ids == [1, 2]
    assert len(api.read(STATE).ids) == 20


def test_a_checkpoint_is_not_used_for_other_predicates(api):
    add_changing(api, 5)
    assert api.read(STATE, "--where=id>3").ids == [4, 5]
    assert api.read(STATE).ids == [1, 2, 3, 4, 5]


def test_a_table_with_no_bound_is_read_whole_and_says_so(api):
    api.add("/things", array(THING), reply(things(2)))
    api.read(STATE)
    again = api.read(STATE)
    assert again.ids == [1, 2] and "all its rows are read" in again.said


def test_a_bound_can_be_configured(api):
    add_changing(api, 3)
    api.document["paths"]["/things"]["get"]["parameters"][2] |= {"name": "x", "schema": STRING}
    fix = api.corrections(
        things={"increment": {"param": "updated_since", "time_path": "/updated_at"}}
    )
    assert (api.read(STATE, fix).ids, api.read(STATE, fix).ids) == ([1, 2, 3], [])


def test_increments_that_are_turned_off_get_no_note(api):
    add_changing(api, 2)
    off = api.corrections(things={"increment": {"mode": "none"}})
    api.read(STATE, off)
    done = api.read(STATE, off, "--verbose")
    assert done.ids == [1, 2] and "No way is known" not in done.process.stderr


def test_a_file_that_is_no_state_is_left_alone(api):
    add_changing(api, 1)
    for text, said in [
        ('{"a": 1}', "is no state"),
        ('{"version": 2, "checkpoints": {}}', "version"),
    ]:
        saved = api.save("state.json", text)
        assert said in api.read(STATE).error
        assert saved.read_text() == text


def apilytics(api, checkpoint):
    paging = "pagination { style = offset, offset-param = offset, page-size-param = limit }"
    table = f"endpoint = /things, checkpoint {{ enabled = true, path = marks, {checkpoint} }}"
    return f"--config={api.save('api.conf', f'{paging}, tables.things {{ {table} }}')}"


def test_apilytics_checkpoint_by_time(api):
    rows = add_changing(api, 3)
    config = apilytics(
        api, "mode = timestamp, timestamp-param = updated_since, timestamp-path = /updated_at"
    )
    assert api.read(config).ids == [1, 2, 3]
    rows[0]["updated_at"] = day(9)
    assert api.read(config).ids == [1]
    assert json.loads((api.folder / "marks/apimeta-state.json").read_text())["version"] == 1


def test_apilytics_checkpoint_by_offset(api):
    api.add_things(9)
    config = apilytics(api, "mode = offset")
    assert (len(api.read(config).ids), api.read(config).ids) == (9, [])
    api.mock.routes["/things"] = by_offset(things(16))
    assert api.read(config).ids == list(range(10, 17))
