def join(left: DataFrame, right: DataFrame) -> DataFrame:
#if broadcast
    """Map-side: every task gets the right table, and the left is not shuffled."""
    return left.join(F.broadcast(right), "key", HOW)
#end
#if shuffle
    """Reduce-side: both tables are shuffled by key."""
    return left.join(right.hint("merge"), "key", HOW)
#end
#if auto
    """Spark broadcasts a small table, and otherwise shuffles both."""
    return left.join(right, "key", HOW)
#end


def cell(left: int | None, right: int | None) -> Column:
    sources = [F.col(side)[i] for side, i in (("left_cells", left), ("right_cells", right)) if i is not None]
    return F.coalesce(*sources, F.lit(MISSING))


def main(left_path: str, right_path: str, out: str) -> None:
    spark = SparkSession.builder.appName("mrjoin").getOrCreate()
    # One task reads a whole file, because a cut could fall inside a quoted cell.
    spark.conf.set("spark.sql.files.maxPartitionBytes", 1 << 44)
    spark.conf.set("spark.sql.files.openCostInBytes", 1 << 44)
#if reducers
    spark.conf.set("spark.sql.shuffle.partitions", REDUCERS)
#end
    left = load(spark, left_path, LEFT).withColumnRenamed("cells", "left_cells")
    right = load(spark, right_path, RIGHT).withColumnRenamed("cells", "right_cells")
#if unique-left
    expect_unique(left, left_path)
#end
#if unique-right
    expect_unique(right, right_path)
#end
#if guard
    refuse_explosion(left, right)
#end
#if pick
#if last
    rank = F.row_number().over(Window.partitionBy("key").orderBy(F.desc("file"), F.desc("line")))
#else
    rank = F.row_number().over(Window.partitionBy("key").orderBy("file", "line"))
#end
    right = right.withColumn("rank", rank).where("rank = 1 or key is null")
#end
    result = join(left, right).select([cell(i, j) for _, i, j in COLUMNS]).toDF(*[name for name, _, _ in COLUMNS])
    empty = '""' if len(COLUMNS) == 1 else ""  # A blank line would read as no row.
    result.write.csv(out, header=bool(LEFT.header or RIGHT.header), escape='"', lineSep="\n", emptyValue=empty,
                     ignoreLeadingWhiteSpace=False, ignoreTrailingWhiteSpace=False)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except Exception as error:
        # An executor's Stop arrives as text inside Spark's own error.
        if stop := re.search(r"\bStop: (.*)", f"{type(error).__name__}: {error}"):
            sys.exit(f"mrjoin: {stop[1]}")
        raise
