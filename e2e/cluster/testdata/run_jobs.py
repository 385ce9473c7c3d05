"""Runs each folder's job.py in one Spark application, and notes how it went in outcome.json.

Usage: run_jobs.py FOLDER...
The application must have the plugin of Spark Connect. Folders named *-connect go to a client of that, in a process of its own.
"""

import io
import json
import os
import runpy
import subprocess
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from pathlib import Path
from unittest.mock import patch

from pyspark.sql import SparkSession, is_remote


def last_plan(spark: SparkSession) -> str:
    """Returns the plan of the latest query, as Spark's UI would show it."""
    spark.sparkContext._jsc.sc().listenerBus().waitUntilEmpty()
    return spark._jsparkSession.sharedState().statusStore().executionsList().last().physicalPlanDescription()


def run(folder: Path) -> str:
    """Returns how the job failed, if it did."""
    sys.argv = [str(folder / name) for name in ["job.py", *(folder / "arguments").read_text().split()]]
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as stop:
        return str(stop.code)
    except Exception:
        return traceback.format_exc()[:6000]
    return ""


@contextmanager
def hosted(spark: SparkSession, folder: Path) -> Iterator[None]:
    """Makes Spark act as the folder's host.json says. See the type host in hostcases_test.go."""
    host = json.loads((folder / "host.json").read_text())
    spark.conf.set("spark.sql.session.timeZone", host["Zone"] or "Asia/Kathmandu")  # No job may count on UTC,
    spark.conf.set("spark.sql.caseSensitive", False)  # or on the job before.
    spark.conf.set("spark.sql.constraintPropagation.enabled", True)
    spark.conf.set("spark.sql.parquet.outputTimestampType", "INT96")
    spark.conf.set("spark.sql.ansi.enabled", not host["NoANSI"])
    get = type(spark.conf).get

    def refuse(*_: object) -> None:
        raise RuntimeError("[NOT_SUPPORTED_WITH_SERVERLESS]")

    def get_few(conf: object, name: str, *default: str) -> str | None:
        """PySpark must still see its own settings."""
        if "python" not in name and "pyspark" not in name:
            refuse()
        return get(conf, name, *default)

    with ExitStack() as patches:
        if host["RefusesCaching"]:
            for call in ["persist", "cache", "unpersist", "checkpoint", "localCheckpoint"]:
                patches.enter_context(patch.object(type(spark.range(1)), call, refuse))
        if host["RefusesSettings"]:
            patches.enter_context(patch.object(type(spark.conf), "set", refuse))
            patches.enter_context(patch.object(type(spark.conf), "get", get_few))
        if host["Server"]:
            # Spark Connect keeps the version in the session, once an earlier job has asked for it.
            patches.enter_context(patch.dict(vars(spark), version=host["Server"]))
        if host["Client"]:
            patches.enter_context(patch("pyspark.__version__", host["Client"]))
        yield


def run_all(spark: SparkSession, folders: list[str]) -> None:
    for folder in map(Path, folders):
        began = time.monotonic()
        with hosted(spark, folder), redirect_stderr(io.StringIO()) as said:
            failure = run(folder)
        plan = "" if is_remote() or failure else last_plan(spark)
        outcome = {"failure": failure, "said": said.getvalue(), "plan": plan, "seconds": time.monotonic() - began, "remote": is_remote()}
        (folder / "outcome.json").write_text(json.dumps(outcome))
        spark.catalog.clearCache()


def serve(spark: SparkSession, folders: list[str]) -> None:
    remote = [folder for folder in folders if folder.endswith("-connect")]
    run_all(spark, [folder for folder in folders if folder not in remote])
    port = spark.sparkContext.getConf().get("spark.connect.grpc.binding.port")
    # The client has no way to the JVM but the port.
    alone = {name: value for name, value in os.environ.items() if name != "MASTER" and not name.startswith("PYSPARK_GATEWAY")}
    subprocess.run([sys.executable, __file__, *remote], env=alone | {"SPARK_REMOTE": f"sc://127.0.0.1:{port}"}, check=True)
    processes = spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size()
    assert processes == 3, f"want a driver and two executors, have {processes} processes"


session = SparkSession.builder.getOrCreate()
try:
    (run_all if is_remote() else serve)(session, sys.argv[1:])
finally:
    session.stop()  # The server's threads would keep the JVM alive.
