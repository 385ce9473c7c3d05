# Spark's CSV reader mends bad bytes, odd quotes and long rows in silence, so the job cuts lines into cells itself.
QUOTED = '"(?:[^"]++|"")*+"'
SEAM = '\ufeff\x1a"'  # What can stand around a header where files were put together.


class NotPlain(Exception):
    """Says why a table's lines cannot be read apart from each other."""


def split_line(line: Column, table: Table) -> tuple[Column, Column]:
    """Returns a line's cells as they are written, and whether it leaves a quote open."""
    separator, ended = re.escape(table.separator), F.concat(line, F.lit(table.separator))
    cell, is_intricate = f'(?:{QUOTED}|(?!"))[^{separator}]*+', line.contains('"')
#if no-quotes
    if not table.quoted:
        cell = f"[^{separator}]*+"
#end
#if spaced
    if table.spaced:
        separator, is_intricate = separator + " ?+", F.lit(True)
#end
    cells = F.when(is_intricate, F.regexp_extract_all(ended, F.lit(rf"\G({cell}){separator}"))).otherwise(F.split(line, separator))
    return cells, is_intricate & ~ended.rlike(rf"^(?:{cell}{separator})*+\z")


def unquoted(cell: Column) -> Column:
    inside = F.replace(cell.substr(F.lit(2), F.length(cell) - 2), F.lit('""'), F.lit('"'))
    return F.when(cell.startswith('"') & cell.rlike(rf"^{QUOTED}\z"), inside).otherwise(cell)


def read_plain(lines: DataFrame, table: Table) -> tuple[DataFrame, int, int]:
    """Reads files in which each line is a row. Returns the rows, their bytes, and how many pieces Spark cuts them into."""
    if table.encoding != "utf-8":
        raise NotPlain(f"it is in {table.encoding}")
    line, width, place = F.col("value"), len(table.columns), F.col("place")
    cells, is_open = split_line(line, table)
    # The explode keeps Spark from copying the split into each filter that follows.
    split = lines.select("*", F.explode(F.array(cells)).alias("cells"))
    row = [F.coalesce(F.get("cells", i), F.lit("")) for i in range(width)]
#if no-quotes
    row = [unquoted(cell) if table.quoted else cell for cell in row]
#else
    row = [unquoted(cell) for cell in row]
#end
    is_row = F.btrim(line, F.lit(" \t" + table.separator)) != ""
#if titles
    is_title = is_row & line.isin([title.value for title in lines.select("value").head(table.skip)])
    is_row &= ~is_title
#end
    is_header = F.lit(table.header) & (F.btrim(row[0], F.lit(SEAM)) == table.columns[0].strip(SEAM))
    is_header &= F.array(*row[1:]) == F.lit(table.columns[1:])
    extra = F.array_join(F.slice("cells", width + 1, F.size("cells")), "")
    oddities = {
        "some bytes are not valid": ~F.is_valid_utf8(line),
        "a quoted cell goes on past its line": is_row & is_open,
        "a row has an extra cell": is_row & (F.size("cells") > width) & (F.btrim(extra, F.lit(" \t")) != ""),
        "a line ends in Ctrl-Z": line.endswith("\x1a"),
#if margin
        "an empty first column has a value": is_row & (F.concat_ws("", *row[: table.margin]) != ""),
#end
#if headerless
        "a line names the separator": F.lit(not table.header) & is_row & line.rlike('(?i)^"?sep='),
#end
    }
    pieces = split.groupBy("file", "start").agg(
        F.min(F.coalesce(*[F.when(is_odd, i) for i, is_odd in enumerate(oddities.values())])).alias("oddity"),
        F.min(F.when(is_row, place)).alias("first_row"),
        F.min(F.when(is_header, place)).alias("first_header"),
        F.count_if(is_header).alias("headers"),
#if titles
        (F.min(place) + table.skip).alias("past_titles"),
        F.max(F.when(is_title, place)).alias("last_title"),
#end
#if headerless
        F.max(F.when(is_row, F.size("cells"))).alias("width"),
#end
        F.sum(F.octet_length(line)).alias("size"),
    ).collect()
    for piece in pieces:
        is_top = piece.start == 0
        if piece.oddity is not None:
            raise NotPlain(list(oddities)[piece.oddity])
        if table.header and is_top and (piece.first_row is None or piece.first_row != piece.first_header):
            raise NotPlain("a file starts with another header")
        if not table.drops_headers and piece.headers > is_top:
            raise NotPlain("a row looks like the header")
#if titles
        if is_top and (piece.first_row or 0) < piece.past_titles and table.skip or piece.last_title is not None and (
                not is_top or piece.last_title >= piece.past_titles):
            raise NotPlain("its titles cannot be told by their text")
#end
#if headerless
        if not table.header and is_top and (piece.width or 0) < width:
            raise NotPlain("its rows are short")
#end
    rows = split.where(is_row & ~is_header).select("file", "start", "place", *[cell.alias(f"c{i}") for i, cell in enumerate(row)])
    return rows, sum(piece.size for piece in pieces), len(pieces)
