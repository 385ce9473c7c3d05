"""Prints the columns of a file or folder of Parquet on one line, and then each row."""

import re
import sys

import pyarrow.parquet as pq

table = pq.read_table(sys.argv[1])
print([(field.name, str(field.type).replace(f" ('{field.name}')", "")) for field in table.schema])
for row in table.to_pylist():
    print(re.sub(r"-0\.0\b", "0.0", ascii(list(row.values()))))  # Only Spark keeps the sign of a zero.
