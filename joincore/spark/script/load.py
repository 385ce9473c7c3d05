def load(spark: SparkSession, path: str, table: Table) -> DataFrame:
    """Reads and checks a whole table."""
    lines = spark.read.text(path, lineSep="\n", recursiveFileLookup=True)
    if lines.isEmpty():
        raise Stop(f"{path}: there are no rows to read. Spark passes over names that start with _ or a dot.")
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
