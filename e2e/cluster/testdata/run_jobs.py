"""Runs each folder's job.py in one Spark application, and notes how it went in outcome.json.

Usage: run_jobs.py --master|--remote FOLDER...
"""

import io
import json
import runpy
import sys
import time
import traceback
from contextlib import redirect_stderr
from pathlib import Path

from pyspark.sql import SparkSession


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


def main(is_remote: bool, folders: list[str]) -> None:
    spark = SparkSession.builder.getOrCreate()
    for folder in map(Path, folders):
        began = time.monotonic()
        with redirect_stderr(io.StringIO()) as said:
            failure = run(folder)
        plan = "" if is_remote else last_plan(spark)
        outcome = {"failure": failure, "said": said.getvalue(), "plan": plan, "seconds": time.monotonic() - began}
        (folder / "outcome.json").write_text(json.dumps(outcome))
        spark.catalog.clearCache()
        spark.conf.set("spark.sql.session.timeZone", "Asia/Kathmandu")  # No job may count on UTC.
    if is_remote:
        assert type(spark).__module__ == "pyspark.sql.connect.session", f"{type(spark)} is no client of Spark Connect"
    else:
        processes = spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size()
        assert processes == 3, f"want a driver and two executors, have {processes} processes"


main(sys.argv[1] == "--remote", sys.argv[2:])
