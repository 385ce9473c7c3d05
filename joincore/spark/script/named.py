class Field(NamedTuple):
    """A column of files that have names and types."""

    text: Column  # It is null where there is no value.
    kinds: list[str]  # What the files say of its cells: text, number, date, timestamp or truth.
    is_varied: bool  # Equal numbers may be spelled otherwise.
#if writes-jsonl
    is_bare: Column  # JSON has the text without quotes.
#end
#if keeps-types
    value: Column | None = None  # As Parquet has it.
#end


def with_folders(frame: DataFrame, fields: dict[str, Field], path: str) -> tuple[DataFrame, dict[str, Field]]:
    """Adds the columns that such folders stand for. A column of the files' own wins."""
    uris = uris_of(frame)
    of_file = {uri: folder_values(uri, path) for uri in set(uris) - set(litter(uris, path))}
    if not (names := sorted({name for values in of_file.values() for name in values})):
        return frame, fields
    listed = [(uri, [values.get(name) for name in names]) for uri, values in of_file.items()]
    frame = frame.join(F.broadcast(frame.sparkSession.createDataFrame(listed, "file string, folders array<string>")), "file")
    for name, text in [(name, F.col("folders")[i]) for i, name in enumerate(names)]:
        if name not in fields:
#if writes-jsonl
            fields = fields | {name: Field(text, ["text"], False, F.lit(False))}
#else
            fields = fields | {name: Field(text, ["text"], False)}
#end
        elif not frame.where(fields[name].text.isNull() & text.isNotNull()).isEmpty():
            raise Stop(f"{path}: {name!r} names folders, and is a column of only some rows. Save it in all files or in none.")
    return frame, fields


def other_columns(path: str, found: str) -> Stop:
    return Stop(f"{path}: it {found}, unlike the table that this job was made for. Make the job again from files that have all its columns.")


def arranged(frame: DataFrame, fields: dict[str, Field], path: str, table: Table) -> DataFrame:
    """Finds the table's columns by name."""
    frame, fields = with_folders(frame, fields, path)
    for name in sorted(fields.keys() ^ set(table.columns)):
        raise other_columns(path, f"{'has' if name in fields else 'lacks'} the column {name!r}")
    cells = []
    for i, field in enumerate(fields[name] for name in table.columns):
        stated = {"kinds": field.kinds, "is_varied": field.is_varied}
        cells.append(F.coalesce(field.text, F.lit("")).alias(f"c{i}", metadata=stated))
#if writes-jsonl
        cells.append(F.when(field.is_bare, field.text).otherwise(text_value(field.text)).alias(f"v{i}"))
#end
#if writes-parquet
        cells.append(field.text.alias(f"v{i}"))
#end
#if keeps-types
        if field.value is not None:
            cells.append(field.value.alias(f"stored{i}"))
#end
    return frame.select("file", "start", "place", *cells)
