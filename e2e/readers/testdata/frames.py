"""usage: frames.py MRJOIN. Fails unless mrjoin spells what pandas, Polars, pyarrow and DuckDB write, and gives it back to them."""

import csv
import random
import subprocess
import sys
import unittest
import warnings
from datetime import datetime, time, timedelta
from decimal import Decimal
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from polars.testing import assert_frame_equal

MRJOIN = sys.argv.pop()
random.seed(1)
Path("none.csv").write_text("n\n-1\n")


def mrjoin(command: str, table: str, output: str) -> subprocess.CompletedProcess[str]:
    """Hands every row of the table on."""
    flags = ["--on", "n", "--how", "anti", "-o", output]
    return subprocess.run([MRJOIN, command, table, "none.csv", *flags], capture_output=True, text=True, check=False)


class Frames(unittest.TestCase):
    def join(self, table: str, output: str) -> str:
        done = mrjoin("join", table, output)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr

    def reads_as(self, table: str, want: dict[str, list[str]]) -> None:
        self.assertNotIn("cannot spell", self.join(table, "out.csv"))
        with open("out.csv", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        for name, cells in want.items():
            self.assertEqual([row[name] for row in rows], cells, name)

    def written_back(self, table: str) -> str:
        self.assertNotIn("as strings", self.join(table, "out.parquet"))
        return "out.parquet"

    def spark_refuses(self, table: str, words: str) -> None:
        done = mrjoin("spark", table, "job.py")
        self.assertEqual(done.returncode, 2)
        self.assertIn(words, done.stderr)

    def test_periods_read_as_pandas_shows_them(self) -> None:
        warnings.simplefilter("ignore", FutureWarning)  # It is about business days.
        frequencies = "Y Y-JUN Q Q-MAR M 2M W W-WED W-SAT B D h min 5min s ms us ns".split()
        days = pd.to_datetime([0, -1, *[random.randrange(-(2**62), 2**62) for _ in range(200)]])
        frame = pd.DataFrame({"n": range(len(days))} | {frequency: days.to_period(frequency) for frequency in frequencies})
        frame.to_parquet("periods.parquet")
        self.reads_as("periods.parquet", {frequency: [str(period) for period in frame[frequency]] for frequency in frequencies})
        pd.testing.assert_frame_equal(pd.read_parquet(self.written_back("periods.parquet")), frame)
        self.spark_refuses("periods.parquet", "period")

    def test_zones_read_as_pandas_shows_them(self) -> None:
        zones = ["Europe/Berlin", "America/St_Johns", "Pacific/Chatham", "Europe/London", "+05:45"]
        instants = pd.to_datetime([1800 * n for n in random.choices(range(600_000, 1_400_000), k=5000)], unit="s", utc=True).as_unit("us")
        frame = pd.DataFrame({"n": range(len(instants))} | {zone: instants.tz_convert(zone) for zone in zones})
        for options in {}, {"engine": "fastparquet"}, {"use_deprecated_int96_timestamps": True}:
            with self.subTest(options):
                frame.to_parquet("zones.parquet", **options)
                self.reads_as("zones.parquet", {zone: [str(instant) for instant in frame[zone]] for zone in zones})
                back = pd.read_parquet(self.written_back("zones.parquet"))
                pd.testing.assert_frame_equal(back.astype(str), frame.astype(str))
                self.assertEqual(str(back["Europe/Berlin"].dt.tz), "Europe/Berlin")
                self.spark_refuses("zones.parquet", 'the zone "Europe/Berlin"')

    def test_durations_of_pandas(self) -> None:
        took = pd.to_timedelta(["90min", "36h", "-1s", None])
        units = ["s", "ms", "us", "ns"]
        frame = pd.DataFrame({"n": range(4), **{unit: took.as_unit(unit) for unit in units}})
        for engine in "pyarrow", "fastparquet":
            with self.subTest(engine):
                frame.to_parquet("took.parquet", engine=engine)
                self.reads_as("took.parquet", dict.fromkeys(units, ["01:30:00", "36:00:00", "-00:00:01", ""]))
                # fastparquet stores nothing finer than microseconds.
                want = frame if engine == "pyarrow" else frame.assign(ns=frame["us"])
                pd.testing.assert_frame_equal(pd.read_parquet(self.written_back("took.parquet")), want)
                self.spark_refuses("took.parquet", "duration")

    def test_nested_and_dictionaries(self) -> None:
        took = pa.array([5400], pa.duration("s"))
        at = pa.array([datetime(2025, 3, 3, 23)], pa.timestamp("s", "Europe/Berlin"))
        month = pa.array(pd.period_range("2025-01", periods=1, freq="M"))
        record = pa.StructArray.from_arrays([month, took], ["month", "took"])
        columns = {"took": took.dictionary_encode(), "at": at.dictionary_encode(), "in": record}
        columns["all"] = pa.LargeListArray.from_arrays([0, 1], record)
        pq.write_table(pa.table({"n": [1]} | columns), "nested.parquet")
        want = {"took": ["01:30:00"], "at": ["2025-03-04 00:00:00+01:00"], "in.month": ["2025-01"]}
        want["all"] = ['[{"month":"2025-01","took":"01:30:00"}]']
        self.reads_as("nested.parquet", want)
        self.assertEqual(pq.read_schema(self.written_back("nested.parquet")).field("all").type.value_type, record.type)

    def test_polars(self) -> None:
        frame = pl.DataFrame(
            {
                "n": [1, 2],
                "signed": pl.Series([-(2**127), 258], dtype=pl.Int128),
                "unsigned": pl.Series([2**128 - 1, 0], dtype=pl.UInt128),
                "took": [timedelta(hours=36), None],
                "laps": [[timedelta(milliseconds=1500)], []],
                "at": pl.Series([datetime(2025, 3, 4), datetime(2025, 7, 4)]).dt.replace_time_zone("America/New_York"),
                "clock": [time(1), None],
                "price": [Decimal("1.50"), None],
                "small": pl.Series([1, 2], dtype=pl.Int8),
                "text": ["a", ""],
            }
        )
        frame.write_parquet("polars.parquet")
        want = {"signed": [str(-(2**127)), "258"], "unsigned": [str(2**128 - 1), "0"], "took": ["36:00:00", ""]}
        want |= {"laps": ['["00:00:01.500"]', "[]"], "at": ["2025-03-04 00:00:00-05:00", "2025-07-04 00:00:00-04:00"]}
        self.reads_as("polars.parquet", want)
        assert_frame_equal(pl.read_parquet(self.written_back("polars.parquet")), frame)
        self.spark_refuses("polars.parquet", "128-bit integer")

    def test_intervals_of_duckdb(self) -> None:
        rows = "(1, INTERVAL 90 MINUTE), (2, INTERVAL 36 HOUR), (3, INTERVAL 400 DAY), (4, INTERVAL '1 month 2 days')"
        duckdb.sql(f"COPY (FROM (VALUES {rows}) t(n, took)) TO 'intervals.parquet'")
        self.reads_as("intervals.parquet", {"took": ["01:30:00", "36:00:00", "9600:00:00", "P1M2DT0.000S"]})
        back = duckdb.read_parquet(self.written_back("intervals.parquet"))
        self.assertEqual(back.fetchall(), duckdb.read_parquet("intervals.parquet").fetchall())

    def test_types_without_a_spelling_get_a_warning(self) -> None:
        duckdb.sql("COPY (SELECT 1 n, 'x'::VARIANT v, 'POINT(1 2)'::GEOMETRY g) TO 'foreign.parquet'")
        self.assertIn('"v" (variant), "g" (geometry)', self.join("foreign.parquet", "out.csv"))
        self.spark_refuses("foreign.parquet", "variant")
        pd.DataFrame({"n": [1], "range": pd.interval_range(0, 1)}).to_parquet("extension.parquet")
        self.assertIn('"range" (extension "pandas.interval")', self.join("extension.parquet", "out.csv"))

    def test_parts_that_differ_lose_nothing(self) -> None:
        Path("parts").mkdir()
        for n, (unit, zone) in enumerate([("ms", "Europe/Berlin"), ("ns", "Asia/Tokyo")]):
            at = pa.array([1], pa.timestamp(unit, zone))
            laps = pa.array([[1]], pa.list_(pa.duration(unit)))
            quarter = pa.array(pd.period_range("2025Q1", periods=1, freq=["Q", "Q-MAR"][n]))
            table = pa.table({"n": [n], "zones": at, "units": at.cast(pa.timestamp(unit, "+01:00")), "laps": laps, "quarter": quarter})
            pq.write_table(table, f"parts/{n}.parquet")
        self.assertRegex(self.join("parts", "out.parquet"), 'as strings.*"quarter".*"zones"')
        back = pq.read_table("out.parquet")
        self.assertEqual(back["zones"].to_pylist(), ["1970-01-01 01:00:00.001+01:00", "1970-01-01 09:00:00.000000001+09:00"])
        self.assertEqual(back["units"].combine_chunks(), pa.array([10**6, 1], pa.timestamp("ns", "+01:00")))
        self.assertEqual(back["laps"].combine_chunks(), pa.array([[10**6], [1]], pa.list_(pa.duration("ns"))))

    def test_an_index_in_the_footer_reads_as_a_stored_one(self) -> None:
        frame = pd.DataFrame({"n": range(300)}, index=pd.RangeIndex(500, -400, -3, name="id"))
        for options in {"row_group_size": 70}, {"engine": "fastparquet", "row_group_offsets": 70}:
            with self.subTest(options):
                frame.to_parquet("ranged.parquet", **options)
                self.assertEqual(pq.read_schema("ranged.parquet").names, ["n"])
                self.spark_refuses("ranged.parquet", 'does not see the column "id"')
                frame.to_parquet("stored.parquet", index=True, **options)
                self.assertEqual(mrjoin("spark", "stored.parquet", "job.py").returncode, 0)
                self.join("ranged.parquet", "ranged.csv")
                self.join("stored.parquet", "stored.csv")
                self.assertEqual(Path("ranged.csv").read_text(), Path("stored.csv").read_text())
                pd.testing.assert_frame_equal(pd.read_parquet(self.written_back("ranged.parquet")).set_index("id"), frame)

    def test_a_stale_index_gives_no_values(self) -> None:
        frame = pd.DataFrame({"n": range(4), "p": [1, 2, 1, 2]}, index=pd.RangeIndex(1, 5, name="id"))
        pq.write_table(pa.Table.from_pandas(frame).slice(1), "sliced.parquet")
        frame.to_parquet("by-pyarrow", partition_cols=["p"])
        frame.to_parquet("by-fastparquet", partition_cols=["p"], engine="fastparquet")
        # Both parts get the first one's range, whose length fits either.
        frame[:2].assign(p=1).to_parquet("appended", partition_cols=["p"], engine="fastparquet")
        frame[2:].assign(p=2).to_parquet("appended", partition_cols=["p"], engine="fastparquet", append=True)
        for table in "sliced.parquet", "by-pyarrow", "by-fastparquet", "appended":
            with self.subTest(table):
                self.assertIn('index "id" is left out', self.join(table, "out.csv"))
                self.assertEqual(list(pd.read_csv("out.csv")), ["n", "p"])
        frame.to_parquet("advised", partition_cols=["p"], index=True)
        self.reads_as("advised", {"id": ["1", "3", "2", "4"]})

    def test_duckdb_mends_a_footer_that_miscounts(self) -> None:
        pq.write_table(pa.table({"n": range(30)}), "miscounted.parquet", row_group_size=10)
        file = Path("miscounted.parquet")
        # In Thrift, the file's count of rows and then the start of a list of three row groups.
        file.write_bytes(file.read_bytes().replace(b"\x16\x3c\x19\x3c", b"\x16\x14\x19\x3c"))
        self.assertIn("counts 10 rows, but its row groups have 30", mrjoin("join", file.name, "out.csv").stderr)
        duckdb.sql("COPY (FROM 'miscounted.parquet') TO 'mended.parquet'")
        self.reads_as("mended.parquet", {"n": [str(n) for n in range(30)]})

    def test_a_wide_table_is_written_back(self) -> None:
        kinds = [[1, None, 3], ["a", "", None], [0.5, None, -1.0], [True, False, None], [[1, None], [], None]]
        kinds += [[timedelta(hours=36), None, timedelta(0)], [Decimal("1.50"), None, Decimal("-2.25")]]
        table = pa.table({"n": [1, 2, 3]} | {f"c{i}": kinds[i % len(kinds)] for i in range(700)})
        pq.write_table(table, "wide.parquet")
        back = self.written_back("wide.parquet")
        self.assertEqual(pq.read_table(back).to_pylist(), table.to_pylist())
        assert_frame_equal(pl.read_parquet(back), pl.read_parquet("wide.parquet"))
        self.assertEqual(duckdb.read_parquet(back).fetchall(), duckdb.read_parquet("wide.parquet").fetchall())
        self.assertEqual(pq.read_metadata(back).row_group(0).column(0).statistics.max, 3)


unittest.main()
