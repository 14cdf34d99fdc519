"""The diff reports exactly the change that was made, and nothing for a change of form."""

import json
import random

import pytest

from tests.changing_api import CHANGES, RESPELLINGS, Api, shuffle
from tests.harness import protos

SEEDS = range(12)


def reported(server, old, new):
    request = protos().DiffCatalogsRequest(old_source={"text": old}, new_source={"text": new})
    return [
        (
            protos().Impact.Name(change.impact).removeprefix("IMPACT_"),
            protos().ChangeKind.Name(change.kind).removeprefix("CHANGE_KIND_"),
            change.class_name,
            change.field,
        )
        for batch in server.stub.DiffCatalogs(request)
        for change in batch.changes
    ]


@pytest.mark.parametrize("name", CHANGES)
def test_one_change_is_reported_alone(server, name):
    for seed in SEEDS:
        api = Api(random.Random(seed))
        old = json.dumps(api.document)
        impact, kind, class_name, field = CHANGES[name](api)
        shuffle(api)
        found = reported(server, old, json.dumps(api.document))
        # An inline record has no name to expect.
        class_name = found[0][2] if class_name is None and found else class_name
        assert found == [(impact, kind, class_name, field)], f"seed {seed}"


@pytest.mark.parametrize("respell", RESPELLINGS)
def test_a_change_of_form_is_none(server, respell):
    for seed in SEEDS:
        api = Api(random.Random(seed))
        old = json.dumps(api.document)
        respell(api)
        new = json.dumps(api.document)
        assert new != old
        assert reported(server, old, new) == reported(server, new, old) == [], f"seed {seed}"
