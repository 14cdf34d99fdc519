"""A connection that breaks, as when a client's machine or network goes away."""

import contextlib
import select
import socket
import struct
import threading
from collections.abc import Iterator


@contextlib.contextmanager
def broken_link(address: str, after_bytes: int) -> Iterator[str]:
    """Gives an address that relays one connection to `address`, and resets it after some bytes."""
    host, port = address.rsplit(":", 1)

    def relay() -> None:
        with (
            contextlib.suppress(OSError),
            listener.accept()[0] as client,
            socket.create_connection((host, int(port))) as server,
        ):
            listener.close()
            server.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            _copy(client, server, after_bytes)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, daemon=True).start()
        yield f"127.0.0.1:{listener.getsockname()[1]}"


def _copy(one: socket.socket, other: socket.socket, bytes_left: int) -> None:
    ends = {one.fileno(): (one, other), other.fileno(): (other, one)}
    poller = select.poll()
    for descriptor in ends:
        poller.register(descriptor, select.POLLIN)
    while True:
        for descriptor, _ in poller.poll():
            source, target = ends[descriptor]
            data = source.recv(bytes_left)
            target.sendall(data)
            bytes_left -= len(data)
            if not data or not bytes_left:
                return
