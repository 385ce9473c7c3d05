def hits(points: DataFrame, ranges: DataFrame, exclude_high: bool) -> DataFrame:
    """Pairs each value with the ranges that hold it, without trying them all.

    A range goes on a grid whose cells are about as wide as itself. A value is looked up in its cell of each grid.
    """
    value, low, high, grid = map(F.col, ("value", "low", "high", "grid"))

    def cell(number: Column) -> Column:
        return F.floor(number.cast("double") / grid)

    width = F.greatest((high - low).cast("double"), F.abs(low.cast("double")) * 1e-12, F.lit(1e-12))
    ranges = ranges.where(low <= high).withColumn("grid", F.pow(4, F.ceil(F.log2(width) / 2)))
    grids = [row.grid for row in ranges.select("grid").distinct().collect()]
    ranges = ranges.withColumn("cell", F.explode(F.sequence(cell(low), cell(high))))
    points = points.withColumn("grid", F.explode(F.lit(grids).cast("array<double>"))).withColumn("cell", cell(value))
    return points.join(ranges, ["key", "grid", "cell"]).where((low <= value) & (value < high if exclude_high else value <= high))


def covers_day(rows: Rows, ref: Ref, step: Step) -> Column:
    """Marks the upper ends that stand for a whole day. Parquet's timestamps leave out their midnight, but are moments unless all do."""
    if rows.kinds(ref) == {"timestamp"} and not are_plain_dates(surveyed(rows, ref, step)):
        return F.lit(False)
    return ~rows.cell(ref).contains(":")


def with_ends(whole: list[Rows], kept: Rows, side: int, refs: list[Ref], scale: Scale, step: Step) -> DataFrame:
    """Adds the columns `low` and `high`."""
    low, high = (on_scale(whole, kept, side, ref, scale, step) for ref in refs)
    if scale.kind in ("instant", "date") and not step.exclude_high:
        is_whole_day = F.lit(True) if scale.kind == "date" else covers_day(whole[side], refs[1], step)
        high = (high + F.when(is_whole_day, DAY - 1).otherwise(0)).cast(scale.number)
    if scale.kind == "time":
        high = F.when((high == 0) & (low > 0), DAY).otherwise(high).cast(scale.number)  # A shift from 16:00 to 00:00 ends at 24:00.
    far = "9" * (scale.number.precision - scale.number.scale)  # Stands for an open end.
    lowest, highest = (F.lit(sign + far).cast(scale.number) for sign in ("-", ""))
    return kept.frame.withColumns({"low": F.coalesce(low, lowest), "high": F.coalesce(high, highest)})
#if overlaps


def overlapping(lefts: DataFrame, ranges: DataFrame, exclude_high: bool) -> DataFrame:
    """Does as `hits` for left values that are ranges. Of two that overlap, one holds the start of the other."""
    low, high = F.col("low"), F.col("high")
    holds_any = low < high if exclude_high else low <= high
    ones = lefts.select("key", "value.*", F.col("value").alias("own"), "count").where(holds_any)
    others = ranges.where(holds_any).withColumn("other", F.struct(low, high))
    later = hits(ones.select("key", low.alias("value"), "own", "count"), others, exclude_high)
    earlier = hits(others.select("key", low.alias("value"), "other"), ones, exclude_high).where(F.col("value") > low)
    one, other = (found.select("key", "other.*", F.col("own").alias("value"), "count") for found in (later, earlier))
    return one.union(other)
#end
#if pick


def picked_by(frame: DataFrame, by: Column, step: Step) -> DataFrame:
    """Does as `picked` for rows that share their key and a further value."""
    return picked(narrowed(frame.withColumn("equal", F.col("key")), by), step).withColumn("key", F.col("equal")).drop("equal")
#end


def by_range(whole: list[Rows], left: Rows, right: Rows, step: Step) -> tuple[DataFrame, DataFrame]:
    """Turns the condition into equal keys: a right row is repeated for each different left value or range that takes it."""
    ends = step.between or step.overlaps
    scale = scale_of(whole, [left, right], ends, step)
#if overlaps
    if step.overlaps:
        one = with_ends(whole, left, 0, [end.left for end in ends], scale, step).withColumn("value", F.struct("low", "high"))
    else:
        one = left.frame.withColumn("value", on_scale(whole, left, 0, ends[0].left, scale, step))
    search = overlapping if step.overlaps else hits
#else
    one = left.frame.withColumn("value", on_scale(whole, left, 0, ends[0].left, scale, step))
    search = hits
#end
    other = with_ends(whole, right, 1, [end.right for end in ends], scale, step)
    span = ["key", "low", "high"]
#if expect
    expect_unique(narrowed(other, F.struct("low", "high")), 1, right.label, step)
#end
    found = search(one.groupBy("key", "value").count().dropna(), other.select(span).dropna().distinct(), step.exclude_high)
    found = cached(found)
#if expect
    if step.expect.endswith("1") and not found.groupBy("key", "value").count().where("count > 1").isEmpty():
        raise Stop(f"{right.label}: ranges overlap at a left value, but --expect allows one partner.")
#end
#if pick
    if step.match in ("first", "last"):
        other = picked_by(other, F.struct("low", "high"), step)
        found = picked_by(found.join(other.select(*span, "order"), span), F.col("value"), step)
#end
#if expect
    if step.expect.startswith("1") and not found.groupBy(span).sum("count").where(F.col("sum(count)") > 1).isEmpty():
        raise Stop(f"{left.label}: several rows lie in one range, but --expect allows one.")
#end
    return narrowed(one, F.col("value")), narrowed(other.join(found.select(*span, "value"), span, "left"), F.col("value"))
