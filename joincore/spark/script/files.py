def litter(uris: list[str], path: str, patterns: list[str] = LITTER) -> list[str]:
    """Picks the files that mrjoin passes over in a folder or a pattern. What the path spells out is read."""
    names = {uri: [part for part in unquote(uri).lower().split("/") if part] for uri in uris}
    shortest = min(names.values(), key=len, default=[])
    wanted = [part for part in path.lower().split("/") if part not in ("", ".", "..")]
    starts = [start for start in range(len(shortest) - len(wanted) + 1) if all(map(fnmatchcase, shortest[start:], wanted))]
    if not wanted or not starts:
        wanted = ["*"]
        starts = [len(shortest) - 1]
    passed = {starts[-1] + i for i, part in enumerate(wanted) if part[0] in "_." or not re.search(r"[*?\[{]", part)}

    def is_litter(parts: list[str], i: int) -> bool:
        is_column = i < len(parts) - 1 and "=" in parts[i][1:]
        return i not in passed and not is_column and any(fnmatchcase(parts[i], pattern) for pattern in patterns)

    return [uri for uri, parts in names.items() if any(is_litter(parts, i) for i in range(starts[-1], len(parts)))]


def escaped(uri: str) -> str:
    """Makes a path for Spark in which nothing is a wildcard."""
    return re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", unquote(uri))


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
