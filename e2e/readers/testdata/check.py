"""usage: check.py KEYS TABLE JOINED. Fails unless each reader finds in JOINED its own left join of the two, in values and types."""

import csv
import sys

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

keys_path, table_path, joined_path = sys.argv[1:]
with open(keys_path) as file:
    keys = list(csv.DictReader(file))


def expect(what: str, got: object, want: object) -> None:
    if got != want:
        sys.exit(f"{what}: got {got!r:.300}, want {want!r:.300}")


def check(reader: str, table: pa.Table, joined: pa.Table) -> None:
    places = [int(row["key"]) if int(row["key"]) < len(table) else None for row in keys]
    want = table.take(places).drop_columns("n").add_column(0, "label", pa.array(row["label"] for row in keys))
    expect(f"{reader}, names", joined.column_names, ["key", *want.column_names])
    for name in want.column_names:
        expect(f"{reader}, the type of {name}", joined[name].type, want[name].type)
        if not joined[name].equals(want[name]):
            for number, (got, wanted) in enumerate(zip(joined[name], want[name], strict=True)):
                expect(f"{reader}, row {number} of {name}", got, wanted)


check("pyarrow", pq.read_table(table_path), pq.read_table(joined_path))
table, joined = duckdb.read_parquet(table_path), duckdb.read_parquet(joined_path)
expect("DuckDB, types", joined.types[2:], table.types[1:])
check("DuckDB", table.to_arrow_table(), joined.to_arrow_table())
expect("the codec", pq.read_metadata(joined_path).row_group(0).column(0).compression, "ZSTD")
