"""Writes the tests' files of Parquet into the present folder, with a writer that is neither mrjoin's nor Spark's."""

import random
from datetime import date, datetime, timedelta
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 400
random.seed(1)


def column(of: pa.DataType, *values: object) -> pa.Array:
    return pa.array(random.choices([None, *values], k=ROWS), of)


floats = [0.0, -0.0, 1.5, 100.0, 0.1, 1e-7, 2e23, 2.0**-96, 1e-45, 16777216.0, float("nan"), float("-inf"), *[random.random() for _ in range(20)]]
moments = [datetime(2025, 3, 1) + timedelta(microseconds=n) for n in (0, 500_000, 120_000, 123_400, 1, 10**10, -(10**16) * 2)]
texts = ["", " a", "é😀", 'x,"y"\n\\', "12", "true", "\x01d1;\b\x1f"]
item = pa.struct([("name", pa.string()), ("price", pa.float64()), ("day", pa.date32())])
shared = {
    "n": pa.array(range(ROWS), pa.int32()),
    "id": column(pa.int64(), 1, 2, 3, -(2**63)),
    "text": column(pa.string(), *texts),
    "Text": column(pa.bool_(), True, False),
    "double": column(pa.float64(), *floats, 5e-324, 1e300),
    "float": column(pa.float32(), *floats),
    "decimal": column(pa.decimal128(30, 10), Decimal(0), Decimal("1e-9"), Decimal("-12345678901234567890.5")),
    "day": column(pa.date32(), date(2025, 3, 1), date(1, 1, 1)),
    "utc": column(pa.timestamp("us", "UTC"), *moments),
    "local": column(pa.timestamp("us"), *moments),
    "bytes": column(pa.binary(), b"", b"plain", b"\xff\x00\\x41\\\xc3\xa9\xc3"),
    "file": column(pa.struct([("size", pa.int16()), ("a.b", pa.struct([("c", pa.string())]))]), {"size": 1}, {"a.b": {"c": ""}}),
    "items": column(pa.list_(item), [], [None], *[[{"name": text, "price": price, "day": date(2025, 1, 2)}, {}] for text, price in zip(texts * 2, floats)]),
    "counts": column(pa.map_(pa.int32(), pa.list_(pa.binary())), [], [(2, [b'"\xfe']), (1, None)]),
}
pq.write_table(pa.table(shared), "kept", row_group_size=100)
# Spark reads these into wider types.
widened = {"unsigned": column(pa.uint64(), 2**64 - 1, 7), "millis": column(pa.timestamp("ms"), *moments[:3]), "nothing": pa.nulls(ROWS)}
pq.write_table(pa.table(shared | widened), "widened", row_group_size=100)

pq.write_table(pa.table({"id": pa.array([1, 2], pa.int32()), "qty": [5, None], "tags": [["a"], []]}), "early")
pq.write_table(pa.table({"note": ["", "x"], "id": pa.array([2, 9], pa.int32())}), "late")
pq.write_table(pa.table({"id": pa.array([], pa.int64())}), "no-rows")
pq.write_table(pa.table({"id": ["1"]}), "text-id")
pq.write_table(pa.table({"id": ["1"], "ID": ["2"]}), "two-cases")
pq.write_table(pa.table({"id": shared["id"], "decimal": shared["decimal"], "utc": shared["utc"]}), "by-settings")
pq.write_table(pa.table({"id": pa.array([b"\xff"]).view(pa.string())}), "bad-text")
pq.write_table(pa.table({"id": [1], "at": pa.array([[1]], pa.list_(pa.timestamp("ns")))}), "nanoseconds")
pq.write_table(pa.table({"id": pa.array([1], pa.timestamp("us", "Europe/Berlin"))}), "zone")
pq.write_table(pa.table({"id": pa.array([[1]], pa.list_(pa.duration("s")))}), "duration")
period = {"ARROW:extension:name": "pandas.period", "ARROW:extension:metadata": '{"freq": "M"}'}
pq.write_table(pa.table({"id": [1]}, pa.schema([pa.field("id", pa.int64(), metadata=period)])), "period")
shifts = {
    "n": [1, 2],
    "price": pa.array([Decimal("10.5"), Decimal("1.125")], pa.decimal128(9, 3)),
    "cost": [1.125, 2.0],
    "paid": [True, False],
    "from": [datetime(2025, 3, 1, 16), datetime(2025, 3, 2)],
    "to": [datetime(2025, 3, 2), datetime(2025, 3, 2, 8)],
    "day": [datetime(2025, 3, 1), datetime(2025, 3, 2)],
}
pq.write_table(pa.table(shifts), "shifts")
