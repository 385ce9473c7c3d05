#if scales
TIME_DIGITS = Seen(digits=21)  # They hold the nanoseconds of any instant.


#end
def decimal_type(seen: list[Seen], what: str, spare: int = 0) -> DecimalType:
    """Returns a type that holds all the values exactly, with so many more digits before the point."""
    digits, places = max([1] + [some.digits for some in seen]) + spare, max([0] + [some.places for some in seen])
    if digits + places > 37:
        raise Stop(f"{what} needs {digits} digits before the point and {places} after it, which is more than "
                   "Spark's decimals hold. Round the values, or run the job with mrjoin itself.")
    return DecimalType(digits + places, places)


def as_value(text: str, kind: str, notation: str, own_day: bool = False) -> str | None:
    """Spells an amount as a plain number, an address as its place, and any time as nanoseconds."""
#if scales
    if kind != "amount":
        if kind in ("time", "address"):
            number = as_time(text) if kind == "time" else as_address(text)
        else:
            number = as_instant(with_dashes(text), notation, drops_time=kind == "date", own_day=own_day)
        return None if number is None else str(number)
#end
    return as_money(text, notation).amount


def values(cell: Column, kind: str, notation: str, seen: list[Seen], own_day: bool = False) -> Column:
    """Does as_value for a column, in the JVM as far as its cells are plain."""
    plain = F.lit(None).cast("string")
    if kind == "amount":
        thousands = "," if notation == "point" else "."
        is_grouped = cell.rlike(rf"^-?[1-9][0-9]{{0,2}}[{thousands}][0-9]{{3}}\z")
        plain = F.when(is_grouped, F.translate(cell, thousands, "")).when(cell.rlike(PLAIN_AMOUNT), F.translate(cell, ",", "."))
#if scales
    if kind in ("instant", "date"):
        moment = F.date_trunc("day", plain_instant(cell)) if kind == "date" else plain_instant(cell)
        plain = F.concat(F.unix_micros(moment).cast("string"), F.lit("000"))
#end
    if all(some.is_plain or some.kind in ("blank", "text") for some in seen):
        return plain
    return F.coalesce(plain, in_python(lambda text: as_value(text, kind, notation, own_day), F.when(plain.isNull(), cell)))


def filled(rows: Rows, ref: Ref, step: Step) -> Column:
    """Returns a column's cells, with null for the words that count as blank."""
    cell = rows.cell(ref)
    return F.when(~trimmed(cell).isin(*step.blank_keys), cell) if step.blank_keys else cell
#if ordering|sort|extremes


def plainest(seen: list[Seen]) -> str:
    """Returns the kind that all the values have, for those who need only an order."""
    kinds = [kind for kind in ("address", "amount", "instant", "time") if all(some.fits(kind) for some in seen)]
    return kinds[0] if kinds and seen else "text"


def orderly(value: Column, kind: str, seen: list[Seen], what: str) -> Column:
    """Gives what as_value has spelled a type that keeps its order."""
    if kind == "address":
        return F.lpad(value, 39, "0")  # No decimal holds IPv6.
    return value.cast(decimal_type([some for some in seen if some.kind == kind] if kind == "amount" else [TIME_DIGITS], what))
#end
#if arithmetic|sort


def notation_of(kind: str, rows: Rows, ref: Ref, step: Step) -> str:
    if kind not in DOUBTS:
        return ""
    return settle(kind, rows.origins[rows.place(ref)] if is_in_doubt(kind, surveyed(rows, ref, step)) else [], step, rows.mention(ref))


def settled_values(kind: str, rows: Rows, ref: Ref, step: Step) -> Column:
    return values(filled(rows, ref, step), kind, notation_of(kind, rows, ref, step), surveyed(rows, ref, step))
#end
#if arithmetic|condition


def expect_only(kind: str, seen: list[Seen], what: str, advice: str) -> None:
    for some in seen:
        if not some.fits(kind) and some.kind != "blank":
            example = f"an {some.kind}" if some.is_plain else repr(some.example[:80])
            raise Stop(f"{what} holds {example}, which is no {kind}. {advice}")
#end
