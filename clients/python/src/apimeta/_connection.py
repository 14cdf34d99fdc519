"""Channels, and what may be sent over them."""

import ipaddress
import os
import re
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import grpc  # type: ignore[import-untyped]

StrPath = str | os.PathLike[str]

_CHANNEL_OPTIONS: dict[str, int | str] = {
    "grpc.lb_policy_name": "round_robin",
    # A table has a batch to itself, however large it is.
    "grpc.max_receive_message_length": 256 << 20,
    # With gRPC's own retries, a call that meets a closing server can hang past its deadline.
    "grpc.enable_retries": 0,
    # Despite its name, this is how long gRPC lets an attempt to connect take.
    "grpc.min_reconnect_backoff_ms": 5000,
    "grpc.dns_ares_query_timeout": 5000,
    # A server that is back must be noticed while a call still has retries left.
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1000,
    "grpc.dns_min_time_between_resolutions_ms": 1000,
    # Else a new channel would share the connections of the one that it replaces.
    "grpc.use_local_subchannel_pool": 1,
    # Finds a server that has vanished during a call. It accepts a ping every five seconds.
    "grpc.keepalive_time_ms": 10_000,
    "grpc.keepalive_timeout_ms": 20_000,
    "grpc.http2.ping_timeout_ms": 20_000,
    "grpc.http2.max_pings_without_data": 0,
}


@dataclass(frozen=True)
class Tls:
    """Paths of PEM files. Without `ca`, gRPC's default authorities are trusted.

    `cert` and `key` are the client's own, for mutual TLS. `server_name` is the name that the
    server's certificate must have, if not that of the address.
    """

    ca: StrPath | None = None
    cert: StrPath | None = None
    key: StrPath | None = None
    server_name: str | None = None


def read_token(path: StrPath) -> str:
    """The token in a file, without a byte order mark or the space around it."""
    token = Path(path).read_text(encoding="utf-8-sig", errors="replace").strip()
    if not token:
        raise ValueError(f"{path} is empty. Put a token in it.")
    return token


def is_loopback(address: str) -> bool:
    """Whether a gRPC target is on this machine, judged by its text alone."""
    if address.startswith(("unix:", "unix-abstract:")):
        return True
    if address.startswith(("ipv4:", "ipv6:")):
        return all(map(_is_loopback_host_and_port, address.partition(":")[2].split(",")))
    return _is_loopback_host_and_port(address.removeprefix("dns:///"))


def _is_loopback_host_and_port(text: str) -> bool:
    host = text[1:].partition("]")[0] if text.startswith("[") else text.rsplit(":", 1)[0]
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def token_metadata(token: str, address: str, may_leave: bool) -> list[tuple[str, str]]:
    """The headers of a call. No error repeats the token."""
    if not token:
        return []
    if not re.fullmatch(r"[!-~]+", token):
        raise ValueError(
            "The token has a space, a line break or a character outside ASCII. "
            "Give one token alone."
        )
    if not may_leave and not is_loopback(address):
        raise ValueError(
            f"The token would go to {address} in plaintext, so it was not sent. "
            "Use tls=Tls(), or insist with allow_plaintext_token=True."
        )
    return [("authorization", f"Bearer {token}")]


def channel_maker(address: str, tls: Tls | None) -> Callable[[], Any]:
    """Reads the files, and gives what makes a grpc.Channel that connects on its first call."""
    options = dict(_CHANNEL_OPTIONS)
    if is_loopback(address):
        # gRPC would send even these calls to $http_proxy, and a plaintext token with them.
        options["grpc.enable_http_proxy"] = 0
    if tls is None:
        return lambda: grpc.insecure_channel(address, list(options.items()))
    if (tls.cert is None) != (tls.key is None):
        raise ValueError("Mutual TLS needs both cert and key.")
    if tls.server_name:
        options["grpc.ssl_target_name_override"] = tls.server_name
    credentials = grpc.ssl_channel_credentials(
        root_certificates=_read_pem(tls.ca, "CERTIFICATE"),
        private_key=_read_pem(tls.key, "PRIVATE KEY"),
        certificate_chain=_read_pem(tls.cert, "CERTIFICATE"),
    )
    # gRPC takes any text for a certificate or a key, and then neither connects nor says why.
    if tls.ca is not None:
        _check_certificates(tls.ca)
    if tls.cert is not None and tls.key is not None:
        _check_certificates(tls.cert)
        _check_key_pair(tls.cert, tls.key)
    return lambda: grpc.secure_channel(address, credentials, list(options.items()))


def _check_certificates(path: StrPath) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
    except ssl.SSLError:
        raise ValueError(f"{path} has a damaged certificate. Copy it again.") from None


def _check_key_pair(cert: StrPath, key: StrPath) -> None:
    def refuse_password() -> NoReturn:
        raise ValueError(f"{key} is encrypted. Decrypt it with `openssl pkey`.")

    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_cert_chain(cert, key, refuse_password)
    except ssl.SSLError as error:
        # The second is OpenSSL's word for a key of another algorithm.
        if error.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            cause = f"is not the key of {cert}. Give the key that its first certificate is for."
        else:
            cause = f"is damaged, or it or {cert} is too weak for TLS. Issue another pair."
        raise ValueError(f"{key} {cause}") from None


def _read_pem(path: StrPath | None, label: str) -> bytes | None:
    if path is None:
        return None
    content = Path(path).read_bytes()
    # gRPC would report a file of the wrong kind as a server that does not answer.
    if f"{label}-----".encode() not in content:
        raise ValueError(f"{path} has no {label} in PEM form.")
    return content
