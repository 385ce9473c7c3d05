"""Does a job as mrjoin does. It needs Spark 4 and Python 3.10, or later ones.

Run: spark-submit job.py TABLE... OUT
There is one path for each entry of TABLES: a file, a pattern or a folder of parts. OUT is a new folder for the result's parts.
"""

import sys

# An older Spark often comes with an older Python, which would fail below without saying why.
if sys.version_info < (3, 10):
    sys.exit(f"mrjoin: this job needs Spark 4 and Python 3.10, or later ones, but this is Python {sys.version.split()[0]}.")

#if days
import calendar
#end
#if reads-text
import codecs
#end
#if closest
import heapq
#end
import re
import unicodedata
#if reads-parquet
from array import array
#end
#if closest|compare
from collections import deque
#end
from collections.abc import Callable, Iterable, Iterator, Sequence
#if sets-session|caches
from contextlib import suppress
#end
from dataclasses import dataclass, replace
#if instants
#if instant
from datetime import datetime, timedelta
#else
from datetime import datetime
#end
#end
#if reads-parquet
from decimal import ROUND_HALF_EVEN, ROUND_UP, Context, Decimal
#else
#if amounts
from decimal import Decimal
#end
#end
#if add
from enum import Flag
#end
from fnmatch import fnmatchcase
#if arithmetic|closest|tolerance
from fractions import Fraction
#end
#if survey|caches|passes
from functools import cache
#end
#if passes
from functools import reduce
#end
#if scales
from ipaddress import ip_address
#end
#if reads-text
from itertools import groupby, islice
from typing import TYPE_CHECKING, NamedTuple
#else
#if closest
from itertools import groupby
#end
from typing import NamedTuple
#end
#if reads-parquet
from typing import Any
from urllib.parse import unquote, urlsplit
#else
from urllib.parse import unquote
#end

import pyspark
#if pick|once|nearest|unique|sort
from pyspark.sql import Column, DataFrame, Row, SparkSession, Window
#else
from pyspark.sql import Column, DataFrame, Row, SparkSession
#end
from pyspark.sql import functions as F
#if reads-parquet
from pyspark.sql.types import ArrayType, DataType, DecimalType, MapType, StructType
#else
#if values
from pyspark.sql.types import DecimalType
#end
#end
#if keeps-types
from pyspark.sql.types import DoubleType, StringType
#end
#if reads-text

if TYPE_CHECKING:
    from pyarrow import RecordBatch
#end

Ref = str | int  # A column's name or, where names repeat, its place from 0.


class Table(NamedTuple):
    """How a table's files are read."""

    columns: list[str]
#if reads-typed
    format: str = "text"
#end
#if reads-text
    header: bool = True
    separator: str = ","
#if spaced
    spaced: bool = False  # One space after a separator belongs to it.
#end
#if no-quotes
    quoted: bool = True  # If not, every quote is text.
#end
    encoding: str = "utf-8"
    drops_headers: bool = True  # Leaves out the rows that repeat the header.
#end
#if titles
    skip: int = 0  # Lines above the header.
#end
#if margin
    margin: int = 0  # First columns that are left out, as they have no name and no value.
#end
#if skip-bad
    skips_bad_rows: bool = False
#end
#if survey
    date_order: str = ""  # These two overrule those of a step.
    decimal: str = ""
#end


class Pair(NamedTuple):
    """Two columns that are compared, and the key rules for that."""

    left: Ref
    right: Ref
    rules: Sequence[str] = ()


class Output(NamedTuple):
    """A column of the joined rows, and where its cells come from."""

    name: str
    left: Ref | None = None
    right: Ref | None = None
#if status|compare|passes
    tells: str = ""  # A fact about the row, in place of a cell.
#end


#if add
class Gives(Flag):
    """What a part of a formula may give, beside a blank. A CELL is text that is read as its use demands."""

    NOTHING = 0
    NUMBER = 1
    DATE = 2
    TRUTH = 4
    TEXT = 8
    CELL = 16


class Term(NamedTuple):
    """A part of a formula: a column, a number, a text, a truth, or a sign or a function with its arguments."""

    op: str
    args: Sequence["Term"] = ()
    text: str = ""  # A fixed value, or a pattern. Those for dates and for REGEXEXTRACT are Java's.
    column: Ref = ""
    gives: Gives = Gives.NOTHING  # The job works it out.


#end
class Step(NamedTuple):
    """One thing that is done to the rows so far. The other fields are named after mrjoin's flags."""

    do: str
    right: "Branch | None" = None
    how: str = ""
    columns: Sequence[Output] = ()
    on: Sequence[Pair] = ()
    null: str = ""  # Fills the cells of a missing partner.
#if bare-null
    null_is_bare: bool = False  # JSON could have it without quotes.
#end
#if input-tests
    left_where: Sequence[tuple[Ref, str, str]] = ()
    right_where: Sequence[tuple[Ref, str, str]] = ()
#end
#if combine
    left_combine: Sequence[tuple[str, list[Ref]]] = ()
    right_combine: Sequence[tuple[str, list[Ref]]] = ()
#end
#if nearest
    nearest: Pair | None = None
    direction: str = "before"
    within: str = ""
    exclude_equal: bool = False
#end
#if ranges
    between: Sequence[Pair] = ()  # The left column with the lower end, and with the upper.
    overlaps: Sequence[Pair] = ()  # The two lower ends, and the two upper.
    exclude_high: bool = False
#end
#if passes
    or_else: Sequence["Step"] = ()  # The further passes. Each has only the fields in OF_A_PASS.
#end
#if pairs
    pairs: Sequence[tuple[list[int], list[tuple[list[str], list[str], str]]]] = ()  # Places in `on`, and the verdicts on those.
#end
#if pick|once
    match: str = "all"
#end
#if compare
    compared: Sequence[Pair] = ()
    changed: Ref | None = None
#end
#if tolerance
    tolerance: str = ""
#end
#if blank-keys
    blank_keys: Sequence[str] = ()
#end
#if match-blank
    match_blank: bool = False
#end
#if survey
    date_order: str = ""  # These two are for a file whose values do not settle them.
    decimal: str = ""
#end
#if expect
    expect: str = ""
#end
#if guard
    allow_large: bool = False
#end
#if unpivot
    staying: Sequence[tuple[str, Ref]] = ()  # These two have a name, and the column that it stands for.
    turned: Sequence[tuple[str, Ref]] = ()
    into: Sequence[str] = ()
    names_are_dates: bool = False
#end
#if add
    add: Sequence[tuple[str, Term]] = ()
#end
#if filter
    where: Sequence[tuple[Ref, str, str]] = ()
#end
#if totals
    group_by: Sequence[Ref] = ()
    totals: Sequence[tuple[str, str, Ref | None]] = ()  # A name, an operation and its column.
#end
#if sort
    sort: Sequence[tuple[Ref, str]] = ()
#end
#if keep
    keep: Sequence[tuple[str, Ref]] = ()  # A name, and the column that gets it.
#end


class Branch(NamedTuple):
    """One of TABLES, by its place from 0, and what is done to it."""

    table: int
    steps: Sequence[Step] = ()
#if origins
    opener: Step = Step("read")  # Its answers hold for the table's cells in all steps.
#end


#settings
