"""The channel that a client's calls share."""

import contextlib
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import grpc  # type: ignore[import-untyped]

from apimeta._errors import Error


class SharedChannel:
    """Lends the current grpc.Channel, and closes a replaced one after its calls. Thread-safe."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make
        # The garbage collector can end an abandoned job on a thread that holds the lock.
        self._lock = threading.RLock()
        self._current = make()
        self._borrowers: Counter[Any] = Counter()
        self._closed = False

    @contextlib.contextmanager
    def borrow(self) -> Iterator[Any]:
        with self._lock:
            if self._closed:
                raise Error("The client is closed.", "CANCELLED")
            channel = self._current
            self._borrowers[channel] += 1
        try:
            yield channel
        finally:
            with self._lock:
                self._borrowers[channel] -= 1
                self._close_if_unused(channel)

    def replace(self, failed: Any) -> None:
        """Gives later calls new connections, unless `failed` has been replaced already.

        Behind an address that balances connections, only those reach another replica.
        """
        with self._lock:
            if failed is self._current and not self._closed:
                self._current = self._make()
                self._close_if_unused(failed)

    def connect(self, seconds: float) -> None:
        """Starts to connect to all addresses. Else a retry would go to the first to answer."""
        # grpc.channel_ready_future() would leave a thread that fails when the channel is closed.
        with self.borrow() as channel, contextlib.suppress(grpc.RpcError):
            channel.unary_unary("/grpc.health.v1.Health/Check")(b"", timeout=seconds)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for channel in {self._current, *self._borrowers}:
                channel.close()

    def _close_if_unused(self, channel: Any) -> None:
        if channel is not self._current and not self._borrowers[channel]:
            del self._borrowers[channel]
            channel.close()
