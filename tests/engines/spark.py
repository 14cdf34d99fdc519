"""A local Spark with its in-memory catalog."""

import contextlib
import os
import tempfile
from collections.abc import Callable, Iterator
from typing import Any

from pyspark.sql import SparkSession  # type: ignore[import-not-found]


@contextlib.contextmanager
def start() -> Iterator[Callable[[str], list[Any]]]:
    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    with tempfile.TemporaryDirectory() as warehouse:
        settings = {
            "spark.ui.enabled": "false",
            "spark.driver.host": "127.0.0.1",
            "spark.sql.warehouse.dir": warehouse,
            "spark.log.level": "ERROR",
        }
        with SparkSession.builder.master("local[1]").config(map=settings).getOrCreate() as session:
            yield lambda sql: session.sql(sql).collect()


def describe(run: Callable[[str], list[Any]], table: str) -> list[tuple[str, str, str]]:
    return [(row[0], row[1], row[2]) for row in run(f"DESCRIBE `{table}`")]
