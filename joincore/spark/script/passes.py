OF_A_PASS = ("on", "nearest", "direction", "within", "exclude_equal", "between", "overlaps", "exclude_high", "pairs", "match_blank")


def links_of(one: DataFrame, other: DataFrame, step: Step) -> DataFrame:
    """Lists the pairs of a pass by their rows' `order`. A right row that is matched but not used has no `partner`."""
    lefts, rights = one.select("key", F.col("order").alias("partner")), other.select("key", "order")
    if step.how in ("semi", "anti"):
        rights = rights.dropDuplicates(["key"])
#if pick
    links = lefts.join(picked(rights, step), "key").drop("key")
    if step.match in ("first", "last") and step.how in ("right", "full"):
        return links.unionByName(rights.join(lefts, "key", "semi").drop("key"), allowMissingColumns=True)
    return links
#else
    return lefts.join(rights, "key").drop("key")
#end


def in_passes(whole: list[Rows], left: Rows, right: Rows, step: Step) -> tuple[DataFrame, DataFrame]:
    """Turns the passes into equal keys: each left row has its own, and a right row is repeated for each partner."""
    found: list[DataFrame] = []
    # The order of a total of no rows is null, which would not equal itself.
    left, right = (replace(rows, frame=rows.frame.withColumn("order", F.struct("order"))) for rows in (left, right))
    free = [left, right]
    for number, own in enumerate([step, *step.or_else], 1):
        this = step._replace(**{name: value for name, value in own._asdict().items() if name in OF_A_PASS})
#if by-value
        this = by_value(whole[0], whole[1], this)
#end
        one, other = matched(whole, keyed(whole, free[0], 0, this), keyed(whole, free[1], 1, this), this)
#if guard
        keeps_left = number > len(step.or_else) and step.how in ("left", "full")
        if may_explode(step):
            refuse_explosion(one, other, free, "left" if keeps_left else "inner")
#end
        links = links_of(one, other, this).withColumn("pass", F.lit(str(number)))
        # Without a checkpoint, the plan of each pass holds several copies of the one before.
        if can_checkpoint(links.sparkSession):
            links = links.localCheckpoint()
        found.append(links)
        free[0] = replace(left, frame=free[0].frame.join(links.select(F.col("partner").alias("order")), "order", "anti"))
#if once
        if step.match == "once":
            free[1] = replace(right, frame=free[1].frame.join(links, "order", "anti"))
#end
    other = right.frame.join(reduce(lambda so_far, more: so_far.unionByName(more), found), "order", "left")
    is_written = F.col("partner").isNotNull() | F.col("pass").isNull()
    return left.frame.withColumn("key", F.col("order")), other.where(is_written).withColumnRenamed("partner", "key")
