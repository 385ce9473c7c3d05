#if reads-text
def read_text(spark: SparkSession, path: str, table: Table) -> tuple[DataFrame, int | None]:
    """Reads and checks a whole table. Returns its rows, and their bytes unless Spark knows them."""
    try:
        rows, size, pieces = read_plain(lines_of(spark, path), table)
    except NotPlain as reason:
        chunks = lines_of(spark, path, "\n")
        if not chunks.isEmpty():
            print(f"{path}: read the careful way, in Python with one task for each file, as {reason}.", file=sys.stderr)
            return read_carefully(chunks, table), None
        pieces = 0
    if not pieces:
        raise no_rows(path)
    say_fast(path, pieces)
    return rows, size


#end
#if reads-typed
def read(spark: SparkSession, path: str, table: Table) -> tuple[DataFrame, int | None]:
#if reads-jsonl
    if table.format == "jsonl":
        return read_json_lines(spark, path, table), None
#end
#if reads-parquet
    if table.format == "parquet":
        return read_parquet(spark, path, table), None
#end
#if reads-text
    return read_text(spark, path, table)
#else
    raise Stop(f"this job has no reader for the format {table.format}.")
#end


#end
#if survey
def load(spark: SparkSession, path: str, table: Table, step: Step) -> Rows:
#else
def load(spark: SparkSession, path: str, table: Table) -> Rows:
#end
#if reads-typed
    frame, size = read(spark, path, table)
#else
    frame, size = read_text(spark, path, table)
#end
    name = F.url_decode(F.replace("file", F.lit("+"), F.lit("%2B")))
    frame = frame.withColumn("order", F.struct(name.alias("file"), "start", "place")).drop("file", "start", "place")
#if survey
    rows = Rows(frame, table.columns, path, [[Origin(frame, f"c{i}", step)] for i in range(len(table.columns))])
#else
    rows = Rows(frame, table.columns, path)
#end
#if writes-typed
    rows = with_values(rows)
#end
#if auto
    return replace(rows, is_small=size is not None and size <= SMALL_TABLE)
#else
    return rows
#end
