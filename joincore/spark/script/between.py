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


def by_range(whole: list[Rows], left: Rows, right: Rows, step: Step) -> tuple[DataFrame, DataFrame]:
    """Turns the condition into equal keys: a right row is repeated for each different left value in its range."""
    (ref, low_ref, _), (_, high_ref, _) = step.between
    scale = scale_of(whole, [left, right], step.between, step)
    low, high = (on_scale(whole, right, 1, end, scale, step) for end in (low_ref, high_ref))
    if scale.kind in ("instant", "date") and not step.exclude_high:
        is_whole_day = F.lit(True) if scale.kind == "date" else covers_day(whole[1], high_ref, step)
        high = (high + F.when(is_whole_day, DAY - 1).otherwise(0)).cast(scale.number)
    if scale.kind == "time":
        high = F.when((high == 0) & (low > 0), DAY).otherwise(high).cast(scale.number)  # A shift from 16:00 to 00:00 ends at 24:00.
    far = "9" * (scale.number.precision - scale.number.scale)  # Stands for an open end.
    one = left.frame.withColumn("value", on_scale(whole, left, 0, ref, scale, step))
    other = right.frame.withColumns({"low": F.coalesce(low, F.lit("-" + far).cast(scale.number)), "high": F.coalesce(high, F.lit(far).cast(scale.number))})
    span = ["key", "low", "high"]
#if pick|expect
    by_span = narrowed(other.withColumn("equal", F.col("key")), F.struct("low", "high"))
#if expect
    expect_unique(by_span, 1, right.label, step)
#end
#if pick
    other = picked(by_span, step).withColumn("key", F.col("equal"))
#end
#end
    found = hits(one.groupBy("key", "value").count().dropna(), other.select(span).dropna().distinct(), step.exclude_high).persist()
#if expect
    if step.expect.startswith("1") and not found.groupBy(span).sum("count").where(F.col("sum(count)") > 1).isEmpty():
        raise Stop(f"{left.label}: several rows lie in one range, but --expect allows one.")
    if step.expect.endswith("1") and not found.groupBy("key", "value").count().where("count > 1").isEmpty():
        raise Stop(f"{right.label}: ranges overlap at a left value, but --expect allows one partner.")
#end
    other = narrowed(other.join(found.select(*span, "value"), span, "left"), F.col("value"))
#if pick
    return narrowed(one, F.col("value")), picked(other, step)
#else
    return narrowed(one, F.col("value")), other
#end
