def collated(rows: Rows, ref: Ref, step: Step) -> Column:
    """Sorts Évry with E, and chr2 before chr10. Accents and leading zeros only decide between texts that are otherwise the same."""
    cell = rows.cell(ref)
    bare, caseless = hidden_copies(rows, [(cell, Form(["ignore-case", "ignore-accents"])), (cell, Form(["ignore-case"]))])

    def with_length(run: Column) -> Column:
        digits = F.regexp_replace(run, "^0+(?=.)", "")
        return F.when(run.rlike("^[0-9]"), F.concat(F.lpad(F.length(digits).cast("string"), 11, "0"), digits)).otherwise(run)

    letters = F.replace(F.replace(bare, F.lit("æ"), F.lit("ae")), F.lit("œ"), F.lit("oe"))
    runs = F.array_join(F.transform(F.regexp_extract_all(letters, F.lit("[0-9]+|[^0-9]+"), 0), with_length), "")
    tie = F.when(trimmed(cell).rlike(r"[^\x00-\x7f]|(?<![0-9])0[0-9]"), caseless).otherwise("")
    return F.when(trimmed(filled(rows, ref, step)) != "", F.struct(runs, tie))


def sort_key(rows: Rows, ref: Ref, step: Step) -> Column:
    """A column sorts by value if all its values are of one kind, and else as text."""
    seen = [some for some in surveyed(rows, ref, step) if some.kind != "blank"]
    if (kind := plainest(seen)) == "text":
        return collated(rows, ref, step)
    return orderly(settled_values(kind, rows, ref, step), kind, seen, rows.mention(ref))


def in_sorted_order(rows: Rows, step: Step) -> Rows:
    """Blanks come last, and rows that tie keep their order."""
    keys = {f"by{i}": sort_key(rows, ref, step) for i, (ref, _) in enumerate(step.sort)}
    by = [(F.desc_nulls_last if way == "desc" else F.asc_nulls_last)(key) for key, (_, way) in zip(keys, step.sort)]
    frame = rows.frame.withColumns(keys).orderBy(*by, "order")
#if origins
    rows = replace(rows, is_result=True)
#end
    place = F.monotonically_increasing_id()
    # Spark cuts a sort's ranges by a random sample, so rows that are not cached would get other ids each time.
    # Counting them takes a single task, but only if a later step asks for their order.
    if not can_cache(frame.sparkSession):
        place = F.row_number().over(Window.orderBy(*by, "order")).cast("long")
    return replace(rows, frame=frame.withColumn("order", place).drop(*keys))
