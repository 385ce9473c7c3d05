TIME_UNITS = {"ms": SECOND // 1000, "s": SECOND, "m": 60 * SECOND, "min": 60 * SECOND, "h": 3600 * SECOND, "d": DAY, "w": 7 * DAY}


def with_nearest(left: DataFrame, right: DataFrame, step: Step, limit: Column) -> DataFrame:
    """Sorts the right values in among the left rows, and makes the nearest one part of each row's key."""
    marks = right.select("key", "value", F.col("value").alias("mark")).dropna().distinct()
    value, mark, lower, higher = map(F.col, ("value", "mark", "lower", "higher"))
    rows = left.unionByName(marks, allowMissingColumns=True)

    def latest(order: Column) -> Column:
        is_later = mark.isNotNull() if step.exclude_equal else mark.isNull()
        so_far = Window.partitionBy("key").orderBy(order, is_later).rowsBetween(Window.unboundedPreceding, Window.currentRow)
        return F.last(mark, ignorenulls=True).over(so_far)

    rows = rows.withColumn("lower", F.lit(None) if step.direction == "after" else latest(value.asc()))
    rows = rows.withColumn("higher", F.lit(None) if step.direction == "before" else latest(value.desc()))
    down, up = value - lower, higher - value
    nearest = F.when(F.least(down, up) > limit, None).when(F.least(down, up) == down, lower).when(up.isNotNull(), higher)
    return narrowed(rows.where(mark.isNull()), nearest)


def by_nearest(whole: list[Rows], left: Rows, right: Rows, pair: Pair, step: Step) -> tuple[DataFrame, DataFrame]:
    """Turns the condition into equal keys."""
    distance, limit = step.within.rstrip("".join(TIME_UNITS)), None
    unit = TIME_UNITS.get(step.within.removeprefix(distance))
    if distance:
        limit = str(int(Decimal(distance) * unit)) if unit else distance
    scale = scale_of(whole, [left, right], [pair], step, limit or "0", is_time=bool(unit))
    takes_unit = scale.kind not in ("amount", "address")
    if unit and not takes_unit or not unit and takes_unit and distance.strip("0."):
        raise Stop(f"{left.mention(pair.left)} holds values of the kind {scale.kind}, so --within {step.within} does not fit. "
                   "Dates and times need ms, s, min, h, d or w, and others a plain number.")
    one = left.frame.withColumn("value", on_scale(whole, left, 0, pair.left, scale, step))
    other = right.frame.withColumn("value", on_scale(whole, right, 1, pair.right, scale, step))
#if expect
    expect_unique(narrowed(other, F.col("value")), 1, right.label, step)
#end
#if closest
    if step.match == "once":
        return paired_off(one, other, step, limit)
#end
    one = with_nearest(one, other, step, F.lit(limit).cast(scale.number))
#if expect
    expect_unique(one, 0, left.label, step)
#end
    return one, narrowed(other, F.col("value"))
