def decimal_type(seen: list[Seen], what: str, spare: int = 0) -> DecimalType:
    """Returns a type that holds all the values exactly, with so many more digits before the point."""
    digits, places = max([1] + [some.digits for some in seen]) + spare, max([0] + [some.places for some in seen])
    if digits + places > 37:
        raise Stop(f"{what} needs {digits} digits before the point and {places} after it, which is more than "
                   "Spark's decimals hold. Round the values, or run the job with mrjoin itself.")
    return DecimalType(digits + places, places)


def as_value(text: str, kind: str, notation: str) -> str | None:
    """Spells an amount as a plain number, and an instant or a date as nanoseconds."""
#if instants
    if kind != "amount":
        instant = as_instant(text, notation, drops_time=kind == "date")
        return None if instant is None else str(instant)
#end
#if amounts
    return as_amount(text, notation)[0]
#else
    return None
#end


def values(cell: Column, kind: str, notation: str, seen: list[Seen]) -> Column:
    """Does as_value for a column, in the JVM as far as its cells are plain."""
    plain = F.lit(None)
#if amounts
    if kind == "amount":
        thousands = "," if notation == "point" else "."
        is_grouped = cell.rlike(rf"^-?[1-9][0-9]{{0,2}}[{thousands}][0-9]{{3}}\z")
        plain = F.when(is_grouped, F.translate(cell, thousands, "")).when(cell.rlike(PLAIN_AMOUNT), F.translate(cell, ",", "."))
#end
#if instants
    if kind != "amount":
        moment = F.date_trunc("day", plain_instant(cell)) if kind == "date" else plain_instant(cell)
        plain = F.concat(F.unix_micros(moment).cast("string"), F.lit("000"))
#end
    if all(some.is_plain or some.kind in ("blank", "text") for some in seen):
        return plain
    return F.coalesce(plain, in_python(lambda text: as_value(text, kind, notation), F.when(plain.isNull(), cell)))
#if arithmetic|sort


def settled_values(kind: str, rows: Rows, ref: Ref, step: Step) -> Column:
    seen = survey(rows.frame, rows.column(ref))
    notation = settle(kind, in_files(rows, ref) if is_in_doubt(kind, seen) else [], rows, ref, step)
    return values(rows.cell(ref), kind, notation, seen)
#end
#if arithmetic|condition


def expect_only(kind: str, seen: list[Seen], what: str, advice: str) -> None:
    for some in seen:
        if some.kind not in (kind, "blank"):
            example = f"an {some.kind}" if some.is_plain else repr(some.example[:80])
            raise Stop(f"{what} holds {example}, which is no {kind}. {advice}")
#end
