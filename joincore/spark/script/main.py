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
def after_step(spark: SparkSession, paths: list[str], rows: Rows, step: Step) -> Rows:
    # With a match statement, an older Python would refuse the file before it came to the check at the top.
#if join
    if step.do == "join" and step.right:
        right = made(spark, paths, step.right)
#if stored
        if step.right.steps:
            right = right.stored()
#end
        return joined(rows, right, step)
#end
#if unpivot
    if step.do == "unpivot":
        return unpivoted(rows, step)
#end
#if add
    if step.do == "add":
        return with_formulas(rows, step)
#end
#if filter
    if step.do == "filter":
        return filtered(rows, step.where, step)
#end
#if totals
    if step.do == "totals":
        return totalled(rows, step)
#end
#if sort
    if step.do == "sort":
        return in_sorted_order(rows, step)
#end
#if unique
    if step.do == "unique":
        return first_of_each(rows, step)
#end
#if keep
    if step.do == "keep":
        return with_only(rows, step.keep)
#end
    raise Stop(f"this job cannot do the step {step.do!r}.")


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
        rows = after_step(spark, paths, rows, step)
    return rows


def main(paths: list[str], out: str) -> None:
    spark = started()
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
