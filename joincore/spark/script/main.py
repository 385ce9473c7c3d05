#if keep
def with_only(rows: Rows, refs: Sequence[Ref]) -> Rows:
#if writes-typed
    frame = rows.frame.select("order", *[F.col(f"{part}{rows.place(ref)}").alias(f"{part}{i}") for part in "cv" for i, ref in enumerate(refs)])
#else
    frame = rows.frame.select("order", *[rows.cell(ref).alias(f"c{i}") for i, ref in enumerate(refs)])
#end
#if keeps-types
    rows = replace(rows, types=[rows.types[rows.place(ref)] for ref in refs])
#end
#if origins
    rows = replace(rows, origins=[rows.origins[rows.place(ref)] for ref in refs])
#end
    return replace(rows, frame=frame, names=[rows.names[rows.place(ref)] for ref in refs])


#end
def main(paths: list[str], out: str) -> None:
    spark = SparkSession.builder.appName("mrjoin").getOrCreate()
#if days|reads-parquet
    spark.conf.set("spark.sql.session.timeZone", "UTC")
#end
#if reads-parquet
    spark.conf.set("spark.sql.ansi.enabled", True)  # Decimals are then spelled without an exponent.
#end
#if reads-parquet|writes-parquet
    spark.conf.set("spark.sql.caseSensitive", True)  # Columns may differ in letter case alone.
#end
#if keeps-types
    spark.conf.set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")
#end
#if reducers
    spark.conf.set("spark.sql.shuffle.partitions", REDUCERS)
#end
#if origins
    rows, *others = [load(spark, path, table, step) for path, table, step in zip(paths, TABLES, [STEPS[0], *STEPS])]
#else
    rows, *others = [load(spark, path, table) for path, table in zip(paths, TABLES)]
#end
    for right, step in zip(others, STEPS):
#if chain
        rows = joined(rows if step is STEPS[0] else rows.stored(), right, step)
#else
        rows = joined(rows, right, step)
#end
#if where
        if step.where:
            rows = filtered(rows.stored(), step.where, step)
#end
#if totals
        if step.group_by or step.totals:
            rows = totalled(rows.stored(), step)
#end
#if sort
        if step.sort:
            rows = in_sorted_order(rows.stored(), step)
#end
#if keep
        if step.keep:
            rows = with_only(rows, step.keep)
#end
    write(rows, out)


if __name__ == "__main__":
    if len(sys.argv) != len(TABLES) + 2:
        sys.exit(__doc__)
    try:
        main(sys.argv[1:-1], sys.argv[-1])
    except Exception as error:
        # An executor's Stop arrives as text inside Spark's own error.
        if stop := re.search(r"\bStop: (.*)", f"{type(error).__name__}: {error}"):
            sys.exit(f"mrjoin: {stop[1]}")
        raise
