"""Times a generated job and a plain Spark join in turns, and writes the seconds of each round to TIMES.

Usage: spark.py ROUNDS JOB LEFT RIGHT JOB_OUT PLAIN_OUT TIMES
"""

import json
import runpy
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

from pyspark.sql import SparkSession

rounds, job, left, right, job_out, plain_out, times_out = sys.argv[1:]
spark = SparkSession.builder.getOrCreate()


def generated(out: str) -> None:
    sys.argv = [job, left, right, out]
    runpy.run_path(job, run_name="__main__")


def plain(out: str) -> None:
    one, other = (spark.read.csv(path, header=True) for path in (left, right))
    one.join(other, "key", "left").write.csv(out, header=True)


def seconds(join: Callable[[str], None], out: str) -> float:
    shutil.rmtree(out, ignore_errors=True)
    spark.catalog.clearCache()
    began = time.monotonic()
    join(out)
    return time.monotonic() - began


times = [[seconds(generated, job_out), seconds(plain, plain_out)] for _ in range(1 + int(rounds))]
Path(times_out).write_text(json.dumps(times[1:]))  # The first round warms the JVMs up.
