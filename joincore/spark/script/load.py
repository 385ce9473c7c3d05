def litter(uris: list[str], path: str) -> list[str]:
    """Picks the files that mrjoin passes over in a folder. One that is named outright is read."""
    names = {uri: unquote(uri).lower().split("/") for uri in uris}
    depth = min(map(len, names.values()), default=1) - 1  # The folders above the table do not count.
    return [uri for uri, parts in names.items() if parts[depth:] != [path.lower().split("/")[-1]]
            and any(fnmatchcase(part, pattern) for part in parts[depth:] for pattern in LITTER)]


def located(files: DataFrame, path: str) -> DataFrame:
    """Gives each record its file, the start of its piece of that file, and a number that grows within the piece."""
    uris = [uri.replace(":///", ":/") for uri in files.inputFiles()]  # As _metadata spells them.
    file = F.col("_metadata.file_path")
    return files.where(~file.isin(litter(uris, path))).select(
        "*", file.alias("file"), F.col("_metadata.file_size").alias("size"), F.col("_metadata.file_block_start").alias("start"),
        F.monotonically_increasing_id().alias("place"))


def read_text(spark: SparkSession, path: str, table: Table) -> tuple[DataFrame, int | None]:
    """Reads and checks a whole table. Returns its rows, and their bytes unless Spark knows them."""
    try:
        rows, size, pieces = read_plain(located(spark.read.text(path, recursiveFileLookup=True), path), table)
    except NotPlain as reason:
        chunks = located(spark.read.text(path, lineSep="\n", recursiveFileLookup=True), path)
        if not chunks.isEmpty():
            print(f"{path}: read the careful way, in Python with one task for each file, as {reason}.", file=sys.stderr)
            return read_carefully(chunks, table), None
        pieces = 0
    if not pieces:
        raise Stop(f"{path}: there are no rows to read. System files and names that start with _ or a dot are passed over.")
    print(f"{path}: read the fast way, in the JVM, in {pieces} {'piece' if pieces == 1 else 'pieces'}.", file=sys.stderr)
    return rows, size


#if survey
def load(spark: SparkSession, path: str, table: Table, step: Step) -> Rows:
#else
def load(spark: SparkSession, path: str, table: Table) -> Rows:
#end
    frame, size = read_text(spark, path, table)
    name = F.url_decode(F.replace("file", F.lit("+"), F.lit("%2B")))
    frame = frame.withColumn("order", F.struct(name.alias("file"), "start", "place")).drop("file", "start", "place")
#if survey
    rows = Rows(frame, table.columns, path, [[Origin(frame, f"c{i}", step)] for i in range(len(table.columns))])
#else
    rows = Rows(frame, table.columns, path)
#end
#if auto
    return replace(rows, is_small=size is not None and size <= SMALL_TABLE)
#else
    return rows
#end
