"""The error of a failed job."""

from typing import Any

from google.rpc import error_details_pb2, status_pb2  # type: ignore[import-untyped]


class Error(Exception):
    """A failed job. Its text names the cause and the remedy.

    `code` is the name of a gRPC status code, such as "INVALID_ARGUMENT". `reason` is the server's,
    such as "SYNTAX_ERROR", or None if the failure did not come from the service.
    """

    def __init__(self, message: str, code: str, reason: str | None = None) -> None:
        super().__init__(message, code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])


def from_rpc_error(error: Any, address: str) -> Error:
    """The Error for a grpc.RpcError."""
    code, message = error.code().name, error.details()
    details = dict(error.trailing_metadata() or ()).get("grpc-status-details-bin", b"")
    info = error_details_pb2.ErrorInfo()
    for detail in status_pb2.Status.FromString(details).details:
        if detail.Unpack(info) and info.domain == "apimeta":
            return Error(message, code, info.reason)
    if code in ("UNAVAILABLE", "UNIMPLEMENTED"):
        message = (
            f"No apimeta server answers at {address}. Check the address, TLS and whether the "
            f"server wants a client certificate. ({message})"
        )
    return Error(message, code)
