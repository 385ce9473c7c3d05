"""Runs each folder's job.py in one Spark application, and notes how it went in outcome.json."""

import json
import runpy
import sys
import traceback
from pathlib import Path

from pyspark.sql import SparkSession


def last_plan(spark: SparkSession) -> str:
    """Returns the plan of the latest query, as Spark's UI would show it."""
    spark.sparkContext._jsc.sc().listenerBus().waitUntilEmpty()
    return spark._jsparkSession.sharedState().statusStore().executionsList().last().physicalPlanDescription()


def run(spark: SparkSession, folder: Path) -> dict[str, str]:
    sys.argv = [str(folder / name) for name in ("job.py", "left", "right", "out")]
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as stop:
        return {"failure": str(stop.code)}
    except Exception:
        return {"failure": traceback.format_exc()}
    finally:
        spark.catalog.clearCache()
    return {"plan": last_plan(spark)}


def main(folders: list[str]) -> None:
    spark = SparkSession.builder.getOrCreate()
    for folder in map(Path, folders):
        (folder / "outcome.json").write_text(json.dumps(run(spark, folder)))
    processes = spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size()
    assert processes == 3, f"want a driver and two executors, have {processes} processes"


main(sys.argv[1:])
