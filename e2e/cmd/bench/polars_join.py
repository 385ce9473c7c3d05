"""Left-joins two CSV files in Polars' streaming engine, and prints the seconds that took without Python's start.

usage: polars_join.py LEFT.csv RIGHT.csv OUT.csv
"""
import sys
import time

import polars

began = time.perf_counter()
left, right = (polars.scan_csv(path, infer_schema=False) for path in sys.argv[1:3])
left.join(right, on="key", how="left").sink_csv(sys.argv[3], maintain_order=False, engine="streaming")
print(time.perf_counter() - began)
