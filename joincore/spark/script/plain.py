# Spark's CSV reader mends bad bytes, odd quotes and long rows in silence, so the job cuts lines into cells itself.
SEAM = '\ufeff\x1a"'  # What can stand around a header where files were put together.


class NotPlain(Exception):
    """Says why a table's lines cannot be read apart from each other."""


def separator_pattern(table: Table) -> str:
#if spaced
    return re.escape(table.separator) + (" ?+" if table.spaced else "")
#else
    return re.escape(table.separator)
#end


def split_line(line: Column, table: Table) -> tuple[Column, Column, Column]:
    """Returns a line's cells, whether its quotes allow cutting it, and whether it also is no wider than the table."""
    separator, ended, has_quotes = separator_pattern(table), F.concat(line, F.lit(table.separator)), line.contains('"')
#if no-quotes
    has_quotes &= F.lit(table.quoted)
#end
    # A cell is quoted as a whole, or else has no doubled quote.
    cell = f'(?:"((?:[^"]++|"")*+)"|((?:"[^"]*+"(?!")|(?!"))(?:[^"{re.escape(table.separator)}]++|"(?!"))*+)){separator}'
    one_to_a_line = F.replace(F.regexp_replace(ended, rf"\G{cell}", "\n$1$2"), F.lit('""'), F.lit('"'))
    cells = F.when(has_quotes, F.split(F.substr(one_to_a_line, F.lit(2)), "\n")).otherwise(F.split(line, separator))
    fits = F.when(has_quotes, ended.rlike(rf"^(?:{cell}){{0,{len(table.columns)}}}+\z"))
    fits = fits.otherwise(F.substring_index(line, table.separator, len(table.columns)) == line)
    return cells, ~has_quotes | ended.rlike(rf"^(?:{cell})*+\z"), fits


def spells_header(line: Column, table: Table) -> Column:
    def cell(name: str, around: str = "") -> str:
        bare, doubled = (around + re.escape(text) + around for text in (name, name.replace('"', '""')))
#if no-quotes
        if not table.quoted:
            return bare
#end
        if name.startswith('"'):
            raise NotPlain("a column's name starts with a quote")
        return f'"{doubled}"' if table.separator in name else f'(?:"{doubled}"|{bare})'

    cells = [cell(table.columns[0].strip(SEAM), f"[{SEAM}]*"), *map(cell, table.columns[1:])]
    clue = max(re.split(f"[{SEAM}]", SEAM.join(table.columns)), key=len)  # Most lines are then spared the pattern.
    return F.when(line.contains(clue), line.rlike("^" + "".join(rf"{one}(?:{separator_pattern(table)}|\z)" for one in cells))).otherwise(False)


def read_plain(lines: DataFrame, table: Table) -> tuple[DataFrame, list[Row]]:
    """Reads files in which each line is a row. Returns the rows, and what was seen in each piece that Spark cuts them into."""
    if table.encoding != "utf-8":
        raise NotPlain(f"it is in {table.encoding}")
    line, width, place = F.col("value"), len(table.columns), F.col("place")
    cells, can_be_cut, fits = split_line(line, table)
    filler = " \t" + table.separator  # A blank row has no other characters. Most rows show by their first that they are not blank.
    may_be_blank = line.startswith(" ") | line.startswith("\t") | line.startswith(table.separator)
    is_row = F.when(may_be_blank, F.btrim(line, F.lit(filler))).otherwise(line) != ""
#if titles
    is_title = is_row & line.isin([title.value for title in lines.select("value").head(table.skip)])
    is_row &= ~is_title
#end
    is_header = spells_header(line, table) if table.header else F.lit(False)
    marked = lines.withColumns({"is_row": is_row, "is_header": is_header})
    is_row, is_header = F.col("is_row"), F.col("is_header")
    extra = F.array_join(F.slice(cells, width + 1, F.length(line) + 1), "")
    oddities = {
        "some bytes are not valid": ~F.is_valid_utf8(line),
        "a quote is not closed on its line, or is out of place": F.col("misfits") & ~can_be_cut,
        "a row has an extra cell": F.col("misfits") & (F.btrim(extra, F.lit(" \t")) != ""),
        "a row starts with a BOM": line.startswith("\ufeff") & ~is_header,
        "a line ends in Ctrl-Z": line.endswith("\x1a"),
#if margin
        "an empty first column has a value": is_row & (F.array_join(F.slice(cells, 1, table.margin), "") != ""),
#end
#if headerless
        "a line names the separator": F.lit(not table.header) & is_row & line.rlike('(?i)^"?sep='),
#end
    }
    pieces = marked.withColumn("misfits", is_row & ~fits).groupBy("file", "start").agg(
        F.min(F.coalesce(*[F.when(is_odd, i) for i, is_odd in enumerate(oddities.values())])).alias("oddity"),
        F.min(F.when(is_row, place)).alias("first_row"),
        F.min(F.when(is_header, place)).alias("first_header"),
        F.count_if(is_header).alias("headers"),
#if titles
        (F.min(place) + table.skip).alias("past_titles"),
        F.max(F.when(is_title, place)).alias("last_title"),
#end
#if headerless
        F.max(F.when(F.lit(not table.header) & is_row, F.size(cells))).alias("width"),
#end
        F.sum(F.octet_length(line)).alias("size"),
        F.bool_and((F.length(line) == F.octet_length(line)) | line.rlike(NORMAL)).alias("is_normal"),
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
    # The explode keeps Spark from copying the split into each filter that follows.
    split = marked.where(is_row & ~is_header).select("*", F.explode(F.array(cells)).alias("cells"))
    return split.select("file", "start", "place", *[F.coalesce(F.get("cells", i), F.lit("")).alias(f"c{i}") for i in range(width)]), pieces
