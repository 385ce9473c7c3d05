#if keep
def with_only(rows: Rows, kept: Sequence[tuple[str, Ref]]) -> Rows:
    refs = [ref for _, ref in kept]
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
    return replace(rows, frame=frame, names=[name for name, _ in kept])


#end
def made(spark: SparkSession, paths: list[str], branch: Branch) -> Rows:
    """Reads a table, and takes it through its steps."""
#if origins
    rows = load(spark, paths[branch.table], TABLES[branch.table], branch.opener)
#else
    rows = load(spark, paths[branch.table], TABLES[branch.table])
#end
    for step in branch.steps:
#if stored
        if step is not branch.steps[0] and step.do != "keep":
            rows = rows.stored()
#end
        match step.do:
#if join
            case "join" if step.right:
                right = made(spark, paths, step.right)
#if stored
                rows = joined(rows, right.stored() if step.right.steps else right, step)
#else
                rows = joined(rows, right, step)
#end
#end
#if unpivot
            case "unpivot":
                rows = unpivoted(rows, step)
#end
#if add
            case "add":
                rows = with_formulas(rows, step)
#end
#if filter
            case "filter":
                rows = filtered(rows, step.where, step)
#end
#if totals
            case "totals":
                rows = totalled(rows, step)
#end
#if sort
            case "sort":
                rows = in_sorted_order(rows, step)
#end
#if unique
            case "unique":
                rows = first_of_each(rows, step)
#end
#if keep
            case "keep":
                rows = with_only(rows, step.keep)
#end
            case _:
                raise Stop(f"this job cannot do the step {step.do!r}.")
    return rows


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
#if passes
    spark.conf.set("spark.sql.constraintPropagation.enabled", False)  # Spark 4.1 fails at it where checkpoints are united.
#end
#if reducers
    spark.conf.set("spark.sql.shuffle.partitions", REDUCERS)
#end
    write(made(spark, paths, JOB), out)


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
