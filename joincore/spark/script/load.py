def litter(uris: list[str], path: str) -> list[str]:
    """Picks the files that mrjoin passes over in a folder. One that is named outright is read."""
    names = {uri: unquote(uri).lower().split("/") for uri in uris}
    depth = min(map(len, names.values()), default=1) - 1  # The folders above the table do not count.
    return [uri for uri, parts in names.items() if parts[depth:] != [path.lower().split("/")[-1]]
            and any(fnmatchcase(part, pattern) for part in parts[depth:] for pattern in LITTER)]


def load(spark: SparkSession, path: str, table: Table) -> DataFrame:
    """Reads and checks a whole table."""
    lines = spark.read.text(path, lineSep="\n", recursiveFileLookup=True)
    uris = [uri.replace(":///", ":/") for uri in lines.inputFiles()]  # As _metadata spells them.
    lines = lines.where(~F.col("_metadata.file_path").isin(litter(uris, path)))
    if lines.isEmpty():
        raise Stop(f"{path}: there are no rows to read. System files and names that start with _ or a dot are passed over.")
    chunks = lines.select(F.input_file_name().alias("file"), F.col("value").cast("binary").alias("data"))
#if recoded
    chunks = chunks.withColumn("size", F.input_file_block_length())
#end
    rows = chunks.rdd.mapPartitions(lambda part: parse(part, table))
#if date
    proofs = rows.flatMap(lambda row: [(i, as_day(row[2][i].strip(SPACE), None)[1]) for i in table.key]).countByValue()
    orders = {i: settle([proof for column, proof in proofs if column == i], path, i) for i in table.key}
#end

    def keyed(file: str, line: int, cells: list[str]) -> tuple[str, int, list[str], list[str] | None]:
#if exact
        key = [cells[i] for i in table.key]
#else
#if date
        key = [compared(cells[i], orders[i]) for i in table.key]
#else
        key = [compared(cells[i]) for i in table.key]
#end
#end
#if match-blank
        return file, line, cells, key
#else
        return file, line, cells, key if all(key) else None  # A null key matches nothing.
#end

    schema = "file string, line long, cells array<string>, key array<string>"
    frame = spark.createDataFrame(rows.map(lambda row: keyed(*row)), schema, verifySchema=False).persist()
    frame.count()  # Bad input stops the job here, and Spark learns the table's size.
    return frame
