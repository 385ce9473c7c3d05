"""Runs a job in Polars' streaming engine, and prints the seconds that took without Python's start.

usage: polars_job.py EXPRESSION OUTPUT
"""
import sys
import time
import warnings

import fastexcel  # Polars would import these two while the clock runs.
import polars
import xlsxwriter


def text(path: str, **types: polars.DataType) -> polars.LazyFrame:
    """Reads the columns as text, but for those that the job needs as values."""
    return polars.scan_csv(path, infer_schema=False, schema_overrides=types)


warnings.simplefilter("ignore", FutureWarning)
expression, output = sys.argv[1:]
began = time.perf_counter()
rows: polars.LazyFrame = eval(expression, {"pl": polars, "col": polars.col, "text": text})
if output.endswith(".xlsx"):
    rows.collect().write_excel(output)
else:
    sink = {"csv": rows.sink_csv, "parquet": rows.sink_parquet, "jsonl": rows.sink_ndjson}[output.rsplit(".", 1)[1]]
    sink(output, maintain_order=".sort(" in expression, engine="streaming")
print(time.perf_counter() - began)
