#if keep
def with_only(rows: Rows, refs: Sequence[Ref]) -> Rows:
    frame = rows.frame.select("order", *[rows.cell(ref).alias(f"c{i}") for i, ref in enumerate(refs)])
#if survey
    rows = replace(rows, origins=[rows.origins[rows.place(ref)] for ref in refs])
#end
    return replace(rows, frame=frame, names=[rows.names[rows.place(ref)] for ref in refs])


#end
def write(rows: Rows, out: str) -> None:
    result = rows.frame.drop("order").toDF(*rows.names)
    empty = '""' if len(rows.names) == 1 else ""  # A blank line would read as no row.
    result.write.csv(out, header=WRITES_HEADER, escape='"', lineSep="\n", emptyValue=empty,
                     ignoreLeadingWhiteSpace=False, ignoreTrailingWhiteSpace=False)


def main(paths: list[str], out: str) -> None:
    spark = SparkSession.builder.appName("mrjoin").getOrCreate()
#if days
    spark.conf.set("spark.sql.session.timeZone", "UTC")
#end
#if reducers
    spark.conf.set("spark.sql.shuffle.partitions", REDUCERS)
#end
#if survey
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
