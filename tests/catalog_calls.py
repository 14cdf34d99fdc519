"""Small documents, and calls of ExtractCatalog that the tests of the server share."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import grpc  # type: ignore[import-untyped]

from tests.harness import TIMEOUT_SECONDS, Server, protos, reason_of


def api(*references: str) -> str:
    """An API with one dataset, which has the field `id` and a field for each reference."""
    fields = {"id": {"type": "string"}} | {f"f{i}": {"$ref": r} for i, r in enumerate(references)}
    body = {"application/json": {"schema": {"type": "object", "properties": fields}}}
    get = {"tags": ["shop"], "responses": {"200": {"description": "", "content": body}}}
    info = {"title": "Shop", "version": "1"}
    return json.dumps({"openapi": "3.0.3", "info": info, "paths": {"/orders": {"get": get}}})


def record(name: str, reference: str = "") -> str:
    """A schema with the one field `name`."""
    value = {"$ref": reference} if reference else {"type": "integer"}
    return json.dumps({"type": "object", "properties": {name: value}})


def merged(batches: Iterable[Any]) -> Any:
    """A whole catalog as one message."""
    catalog = protos().ExtractCatalogResponse()
    for batch in batches:
        assert not catalog.HasField("summary"), "a batch follows the summary"
        catalog.MergeFrom(batch)
    assert catalog.HasField("summary")
    return catalog


def extract(server: Server, **source: Any) -> Any:
    request = protos().ExtractCatalogRequest(source=source)
    return merged(server.stub.ExtractCatalog(request, timeout=TIMEOUT_SECONDS))


def field_names(catalog: Any) -> set[str]:
    return {node.name for node in catalog.nodes if node.type == protos().NODE_TYPE_FIELD}


def failure(call: Callable[..., Any], *arguments: Any, **keywords: Any) -> tuple[str, str]:
    """The "CODE/REASON" and the message of a call that must fail."""
    try:
        call(*arguments, **keywords)
    except grpc.RpcError as error:
        return f"{error.code().name}/{reason_of(error)}", error.details()
    raise AssertionError("the call succeeded")
