#if combine
def combined(rows: Rows, combinations: Sequence[tuple[str, list[Ref]]]) -> Rows:
    """Adds the hidden columns: the cells that are not blank, joined by a space."""
    for name, refs in combinations:
        text = F.concat_ws(" ", *[F.nullif(trimmed(rows.cell(ref)), F.lit("")) for ref in refs])
#if origins
        parts = [origin._replace(is_part=True) for ref in refs for origin in rows.origins[rows.place(ref)]]
        rows = replace(rows, origins=rows.origins + [parts])
#end
#if keeps-types
        rows = replace(rows, types=[*rows.types, {None}])
#end
#if writes-typed
        rows = replace(rows, frame=rows.frame.withColumn(f"v{len(rows.names)}", own_value(text)))
#end
        rows = replace(rows, frame=rows.frame.withColumn(f"c{len(rows.names)}", text), names=rows.names + [name])
    return rows


#end
#if date|instant
def are_compact(own: list[Seen], other: list[Seen], what: str) -> bool:
    """Tells whether the likes of 20250131 are dates. If they are mere numbers in the other column, both must stay so to be equal."""
    if not any(some.day == "compact" for some in own):
        return False
    cells = own + (other if any(some.day == "compact" for some in other) else [])
    if any(some.day == "other" for some in cells):
        return False
    for word in [some.example for some in cells if some.day == "word"]:
        raise Stop(f"{what} or its partner holds {word!r} among the likes of 20250131, so a Spark job cannot tell whether "
                   "those are dates. Mend or empty such cells, or make the job with --blank-keys.")
    return True


#end
def forms_of(whole: list[Rows], pairs: Sequence[Pair], side: int, step: Step) -> list[tuple[Column, Form]]:
    """Returns one side's cell of each pair, and how it is compared."""
    rows = whole[side]
    wanted = []
    for pair in pairs:
        refs = pair.left, pair.right
        ref, form = refs[side], Form(pair.rules)
#if date|instant
        if form.has("date", "instant"):
            own, other = (surveyed(whole[one], refs[one], step) for one in (side, 1 - side))
            form = form._replace(order=settle_key("instant", rows, ref, step), own_day=are_plain_dates(other),
                                 compact=are_compact(own, other, rows.mention(ref)))
#end
#if amount
        if form.has("amount"):
            form = form._replace(mark=settle_key("amount", rows, ref, step))
#end
        wanted.append((rows.cell(ref), form))
    return wanted
#if last


def last_characters(form: Form) -> int:
    return max([0] + [int(rule.removeprefix("last:")) for rule in form.rules if rule.startswith("last:")])
#end


def key_parts(rows: Rows, wanted: list[tuple[Column, Form]], blanks: Sequence[str] = ()) -> list[Column]:
#if blank-keys|last
    parts = []
    for part, (cell, form) in zip(hidden_copies(rows, wanted), wanted):
#if blank-keys
        part = blanked(part, cell, form, blanks)
#end
#if last
        if count := last_characters(form):
            part = F.right(part, F.lit(count))
#end
        parts.append(part)
    return parts
#else
    return hidden_copies(rows, wanted)
#end


def is_rounded(cell: Column) -> Column:
    """Marks the likes of 1.23457E+17, to which a spreadsheet rounds many different ids."""
    pattern = r"^[1-9](?:[.,]([0-9]*))?[eE]\+([0-9]{2})\z"
    exponent = F.regexp_extract(cell, pattern, 2).try_cast("int")
    return cell.contains("+") & (exponent >= 11) & (exponent > F.length(F.regexp_extract(cell, pattern, 1)))


def keyed(whole: list[Rows], rows: Rows, side: int, step: Step) -> Rows:
    """Adds the column `key`. It is null, which matches nothing, where a part is blank."""
    wanted = forms_of(whole, step.on, side, step)
#if blank-keys
    parts = key_parts(rows, wanted, step.blank_keys)
#else
    parts = key_parts(rows, wanted)
#end
    for place, (cell, form) in enumerate(wanted):
#if match-blank
        if step.match_blank:
            break
#end
        if not form.has("exact", "amount"):
            parts[place] = F.when(is_rounded(cell), "").otherwise(parts[place])
#if pairs
    is_list = len(parts) != 1 or bool(step.pairs)
#else
    is_list = len(parts) != 1
#end
    has_blank = F.array_contains("key", "") if is_list else F.col("key") == ""
#if match-blank
    has_blank &= F.lit(not step.match_blank)
#end
    key = F.array(*parts).cast("array<string>") if is_list else parts[0]
    frame = rows.frame.withColumn("key", key).withColumn("key", F.when(~has_blank, F.col("key")))
#if compare
    if step.compared:
        frame = frame.withColumn("cells", compared_cells(whole, rows, side, step))
#end
    return replace(rows, frame=frame)
#if once|condition


def narrowed(frame: DataFrame, by: Column) -> DataFrame:
    """Makes a further value part of the key."""
    return frame.withColumn("key", F.when(F.col("key").isNotNull() & by.isNotNull(), F.struct("key", by.alias("by"))))
#end
#if once


def rank() -> Column:
    """Numbers the rows of each key in their order."""
    return F.row_number().over(Window.partitionBy("key").orderBy("order"))
#end
#if pick


def picked(right: DataFrame, step: Step) -> DataFrame:
    """Keeps only the first or the last row of a repeated key."""
    if step.match not in ("first", "last"):
        return right
    by_key = Window.partitionBy("key").orderBy(F.asc("order") if step.match == "first" else F.desc("order"))
    return right.withColumn("rank", F.row_number().over(by_key)).where("rank = 1 or key is null").drop("rank")
#end
