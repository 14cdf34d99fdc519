"""Runs jobs on a server."""

import contextlib
import json
import os
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from typing import Any, Self

import grpc  # type: ignore[import-untyped]

from apimeta._answerer import Answerer
from apimeta._channel import SharedChannel
from apimeta._connection import Tls, channel_maker, is_loopback, token_metadata
from apimeta._errors import Error, from_rpc_error
from apimeta._jobs import has_summary
from apimeta._render import Format, Renderable, TextCheck, asking_for_text
from apimeta._resolver import Resolver
from apimeta._retry import Backoff, BatchLedger, Deadline
from apimeta._rows import Where, has_secret, request_for, warn_of, whole_tables
from apimeta.v1.catalog_pb2 import ExtractCatalogRequest, ExtractCatalogResponse
from apimeta.v1.diagnostic_pb2 import Diagnostic
from apimeta.v1.diff_pb2 import DiffCatalogsRequest, DiffCatalogsResponse
from apimeta.v1.inventory_pb2 import BuildInventoryRequest, BuildInventoryResponse
from apimeta.v1.job_pb2 import JobBatch, JobRequest
from apimeta.v1.resolver_pb2 import ExtractWithResolverResponse
from apimeta.v1.rows_pb2 import (
    ROW_FORM_TYPED,
    ApiAccess,
    Partition,
    ReadRowsRequest,
    ReadRowsResponse,
)
from apimeta.v1.service_pb2_grpc import MetadataServiceStub, RowServiceStub
from apimeta.v1.sql_pb2 import (
    SQL_PROFILE_RECORDS,
    ExtractSqlTablesRequest,
    ExtractSqlTablesResponse,
    SqlTable,
)
from apimeta.v1.starlake_pb2 import ExtractStarlakeRequest, ExtractStarlakeResponse


class Client:
    """Runs jobs on an apimeta server, and reads rows through it. Thread-safe.

    `address` is HOST:PORT or any gRPC target; calls take turns among the addresses that it stands
    for. `token` defaults to $APIMETA_TOKEN, and "" sends none. Without `tls` it goes to loopback
    alone, unless `allow_plaintext_token` insists. `deadline_seconds` bounds each job with all its
    attempts, of which up to `retries` follow a busy server or a broken connection.
    """

    def __init__(
        self,
        address: str,
        *,
        tls: Tls | None = None,
        token: str | None = None,
        allow_plaintext_token: bool = False,
        deadline_seconds: float | None = None,
        retries: int = 10,
    ) -> None:
        if token is None:
            token = os.environ.get("APIMETA_TOKEN", "").strip()
        self._metadata = token_metadata(token, address, tls is not None or allow_plaintext_token)
        self._address = address
        self._may_send_secrets = tls is not None or allow_plaintext_token or is_loopback(address)
        self._deadline_seconds = deadline_seconds
        self._retries = retries
        self._channel = SharedChannel(channel_maker(address, tls))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the connections, and any job in progress."""
        self._channel.close()

    def catalog(
        self, request: ExtractCatalogRequest, resolver: Resolver | None = None
    ) -> Generator[ExtractCatalogResponse, None, None]:
        """The catalog graph of an API, as `run` gives it."""
        return (batch.catalog for batch in self.run(JobRequest(catalog=request), resolver))

    def starlake(
        self, request: ExtractStarlakeRequest, resolver: Resolver | None = None
    ) -> Generator[ExtractStarlakeResponse, None, None]:
        """Starlake table definitions and their files, as `run` gives them."""
        return (batch.starlake for batch in self.run(JobRequest(starlake=request), resolver))

    def sql_tables(
        self, request: ExtractSqlTablesRequest, resolver: Resolver | None = None
    ) -> Generator[ExtractSqlTablesResponse, None, None]:
        """Tables for Trino or Spark, as `run` gives them."""
        return (batch.sql_tables for batch in self.run(JobRequest(sql_tables=request), resolver))

    def diff(
        self, request: DiffCatalogsRequest, old: Resolver | None = None, new: Resolver | None = None
    ) -> Generator[DiffCatalogsResponse, None, None]:
        """The changes between two versions, as `run` gives them. One resolver serves both."""
        resolvers = [old] if new is None else [old, new]
        return (batch.diff for batch in self.run(JobRequest(diff=request), *resolvers))

    def inventory(
        self, request: BuildInventoryRequest, resolver: Resolver | None = None
    ) -> Generator[BuildInventoryResponse, None, None]:
        """The inventory of many APIs, as `run` gives it. One resolver serves them all."""
        return (batch.inventory for batch in self.run(JobRequest(inventory=request), resolver))

    def tables(
        self, request: ExtractSqlTablesRequest, resolver: Resolver | None = None
    ) -> dict[str, SqlTable]:
        """Tables that can be read, by name. The default profile is RECORDS."""
        planned = ExtractSqlTablesRequest(options={"with_plan": True})
        if request.WhichOneof("configuration") is None:
            planned.options.profile = SQL_PROFILE_RECORDS
        planned.MergeFrom(request)
        return whole_tables(self.sql_tables(planned, resolver))

    def rows(
        self,
        table: SqlTable,
        access: ApiAccess | None = None,
        *,
        where: Where = (),
        columns: Sequence[str] = (),
        limit: int | None = None,
        parse_float: Callable[[str], Any] = float,
    ) -> Generator[dict[str, Any], None, None]:
        """The rows of one of `tables`. `parse_float=decimal.Decimal` keeps every digit.

        A read that is not whole raises Error, and what it doubts is a ReadWarning.
        """
        for text in self._texts(request_for(table, access, where, columns, limit)):
            yield from json.loads("[" + text[:-1].replace("\n", ",") + "]", parse_float=parse_float)

    def arrow(
        self,
        table: SqlTable,
        access: ApiAccess | None = None,
        *,
        where: Where = (),
        columns: Sequence[str] = (),
        limit: int | None = None,
        partition: Partition | None = None,
    ) -> Any:
        """The same as a pyarrow.RecordBatchReader. Iterate over it, or call its `read_all()`."""
        from apimeta._arrow import reader_of

        request = request_for(table, access, where, columns, limit)
        request.form = ROW_FORM_TYPED
        if partition is not None:
            request.partition.CopyFrom(partition)
        return reader_of(table, columns, self._texts(request))

    def _texts(self, request: ReadRowsRequest) -> Generator[str, None, None]:
        with contextlib.closing(self.read_rows(request)) as batches:
            for batch in batches:
                warn_of(request.table.name, batch)
                if batch.row_count:
                    yield batch.rows

    def read_rows(self, request: ReadRowsRequest) -> Generator[ReadRowsResponse, None, None]:
        """The batches of a read, up to that with the summary. Else raises Error.

        After a busy server or a broken connection it goes on from the last batch's position, so no
        row is lost and none comes twice. Retries count from that batch.
        """
        if has_secret(request.access) and not self._may_send_secrets:
            raise ValueError(
                f"The API's credentials would go to {self._address} in plaintext, so they were not "
                "sent. Use tls=Tls(), or insist with allow_plaintext_token=True."
            )
        resumed = ReadRowsRequest()
        resumed.CopyFrom(request)
        deadline, backoff = Deadline(self._deadline_seconds), Backoff(self._retries)
        while True:
            channel = None
            try:
                with (
                    self._channel.borrow() as channel,
                    contextlib.closing(self._read(channel, resumed, deadline.left())) as call,
                ):
                    for batch in call:
                        resumed.position, backoff = batch.position, Backoff(self._retries)
                        yield batch
                        if batch.HasField("summary"):
                            _await_end(call)
                            return
                raise Error("The read ended without its summary, so it is not whole.", "DATA_LOSS")
            except Error as error:
                # A replica that has given rows is taken to be restarting, and gets all the retries.
                self._pause_or_raise(error, channel, backoff, bool(resumed.position), deadline)

    def _read(
        self, channel: Any, request: ReadRowsRequest, timeout: float | None
    ) -> Generator[ReadRowsResponse, None, None]:
        stub = RowServiceStub(channel)  # type: ignore[no-untyped-call]
        call = stub.ReadRows(request, timeout=timeout, metadata=self._metadata)
        try:
            yield from call
        except grpc.RpcError as error:
            raise from_rpc_error(error, self._address) from None
        finally:
            call.cancel()

    def render(
        self,
        request: Renderable,
        format: Format,
        *resolvers: Resolver | None,
        on_diagnostic: Callable[[Diagnostic], object] | None = None,
    ) -> Generator[str, None, None]:
        """A catalog, SQL tables or changes as the text that the command writes, in pieces.

        `format` is a value of the command's --format. `resolvers` and errors are as for `run`.
        """
        job = asking_for_text(request, format)
        with contextlib.closing(self.run(job, *resolvers)) as batches:
            for batch in batches:
                response = getattr(batch, str(job.WhichOneof("job")))
                if on_diagnostic is not None:
                    for diagnostic in response.diagnostics:
                        on_diagnostic(diagnostic)
                if response.text:
                    yield response.text

    def run(
        self, request: JobRequest, *resolvers: Resolver | None
    ) -> Generator[JobBatch, None, None]:
        """The batches of any job, each once, up to that with the summary. Else raises Error.

        The job starts with the iteration, and closing the generator cancels it. `resolvers`
        answer for the request's sources, in the order of its fields, and one alone answers for all.
        A source without a body is uploaded: its resolver is first asked for `Source.uri`. Where a
        source has no resolver, the server fetches what it can.
        """
        deadline = Deadline(self._deadline_seconds)
        backoff, ledger = Backoff(self._retries), BatchLedger()
        text_check = TextCheck(request, self._address)

        while True:
            answered, position, channel = False, 0, None
            try:
                with (
                    self._channel.borrow() as channel,
                    contextlib.closing(
                        self._call(channel, request, resolvers, deadline.left())
                    ) as call,
                ):
                    for response in call:
                        answered = True
                        if not response.HasField("batch"):
                            continue
                        text_check.check(response.batch)
                        whole = has_summary(response.batch)
                        if ledger.is_new(position, response.batch):
                            yield response.batch
                        if whole:
                            _await_end(call)
                            return
                        position += 1
                raise Error(
                    "The result ended without its summary, so it is not whole.", "DATA_LOSS"
                )
            except Error as error:
                self._pause_or_raise(error, channel, backoff, answered, deadline)

    def _pause_or_raise(
        self, error: Error, channel: Any, backoff: Backoff, answered: bool, deadline: Deadline
    ) -> None:
        # CANCELLED comes from a server in the instant that it closes.
        if channel is None or error.code not in ("UNAVAILABLE", "CANCELLED"):
            raise error
        self._channel.replace(channel)
        pause, left = backoff.next(answered or error.reason is not None), deadline.left()
        if pause is None or (left is not None and pause >= left):
            raise error
        resume = time.monotonic() + pause
        self._channel.connect(pause)
        time.sleep(max(0, resume - time.monotonic()))

    def _call(
        self,
        channel: Any,
        request: JobRequest,
        resolvers: Sequence[Resolver | None],
        timeout: float | None,
    ) -> Generator[ExtractWithResolverResponse, None, None]:
        """The responses of one attempt, whose questions it answers."""
        answerer = Answerer(request, resolvers)
        # The answerer starts before there is a call for it to cancel.
        begun: Future[Any] = Future()
        messages = answerer.messages(cancel=lambda: begun.result().cancel())
        stub = MetadataServiceStub(channel)  # type: ignore[no-untyped-call]
        call = stub.ExtractWithResolver(messages, timeout=timeout, metadata=self._metadata)
        begun.set_result(call)
        try:
            for response in call:
                for question in response.needed.documents:
                    answerer.ask(question)
                yield response
        except grpc.RpcError as error:
            raise answerer.failure or from_rpc_error(error, self._address) from None
        finally:
            call.cancel()
            answerer.stop()


def _await_end(call: Generator[Any, None, None]) -> None:
    """Waits for the status, so that the server does not count the call as cancelled."""
    # The summary proves the result whole, whatever became of the connection after it.
    with contextlib.suppress(Error):
        next(call, None)
