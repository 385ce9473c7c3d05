"""Writes keys.csv, and tables of Parquet with every type and encoding, into the present folder. Their key is n."""

import random
import uuid
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 3000
random.seed(1)


def column(of: pa.DataType, *values: object) -> pa.Array:
    return pa.array(random.choices([None, *values], k=ROWS), of)


floats = [0.0, 1.5, 0.1, 1e-7, 2e23, 1e-45, float("inf"), *[random.random() for _ in range(50)]]
moments = [datetime(2025, 3, 1) + timedelta(milliseconds=n) for n in (0, 500, 1, 10**7, -2 * 10**12)]
texts = ["", " a", "é😀", 'x,"y"\r\n\\', "12", "007", "true", "null", "\x00\x01"]
item = pa.struct([("name", pa.string()), ("price", pa.float64()), ("day", pa.date32())])
table = pa.table(
    {
        "n": pa.array(range(ROWS), pa.int32()),
        **{f"int{bits}": column(getattr(pa, f"int{bits}")(), 0, 2 ** (bits - 1) - 1, -(2 ** (bits - 1))) for bits in (8, 16, 32, 64)},
        **{f"uint{bits}": column(getattr(pa, f"uint{bits}")(), 0, 2**bits - 1) for bits in (8, 16, 32, 64)},
        **{f"at_{unit}": column(pa.timestamp(unit), *moments) for unit in ("ms", "us", "ns")},
        "utc": column(pa.timestamp("us", "UTC"), *moments),
        "day": column(pa.date32(), date(2025, 3, 1), date(1, 1, 1), date(9999, 12, 31)),
        "clock_ms": column(pa.time32("ms"), time(0), time(23, 59, 59, 999000)),
        "clock_us": column(pa.time64("us"), time(0), time(1, 2, 3, 4)),
        "double": column(pa.float64(), *floats, 5e-324, 1e300),
        "float": column(pa.float32(), *floats),
        "cents": column(pa.decimal128(9, 2), Decimal("10.50"), Decimal("-0.05")),
        "wide": column(pa.decimal128(38, 10), Decimal(0), Decimal("1e-9"), Decimal("-1234567890123456789012345.5")),
        "flag": column(pa.bool_(), True, False),
        "text": column(pa.string(), *texts),
        "bytes": column(pa.binary(), b"", b"plain", b"\xff\x00\\x41\\\xc3\xa9\xc3"),
        "pair": column(pa.binary(2), b"ab", b"\x00\xff"),
        "id": column(pa.binary(16), uuid.UUID(int=7).bytes).cast(pa.uuid()),
        "items": column(pa.list_(item), [], [None], *[[{"name": text, "price": price, "day": date(2025, 1, 2)}, {}] for text, price in zip(texts, floats)]),
        "counts": column(pa.map_(pa.int32(), pa.list_(pa.binary())), [], [(2, [b'"\xfe']), (1, None)]),
    }
)

small = {"row_group_size": 700, "data_page_size": 500, "write_batch_size": 50, "store_schema": False}
pq.write_table(table, "dictionary.parquet", compression="snappy", **small)
pq.write_table(table, "plain-v2.parquet", compression="gzip", use_dictionary=False, data_page_version="2.0", write_page_checksum=True, **small)
encodings = {"int32": "DELTA_BINARY_PACKED", "int64": "DELTA_BINARY_PACKED", "text": "DELTA_BYTE_ARRAY", "bytes": "DELTA_LENGTH_BYTE_ARRAY", "double": "BYTE_STREAM_SPLIT"}
pq.write_table(table, "encoded.parquet", compression="lz4", use_dictionary=False, column_encoding=encodings, store_decimal_as_integer=True, **small)
pq.write_table(table.select(["n", "at_ns"]), "int96.parquet", compression="brotli", use_deprecated_int96_timestamps=True, **small)
duckdb.sql("COPY (FROM 'dictionary.parquet') TO 'duckdb.parquet' (COMPRESSION zstd)")

# Only Arrow's schema states these. mrjoin must then state all the other types in it too.
lengths = [timedelta(0), timedelta(minutes=90), timedelta(hours=36), timedelta(seconds=-1)]
berlin = pa.timestamp("us", "Europe/Berlin")
stated = {
    **{f"took_{unit}": column(pa.duration(unit), *lengths, 1, 2**63 - 1) for unit in ("s", "ms", "us", "ns")},
    "berlin": column(berlin, *moments, datetime(1850, 1, 1), datetime(2025, 10, 26, 0, 30), datetime(2025, 10, 26, 1, 30)),
    "fixed": column(pa.timestamp("ns", "-03:30"), *moments),
    "laps": column(pa.map_(berlin, pa.list_(pa.duration("ms"))), [], [(moments[0], lengths)]),
    "json": column(pa.string(), "{}", "[1]").cast(pa.json_()),
}
pq.write_table(pa.table({name: table[name] for name in table.column_names} | stated), "arrow-schema.parquet")

# Some keys have no partner, so that every type is missing somewhere.
keys = random.sample(range(ROWS + 100), ROWS)
Path("keys.csv").write_text("key,label\n" + "".join(f"{key},{key:05}\n" for key in keys))
