LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)")
INSIDE_QUOTES = re.compile(r'[^"]*(?:""[^"]*)*')
MAX_ROW = 32 << 20
REMAKE = "Mend the file, or make the job again from it, with the flags that mrjoin join asks for."


class Chunk(NamedTuple):
    """The bytes of a file up to the next line feed."""

    file: str
    size: int  # That of the file.
    data: bytes


def decode(chunks: Iterable[Chunk], table: Table, file: str) -> Iterator[tuple[int, str]]:
    """Yields a file's lines with their numbers and their ends."""
    decoder, number = codecs.getincrementaldecoder(table.encoding)(), 0
#if recoded
    size = 0
#end
#if utf16
    rest = ""  # Spark cuts at every byte 0A, also inside a character.
#end
    for chunk in chunks:
        try:
            text = decoder.decode(chunk.data + b"\n")
#if lax-codec
            if table.encoding.startswith(("iso-8859", "cp932")) and re.search("[\x80-\x9f\ue000-\uf8ff]", text):
                raise UnicodeError  # Python makes up characters for bytes that have none.
#end
        except UnicodeError:
            raise Stop(f"{file}, line {number + 1}: these bytes are not valid {table.encoding}. {REMAKE}") from None
#if utf16
        text = rest + text if number or rest else text.removeprefix("\ufeff")
        text, end, rest = text.rpartition("\n")
        text += end
#end
        for line in LINE.findall(text):
            yield (number := number + 1), line
#if recoded
        size += len(chunk.data) + 1
    # Spark drops a UTF-8 BOM, so only the missing bytes tell of it.
    if table.encoding != "utf-8" and size < chunk.size and not file.endswith(".gz"):
        raise Stop(f"{file}: its BOM says UTF-8, but this job was made for {table.encoding}. {REMAKE}")
#end
#if utf16
    for line in LINE.findall(rest + "\n"):
        yield (number := number + 1), line
#end


def without_ctrl_z(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Drops the Ctrl-Z with which DOS programs close a file."""
    held: list[tuple[int, str]] = []
    for number, line in lines:
        if line.strip("\x1a\r\n"):
            yield from held
            held = []
        held.append((number, line))
    for number, line in held:
        yield number, re.sub("\x1a[\x1a\r\n]*\\Z", "\n", line) if "\x1a" in line else line


def repeats(row: list[str], header: list[str]) -> bool:
    """Recognises the header where files were put together, also after a BOM."""
    return row[1:] == header[1:] and row[0].strip(SEAM) == header[0].strip(SEAM)


def used(cells: list[str]) -> int:
    """Counts the cells up to the last that is not blank."""
    count = len(cells)
    while count and not cells[count - 1].strip(" \t\r\n"):
        count -= 1
    return count


def split(line: str, more: Iterator[tuple[int, str]], table: Table, place: str) -> list[str]:
    """Returns the cells of the row that starts with this line, or none if the row is blank."""
    line = line.removeprefix("\ufeff")
#if spaced
    if '"' not in line and not table.spaced:
#else
    if '"' not in line:
#end
        cells = line.rstrip("\r\n").split(table.separator)
        return cells if used(cells) else []
    cells, start, quoted = [], 0, False
    while True:
        closed = start
#if no-quotes
        if table.quoted and line.startswith('"', start):
#else
        if line.startswith('"', start):
#end
            closed += 1
            while (closed := next(INSIDE_QUOTES.finditer(line, closed)).end()) == len(line):
                if len(line) > MAX_ROW or not (following := next(more, None)):
                    raise Stop(f"{place}: a quote in this row is never closed. Close or remove it.")
                line += following[1]
            closed += 1
        separator = line.find(table.separator, closed)
        end = separator if separator >= 0 else len(line.rstrip("\r\n"))
        cell = line[start:end]
        if start < closed == end:
            cell, quoted = cell[1:-1].replace('""', '"'), True
        elif "\n" in cell or "\r" in cell:
            raise Stop(f"{place}: a quote in this row is never closed. Close or remove it.")
        cells.append(cell)
        if separator < 0:
            return cells if quoted or used(cells) else []
        start = separator + 1
#if spaced
        start += table.spaced and line.startswith(" ", start)
#end


def parse(chunks: Iterable[Chunk], table: Table) -> Iterator[tuple[str, int, list[str]]]:
    """Yields the file, the line and the cells of each row."""
    width = len(table.columns)
    for uri, of_file in groupby(chunks, lambda chunk: chunk.file):
        file, first = unquote(uri), None
#if headerless
        widest = 0
#end
#if titles
        lines = islice(without_ctrl_z(decode(of_file, table, file)), table.skip, None)
#else
        lines = without_ctrl_z(decode(of_file, table, file))
#end
        for number, line in lines:
            place = f"{file}, line {number}"
#if headerless
            if number == 1 and re.fullmatch(r'(?i)"?sep=([^"])(\1|[" ])*\r?\n?', line):
                continue
#end
            if not (cells := split(line, lines, table, place)):
                continue
#if headerless
            widest = max(widest, len(cells))
#end
            first = first or cells
            row = (cells + [""] * width)[: width]
            if cells is first and table.header:
#if folder
                alike = all(a.strip().lower() == b.strip().lower() for a, b in zip(row, table.columns))
                if not alike or used(cells) > width:
#else
                if row != table.columns or used(cells) > width:
#end
                    raise Stop(f"{place}: the header is {cells}, but this job was made for {table.columns}. {REMAKE}")
            elif table.drops_headers and used(cells) <= width and repeats(row, (first + [""] * width)[: width]):
                print(f"{place}: left out a row that repeats the header.", file=sys.stderr)
#if margin
            elif any(row[: table.margin]) and used(cells) <= width:
                raise Stop(f"{place}: this row has a value in a first column that was empty when this job was made. {REMAKE}")
#end
            elif used(cells) <= width:
                yield uri, number, row
#if skip-bad
            elif table.skips_bad_rows and used(cells) > len(first):
                print(f"{place}: skipped a row with an extra cell.", file=sys.stderr)
#end
            else:
                raise Stop(f"{place}: this row has {used(cells)} cells, but this job was made for {width}. {REMAKE}")
#if headerless
        if not table.header and 0 < widest < width:
            raise Stop(f"{file}: no row has the {width} cells that this job was made for. {REMAKE}")
#end


def read_carefully(chunks: DataFrame, table: Table) -> DataFrame:
    """Gives each file to one task, which reads it from its top."""

    def parse_batches(batches: Iterable["RecordBatch"]) -> Iterator["RecordBatch"]:
        import pyarrow  # Only this way of reading needs it.

        rows = parse((Chunk(*chunk) for batch in batches for chunk in zip(*batch.to_pydict().values())), table)
        while some := list(islice(rows, 1000)):
            yield pyarrow.record_batch([list(column) for column in zip(*some)], names=["file", "place", "cells"])

    in_order = chunks.repartition("file").sortWithinPartitions("file", "start", "place")
    rows = in_order.select("file", "size", F.col("value").cast("binary")).mapInArrow(parse_batches, "file string, place long, cells array<string>")
    rows = cached(rows)
    rows.count()  # Bad input stops the job here, and Spark learns the table's size.
    return rows.select("file", F.lit(0).alias("start"), "place", *[F.col("cells")[i].alias(f"c{i}") for i in range(len(table.columns))])
