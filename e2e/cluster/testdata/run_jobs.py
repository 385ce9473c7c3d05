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
from contextlib import redirect_stderr
from pathlib import Path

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


def run_all(spark: SparkSession, folders: list[str]) -> None:
    for folder in map(Path, folders):
        began = time.monotonic()
        spark.conf.set("spark.sql.session.timeZone", "Asia/Kathmandu")  # No job may count on UTC,
        spark.conf.set("spark.sql.caseSensitive", False)  # or on the job before.
        spark.conf.set("spark.sql.constraintPropagation.enabled", True)
        with redirect_stderr(io.StringIO()) as said:
            failure = run(folder)
        plan = "" if is_remote() else last_plan(spark)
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
