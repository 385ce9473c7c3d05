def sort_key(rows: Rows, ref: Ref, step: Step) -> Column:
    """A column sorts as amounts if all its values are, else as instants if all are, else as text in any letter case."""
    seen = survey(rows.frame, rows.column(ref))
    kinds = {some.kind for some in seen} - {"blank"}
    if kinds in ({"amount"}, {"instant"}):
        return settled_values(kinds.pop(), rows, ref, step).cast(decimal_type(seen, rows.mention(ref)))
    return F.nullif(hidden_copies(rows, [(rows.cell(ref), Form(["ignore-case"]))])[0], F.lit(""))


def in_sorted_order(rows: Rows, step: Step) -> Rows:
    """Blanks come last, and rows that tie keep their order."""
    keys = {f"by{i}": sort_key(rows, ref, step) for i, (ref, _) in enumerate(step.sort)}
    by = [(F.desc_nulls_last if way == "desc" else F.asc_nulls_last)(key) for key, (_, way) in zip(keys, step.sort)]
    frame = rows.frame.withColumns(keys).orderBy(*by, "order")
    return replace(rows, frame=frame.drop(*keys).withColumn("order", F.monotonically_increasing_id()))
