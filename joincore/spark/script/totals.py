#if arithmetic
def spell_total(total: Decimal | None, places: int, count: int) -> str:
    """Writes total / count with so many places, and up to ten more where they are needed."""
    if total is None:
        return ""
    units = int(abs(Fraction(total)) * 10 ** (places + 10) / count + Fraction(1, 2))
    digits = str(units).rjust(places + 11, "0")
    whole, fraction = digits[: -places - 10], digits[-places - 10 :].rstrip("0").ljust(places, "0")
    return ("-" if total < 0 and units else "") + whole + ("." + fraction if fraction else "")


def arithmetic(operation: str, text: Column, number: DecimalType) -> Column:
    """Returns the exact sum, mean, least or greatest of plain numbers."""
    value, places = text.cast(number), F.length(text) - F.length(F.regexp_replace(text, r"(?<=\.).*", ""))
    spell = F.udf(lambda total, places, count: spell_total(total, places, count), "string")
    if operation in ("sum", "mean"):
        return spell(F.sum(value), F.max(places), F.count(value) if operation == "mean" else F.lit(1))
    # Of equal amounts, such as 5 and 5.00, the longer is taken.
    extreme, sign = (F.min, -1) if operation == "min" else (F.max, 1)
    best = extreme(F.when(value.isNotNull(), F.struct(value.alias("value"), (sign * places).alias("places"))))
    return spell(best["value"], sign * best["places"], F.lit(1))


def expect_one_currency_each(rows: Rows, ref: Ref, groups: list[str], seen: list[Seen], step: Step) -> None:
    if shared_currency(some.currency for some in seen):
        return
    named = rows.frame.withColumn("currency", currency_of(filled(rows, ref, step))).where("currency != 0")
    totals = named.groupBy(groups).agg(F.bit_and("currency").alias("shared"), F.collect_set("currency").alias("currencies"))
    if found := totals.where("shared = 0").first():
        group = f" for {', '.join(found[name] for name in groups)!r}" if groups else ""
        raise Stop(f"{rows.mention(ref)} has amounts in {currency_codes(found.currencies)}{group}, which have no total. "
                   "Group by a column that tells the currencies apart, keep one of them with a test, or convert the amounts first.")


#end
#if extremes
def are_dates(seen: list[Seen]) -> bool:
    return {some.kind for some in seen} - {"blank"} == {"instant"}


def dated(operation: str, rows: Rows, ref: Ref, step: Step) -> Column:
    """Gives each date a value that is greatest for the one sought. Its text has the day as 2025-01-31."""
    order, cell = notation_of("instant", rows, ref, step), trimmed(filled(rows, ref, step))
    text = cell
    if not all(some.is_plain for some in surveyed(rows, ref, step) if some.kind != "blank"):
        text = in_python(lambda date: (day := as_day(date, order))[0] and day[0] + day[2], cell)
    moment = orderly(settled_values("instant", rows, ref, step), "instant", [], rows.mention(ref))
    return F.when(moment.isNotNull(), F.struct(-moment if operation == "min" else moment, F.octet_length(text), text.alias("text")))


#end
def totalled(rows: Rows, step: Step) -> Rows:
    """Gives one row for each group, which is spelled as in its first row."""
    refs = [*step.group_by, *[ref for _, operation, ref in step.totals if operation == "distinct" and ref is not None]]
#if by-value
    wanted = [(rows.cell(ref), Form(value_rules(rows.kinds(ref)) if is_varied(rows, ref) else [])) for ref in refs]
#else
    wanted = [(rows.cell(ref), Form()) for ref in refs]
#end
    copies = hidden_copies(rows, wanted)
#if blank-keys
    copies = [blanked(copy, cell, form, step.blank_keys) for copy, (cell, form) in zip(copies, wanted)]
#end
    frame = rows.frame.withColumns({f"copy_{rows.column(ref)}": copy for ref, copy in zip(refs, copies)}) if refs else rows.frame
    groups = list(dict.fromkeys(f"copy_{rows.column(ref)}" for ref in step.group_by))
    first = F.min(F.struct("order", *{rows.column(ref) for ref in step.group_by}))
    cells = [first[rows.column(ref)] for ref in step.group_by]
    for _, operation, ref in step.totals:
        if ref is None:
            cells.append(F.count("*").cast("string"))
#if distinct
        elif operation == "distinct":
            count = F.count_distinct(F.nullif(f"copy_{rows.column(ref)}", F.lit("")))
            cells.append(F.when(count > 0, count.cast("string")).otherwise(""))
#end
#if extremes
        elif operation in ("min", "max") and are_dates(surveyed(rows, ref, step)):
            frame = frame.withColumn(name := f"{operation}_{rows.column(ref)}", dated(operation, rows, ref, step))
            cells.append(F.coalesce(F.max(name)["text"], F.lit("")))
#end
#if arithmetic
        else:
            seen, plain = surveyed(rows, ref, step), f"plain_{rows.column(ref)}"
            expect_only("amount", seen, rows.mention(ref), "Mend or empty such cells, or leave their rows out with --where.")
            expect_one_currency_each(replace(rows, frame=frame), ref, groups, seen, step)
            carry = len(str(sum(some.rows for some in seen))) if operation in ("sum", "mean") else 0
            frame = frame.withColumn(plain, settled_values("amount", rows, ref, step))
            cells.append(arithmetic(operation, F.col(plain), decimal_type(seen, rows.mention(ref), carry)))
#end
    named = [cell.alias(f"c{i}") for i, cell in enumerate(cells)]
#if writes-typed
    own = [F.col(f"v{rows.place(ref)}") for ref in step.group_by]
    kept = [F.when(F.bool_and(value.isNotNull()) | (cell != ""), F.min_by(value, "order")) for value, cell in zip(own, cells)]
    named += [value.alias(f"v{i}") for i, value in enumerate(kept + [own_value(cell) for cell in cells[len(kept) :]])]
#end
    frame = frame.groupBy(groups).agg(first["order"].alias("order"), *named).drop(*groups)
    names = [rows.names[rows.place(ref)] for ref in step.group_by] + [name for name, _, _ in step.totals]
#if keeps-types
    rows = replace(rows, types=[rows.types[rows.place(ref)] for ref in step.group_by] + [{None} for _ in step.totals])
#end
#if origins
    rows = replace(rows, origins=[rows.origins[rows.place(ref)] for ref in step.group_by] + [[] for _ in step.totals], is_result=True)
#end
    return replace(rows, frame=frame, names=names)
