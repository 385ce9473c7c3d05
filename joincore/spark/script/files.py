def litter(uris: list[str], path: str) -> list[str]:
    """Picks the files that mrjoin passes over in a folder. One that is named outright is read."""
    names = {uri: unquote(uri).lower().split("/") for uri in uris}
    depth = min(map(len, names.values()), default=1) - 1  # The folders above the table do not count.
    return [uri for uri, parts in names.items() if parts[depth:] != [path.lower().split("/")[-1]]
            and any(fnmatchcase(part, pattern) for part in parts[depth:] for pattern in LITTER)]


def uris_of(files: DataFrame) -> list[str]:
    return [uri.replace(":///", ":/") for uri in files.inputFiles()]  # As _metadata spells them.


def located(files: DataFrame, path: str, record: Column) -> DataFrame:
    """Gives each record its file, the start of its piece of that file, and a number that grows within the piece."""
    file = F.col("_metadata.file_path")
    return files.where(~file.isin(litter(uris_of(files), path))).select(
        record.alias("value"), file.alias("file"), F.col("_metadata.file_size").alias("size"),
        F.col("_metadata.file_block_start").alias("start"), F.monotonically_increasing_id().alias("place"))


def lines_of(spark: SparkSession, path: str, end: str | None = None) -> DataFrame:
    return located(spark.read.text(path, lineSep=end, recursiveFileLookup=True), path, F.col("value"))


def no_rows(path: str) -> Stop:
    return Stop(f"{path}: there are no rows to read. System files and names that start with _ or a dot are passed over.")


def say_fast(path: str, pieces: int) -> None:
    print(f"{path}: read the fast way, in the JVM, in {pieces} {'piece' if pieces == 1 else 'pieces'}.", file=sys.stderr)
