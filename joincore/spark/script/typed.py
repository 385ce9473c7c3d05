def text_value(text: Column) -> Column:
    """Returns the value of a cell that is text, or null."""
#if writes-jsonl
    return json_string(text)
#else
    return text
#end


def own_value(text: Column) -> Column:
    """Returns the value of a cell that the job has worked out."""
    return text_value(F.nullif(text, F.lit("")))


def with_values(rows: Rows) -> Rows:
    """Gives each cell of a table that has just been read its value, unless its reader has."""
    frame, places = rows.frame, range(len(rows.names))
    if "v0" not in frame.columns:
        frame = frame.withColumns({f"v{i}": text_value(rows.cell(i)) for i in places})
#if keeps-types
    stored = {i: f"stored{i}" for i in places if f"stored{i}" in frame.columns}
    rows = replace(rows, types=[{frame.schema[stored[i]].dataType if i in stored else None} for i in places])
    if stored:
        frame = frame.withColumns({f"v{i}": F.col(name) for i, name in stored.items()}).drop(*stored.values())
#end
    return replace(rows, frame=frame)
#if join
#if keeps-types


def output_types(column: Output, left: Rows, right: Rows, step: Step) -> set[DataType | None]:
    found = sources(column, left, right)
    types = {of for _, rows, place in found for of in rows.types[place]}
    is_filled = len(found) == 1 and step.how in ("full", "compare", "left" if found[0][0] == "right" else "right")
    return types | {None} if not found or is_filled and step.null else types
#end


def output_value(column: Output, text: Column, left: Rows, right: Rows, step: Step) -> Column:
    """Returns the value that goes with the text of a joined row's cell."""
    found = sources(column, left, right)
    value = own_value(text)
#if keeps-types
    is_mixed = len(output_types(column, left, right, step)) > 1
    if found and not is_mixed and found[0][1].types[found[0][2]] != {None}:
        value = F.lit(None)
#end
#if bare-null
    # Among numbers, a --null such as 0 is one too.
    if step.null_is_bare and any(not rows.frame.where(~F.col(f"v{place}").startswith('"')).isEmpty() for _, rows, place in found):
        value = text
#end
    for side, _, place in reversed(found):
        own = F.col(f"{side}_v{place}")
#if keeps-types
        if is_mixed:
            own = F.when(own.isNotNull(), text)
#end
        value = F.when(F.col(f"has_{side}"), own).otherwise(value)
    return value
#end
