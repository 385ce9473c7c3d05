def first_of_each(rows: Rows, step: Step) -> Rows:
    """Keeps the first row of each key, and every row whose key is all blank."""
#if by-value
    step = by_value(rows, rows, step)
#end
#if amount
    for ref in [pair.left for pair in step.on if "amount" in pair.rules]:
        expect_one_currency(surveyed(rows, ref, step), surveyed(rows, ref, step), rows.mention(ref))
#end
#if blank-keys
    parts = key_parts(rows, forms_of([rows, rows], step.on, 0, step), step.blank_keys)
#else
    parts = key_parts(rows, forms_of([rows, rows], step.on, 0, step))
#end
    frame = rows.frame.withColumn("key", F.array(*parts))
    alone = F.when(F.array_join("key", "") == "", F.col("order"))
    frame = frame.withColumn("rank", F.row_number().over(Window.partitionBy("key", alone).orderBy("order")))
#if origins
    rows = replace(rows, is_result=True)
#end
    frame = frame.where("rank = 1").drop("key", "rank")
#if sort
    frame = frame.orderBy("order")
#end
    return replace(rows, frame=frame)
