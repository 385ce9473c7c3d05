def matched(whole: list[Rows], left: Rows, right: Rows, step: Step) -> tuple[DataFrame, DataFrame]:
    """Returns both tables' rows with keys that are equal just for partners."""
#if amount
    for pair in step.on:
        if "amount" in pair.rules and any(some.currency for some in surveyed(whole[1], pair.right, step)):
            expect_one_currency(surveyed(left, pair.left, step), surveyed(right, pair.right, step), left.mention(pair.left))
#end
#if nearest
    if step.nearest:
        return by_nearest(whole, left, right, step.nearest, step)
#end
#if ranges
    if step.between or step.overlaps:
        return by_range(whole, left, right, step)
#end
    one, other = left.frame, right.frame
#if pairs
    if step.pairs:
        one = with_aliases(one, read_verdicts(whole, step))
#end
#if expect
    expect_unique(one, 0, left.label, step)
    expect_unique(other, 1, right.label, step)
#end
#if compare
    if step.compared:
        return paired_versions(one, other, step)
#end
#if once
    if step.match == "once":
        return narrowed(one.withColumn("rank", rank()), F.col("rank")), narrowed(other.withColumn("rank", rank()), F.col("rank"))
#end
    return one, other


def with_keys(left: Rows, right: Rows, step: Step) -> tuple[DataFrame, DataFrame]:
    """Returns the rows that the join takes, with the keys that it goes by."""
    whole = [left, right]
#if input-tests
    left, right = filtered(left, step.left_where, step), filtered(right, step.right_where, step)
#end
#if passes
    if step.or_else:
        return in_passes(whole, left, right, step)
#end
#if by-value
    this = by_value(whole[0], whole[1], step)
#else
    this = step
#end
#if tolerance
    if step.tolerance:
        this = with_amounts(step, this)
#end
    one, other = matched(whole, keyed(whole, left, 0, this), keyed(whole, right, 1, this), this)
#if pick
    other = picked(other, step)
#end
#if guard
    if may_explode(step):
        refuse_explosion(one, other, [left, right], step.how)
#end
    return one, other
#if broadcast|auto
#if ranges|passes


def repeats_right_rows(step: Step) -> bool:
    """Tells whether a small right table may have grown too large to be broadcast."""
#if passes
    if step.or_else:
        return True
#end
#if ranges
    return bool(step.between or step.overlaps)
#else
    return False
#end
#end
#end


def sources(column: Output, left: Rows, right: Rows) -> list[tuple[str, Rows, int]]:
    """Lists the sides that an output's cells come from, each with its rows and the column's place there."""
    return [(side, rows, rows.place(ref)) for side, rows, ref in (("left", left, column.left), ("right", right, column.right)) if ref is not None]


def output(column: Output, left: Rows, right: Rows, step: Step) -> Column:
#if compare
    if column.tells == "changed_columns":
        return differences(left, step)[1]
#end
#if passes
    if column.tells == "pass":
        return F.coalesce("right_pass", F.lit(""))
#end
#if status|compare
    if column.tells:
        words = ("removed", "added", "changed") if column.tells == "change" else ("left_only", "right_only", "both")
        return F.when(F.col("has_right").isNull(), words[0]).when(F.col("has_left").isNull(), words[1]).otherwise(words[2])
#end
    return F.coalesce(*[F.col(f"{side}_c{place}") for side, _, place in sources(column, left, right)], F.lit(step.null))


def prefixed(frame: DataFrame, side: str) -> DataFrame:
    return frame.select("key", F.lit(True).alias(f"has_{side}"), *[F.col(name).alias(f"{side}_{name}") for name in frame.columns if name != "key"])


def joined(left: Rows, right: Rows, step: Step) -> Rows:
#if combine
    left, right = combined(left, step.left_combine), combined(right, step.right_combine)
#end
    one, other = with_keys(left, right, step)
    one, other = prefixed(one, "left"), prefixed(other, "right")
#if compare
    how = "full" if step.how == "compare" else step.how
#else
    how = step.how
#end
#if broadcast
#if ranges|passes
    if not repeats_right_rows(step):
        other = F.broadcast(other)  # Map-side: every task gets the right table.
#else
    other = F.broadcast(other)  # Map-side: every task gets the right table.
#end
#end
#if shuffle
    other = other.hint("merge")  # Reduce-side: both tables are shuffled by key.
#end
#if auto
#if ranges|passes
    if right.is_small and how not in ("right", "full") and not repeats_right_rows(step):
#else
    if right.is_small and how not in ("right", "full"):
#end
        other = F.broadcast(other)
#end
    frame = one.join(other, "key", how)
    if how in ("semi", "anti"):
        frame = frame.withColumns({"has_right": F.lit(how == "semi" or None), "right_order": F.lit(0)})
#if compare
    if step.how == "compare":
        frame = frame.where(differences(left, step)[0])
#end
    order = F.struct(F.col("has_left").isNull().alias("is_right_only"), "left_order", "right_order")
    texts = [output(column, left, right, step) for column in step.columns]
    cells = [text.alias(f"c{i}") for i, text in enumerate(texts)]
#if writes-typed
    cells += [output_value(column, texts[i], left, right, step).alias(f"v{i}") for i, column in enumerate(step.columns)]
#end
    frame, names = frame.select(order.alias("order"), *cells), [column.name for column in step.columns]
#if origins
    origins = [[origin for _, rows, place in sources(column, left, right) for origin in rows.origins[place]] for column in step.columns]
    result = Rows(frame, names, "the joined rows", origins, is_result=True)
#else
    result = Rows(frame, names, "the joined rows")
#end
#if keeps-types
    return replace(result, types=[output_types(column, left, right, step) for column in step.columns])
#else
    return result
#end
