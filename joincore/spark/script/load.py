#if reads-text
def read_text(spark: SparkSession, path: str, table: Table) -> tuple[DataFrame, list[Row]]:
    """Reads and checks a whole table. Returns its rows, and its pieces if it is plain."""
    own = {name.strip().lower() for name in table.columns}
    for name in {name for uri in check_folder(spark, path) for name in folder_values(uri, path) if name.lower() not in own}:
        raise Stop(f"{path}: this job cannot give text files the column {name!r} of their name=value folders. "
                   "Save the table as Parquet or JSON lines, or name just one of those folders.")
    try:
        rows, pieces = read_plain(lines_of(spark, path), table)
    except NotPlain as reason:
        chunks = lines_of(spark, path, "\n")
        if not chunks.isEmpty():
            print(f"{path}: read the careful way, in Python with one task for each file, as {reason}.", file=sys.stderr)
            return read_carefully(chunks, table), []
        pieces = []
    if not pieces:
        raise no_rows(path)
    say_fast(path, len(pieces))
    return rows, pieces


#end
#if reads-typed
def read(spark: SparkSession, path: str, table: Table) -> tuple[DataFrame, list[Row]]:
#if reads-jsonl
    if table.format == "jsonl":
        check_folder(spark, path)
        return read_json_lines(spark, path, table), []
#end
#if reads-parquet
    if table.format == "parquet":
        check_folder(spark, path)
        return read_parquet(spark, path, table), []
#end
#if reads-text
    return read_text(spark, path, table)
#else
    raise Stop(f"this job has no reader for the format {table.format}.")
#end


#end
#if origins
def load(spark: SparkSession, path: str, table: Table, step: Step) -> Rows:
#else
def load(spark: SparkSession, path: str, table: Table) -> Rows:
#end
#if reads-typed
    frame, pieces = read(spark, path, table)
#else
    frame, pieces = read_text(spark, path, table)
#end
    name = F.url_decode(F.replace("file", F.lit("+"), F.lit("%2B")))
    frame = frame.withColumn("order", F.struct(name.alias("file"), "start", "place")).drop("file", "start", "place")
#if origins
    origins = []
    for field in [frame.schema[f"c{i}"] for i in range(len(table.columns))]:
        stated = field.metadata or {}
        origins.append([Origin(frame, field.name, table, step, set(stated.get("kinds", ["text"])), stated.get("is_varied", False))])
    rows = Rows(frame, table.columns, path, origins)
#else
    rows = Rows(frame, table.columns, path)
#end
#if writes-typed
    rows = with_values(rows)
#end
#if auto
    rows = replace(rows, is_small=bool(pieces) and sum(piece.size for piece in pieces) <= SMALL_TABLE)  # Spark knows the size of other tables.
#end
    return replace(rows, is_normal=bool(pieces) and all(piece["is_normal"] for piece in pieces))
