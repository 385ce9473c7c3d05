SPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
# Text of these characters is in NFC as it stands: Latin, Greek, Cyrillic, common punctuation, kana, Han and Hangul.
NORMAL = r"^[\x00-\u02ff\u0388-\u03ce\u0400-\u047f\u2010-\u2027\u20ac\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3]*+\z"


class Stop(Exception):
    """The data needs a decision from a person."""
#if origins


class Origin(NamedTuple):
    """A column of a file, and the step that read it."""

    frame: DataFrame
    column: str
    table: Table
    step: Step
    kinds: set[str]  # What the files say of its cells: text, number, date, timestamp or truth.
    is_varied: bool  # Equal numbers may be spelled otherwise, as 10.50 is beside 10.5.
    is_part: bool = False  # Its cells were combined with others.
    file: str = "order.file"  # The frame's column that names each row's file.
#if add|unpivot
    is_cut: bool = False  # A step has made other text of its cells.
    is_made: bool = False  # It is a step's column and no file's, so it is never surveyed.


def made_origin(frame: DataFrame, column: str, step: Step, kinds: set[str]) -> Origin:
    return Origin(frame, column, Table([]), step, kinds, is_varied="number" in kinds, is_made=True)
#end
#end


@dataclass(frozen=True)
class Rows:
    """A table of text. Its frame has the columns c0, c1 and so on, as Spark would trip over some names.

    The column `order` sorts the rows as mrjoin has them. Spark leaves it out where nothing asks for it.
#if writes-jsonl
    Beside each cell's text stands its value, as JSON or null, in v0, v1 and so on.
#end
#if writes-parquet
    Beside each cell's text stands its value, which may be null, in v0, v1 and so on.
#end
    """

    frame: DataFrame
    names: list[str]
    label: str
#if origins
    origins: list[list[Origin]]  # For each column, those that its cells come from.
    is_result: bool = False
#end
    is_normal: bool = False  # All its text is known to match NORMAL.
#if keeps-types
    # For each column, its cells' types in Parquet, and None for other cells. Where there are several, its values are text.
    types: Sequence[set[DataType | None]] = ()
#end
#if auto
    is_small: bool = False
#end

    def place(self, ref: Ref) -> int:
        return ref if isinstance(ref, int) else self.names.index(ref)

    def column(self, ref: Ref) -> str:
        return f"c{self.place(ref)}"

    def cell(self, ref: Ref) -> Column:
        return F.col(self.column(ref))
#if origins

    def kinds(self, ref: Ref) -> set[str]:
        """A column that the job has worked out has none."""
        origins = self.origins[self.place(ref)]
        return {"text"} if any(origin.is_part for origin in origins) else {kind for origin in origins for kind in origin.kinds}

    def mention(self, ref: Ref) -> str:
        return f"the column {self.names[self.place(ref)]!r} of {self.label}"
#end
#if stored

    def stored(self) -> "Rows":
        """Caches rows that are looked at before they are used."""
        return replace(self, frame=cached(self.frame))
#end


def trimmed(cell: Column) -> Column:
    return F.btrim(cell, F.lit(SPACE))


def in_python(function: Callable[[str], str | None], cell: Column) -> Column:
    """Calls a function for each cell that is not null."""
    return F.udf(lambda text: None if text is None else function(text), "string")(cell)
