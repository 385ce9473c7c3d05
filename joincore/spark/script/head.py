"""Joins two tables as mrjoin does. Run: spark-submit job.py LEFT RIGHT OUT

LEFT and RIGHT are files, patterns or folders of parts. OUT is a new folder for the CSV parts.
"""

#if date
import calendar
#end
import codecs
import re
import sys
#if !exact
import unicodedata
#end
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import groupby, islice
from typing import NamedTuple
from urllib.parse import unquote

from pyspark.sql import Column, DataFrame, Row, SparkSession
#if pick
from pyspark.sql import Window
#end
from pyspark.sql import functions as F


class Table(NamedTuple):
    width: int
    header: list[str] | None
    key: list[int]  # Columns count from 0.
    separator: str = ","
#if spaced
    spaced: bool = False  # One space after a separator belongs to it.
#end
#if no-quotes
    quoted: bool = True  # If not, every quote is text.
#end
    encoding: str = "utf-8"
    drops_headers: bool = True  # Leaves out the rows that repeat the header.
    skip: int = 0  # Lines above the header.
#if margin
    margin: int = 0  # First columns that are left out, as they have no name and no value.
#end


#settings


class Stop(Exception):
    """The data needs a decision from a person."""
