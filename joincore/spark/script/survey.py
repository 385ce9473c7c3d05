#if amounts
PLAIN_AMOUNT = r"^-?[0-9]{1,18}(?:[.,][0-9]{1,18})?\z"
#end
#if days
PLAIN_INSTANT = r"^[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}(?:[ T](?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{1,6})?Z?)?)?\z"
#end
DOUBTS = {"amount": {"1.200", "1,200"}, "instant": {"either"}}  # The clues of values that read in two ways.


class Seen(NamedTuple):
    """Sums up the cells of a column that are alike."""

    kind: str  # amount, instant, blank or text.
    clue: str = ""
    digits: int = 0  # The most before the point.
    places: int = 0
    is_plain: bool = False  # The JVM can read them.
    rows: int = 1
    example: str = ""


def describe(text: str) -> Seen:
#if amounts
    amount, clue = as_amount(text, "")
    if amount:
        whole, _, fraction = amount.lstrip("-").partition(".")
        return Seen("amount", clue, len(whole), 3 if clue in DOUBTS["amount"] else len(fraction))
#end
#if instants
    if as_instant(text, "") is not None:
        return Seen("instant", as_day(text, "")[1], digits=21)
#end
#if days
    return Seen("text" if text.strip(SPACE) else "blank", as_day(text, "")[1])
#else
    return Seen("text" if text.strip(SPACE) else "blank")
#end
#if days


def plain_instant(cell: Column) -> Column:
    return F.when(cell.rlike(PLAIN_INSTANT), F.try_to_timestamp(cell))
#end


@cache
def survey(frame: DataFrame, column: str, blanks: tuple[str, ...] = ()) -> list[Seen]:
    """Reads a whole column. Python sees each different text once, and of the plain ones only their shape."""
    cell = F.col(column)
    shape = F.when(cell == "", "")
#if amounts
    shape = shape.when(cell.rlike(PLAIN_AMOUNT), F.concat(cell.substr(1, 2), F.translate(cell.substr(3, 40), "023456789", "1" * 9)))
#end
#if days
    shape = shape.when(plain_instant(cell).isNotNull(), "2000-01-01")
#end
    shapes = frame.where(~trimmed(cell).isin(*blanks)).select(shape.alias("shape"), cell.alias("cell"))
    texts = shapes.groupBy(F.coalesce("shape", "cell").alias("text"), F.col("shape").isNotNull().alias("is_plain")).count()
    described = F.udf(lambda text: describe(text)[:4], "kind string, clue string, digits int, places int")
    alike = texts.withColumn("it", described("text")).groupBy("it.kind", "it.clue", "is_plain").agg(
        F.max("it.digits").alias("digits"), F.max("it.places").alias("places"), F.sum("count").alias("rows"), F.min("text").alias("example"))
    return [Seen(**row.asDict()) for row in alike.collect()]


def in_files(rows: Rows, ref: Ref) -> list[Seen]:
    """Surveys the files that a column came from, as a join or a filter may have dropped the values that settle it."""
    return [seen for origin in rows.origins[rows.place(ref)] for seen in survey(origin.frame, origin.column)]


def is_in_doubt(kind: str, seen: list[Seen]) -> bool:
    return any(some.clue in DOUBTS[kind] for some in seen)


def settle(kind: str, seen: list[Seen], rows: Rows, ref: Ref, step: Step) -> str:
    """Lets all of a column's values decide between point and comma, or between day and month first."""
    clues, origins = {some.clue for some in seen}, rows.origins[rows.place(ref)]
    if len(proved := clues & ({"point", "comma"} if kind == "amount" else {"dmy", "mdy"})) == 1:
        return proved.pop()
#if amounts
    if kind == "amount":
        asked = step.decimal or origins[0].step.decimal if origins else "point"
        if not asked and ("1,200" in clues or "1.200" in clues and proved):
            raise Stop(f"{rows.mention(ref)} has the likes of 1,200 or 1.200, which read in two ways. Make the job with --decimal.")
        return asked or "point"
#end
#if days
    asked = step.date_order or (origins[0].step.date_order if origins else "")
    if not asked and "either" in clues:
        raise Stop(f"{rows.mention(ref)} could have the day or the month first. Make the job with --date-order.")
    return asked
#else
    return ""
#end
#if value-keys|condition


def settle_key(kind: str, rows: Rows, ref: Ref, step: Step) -> str:
#if blank-keys
    seen = survey(rows.frame, rows.column(ref), tuple(step.blank_keys))
#else
    seen = survey(rows.frame, rows.column(ref))
#end
#if combine
    is_combined = rows.names[rows.place(ref)] in [name for name, _ in step.left_combine]
    if rows.is_result and not is_combined and is_in_doubt(kind, seen):
#else
    if rows.is_result and is_in_doubt(kind, seen):
#end
        seen = seen + in_files(rows, ref)
    return settle(kind, seen, rows, ref, step)
#end
