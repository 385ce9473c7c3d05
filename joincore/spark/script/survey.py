#if amounts
PLAIN_AMOUNT = r"^-?[0-9]{1,18}(?:[.,][0-9]{1,18})?\z"
#end
#if days
PLAIN_INSTANT = r"^[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}(?:[ T](?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{1,6})?Z?)?)?\z"
#end
DOUBTS = {"amount": {"1.200", "1,200"}, "instant": {"either"}}  # The clues of values that read in two ways.


class Seen(NamedTuple):
    """Sums up the cells of a column that are alike."""

    kind: str = "text"  # Or amount, instant, time, address or blank.
    also: str = ""  # 20250131 is an amount and an instant, and 192.168.100.200 an amount and an address.
    clue: str = ""
    style: str = ""  # See date_style.
    day: str = ""  # See day_form.
    currency: int = 0
    digits: int = 0  # The most before the point.
    places: int = 0
    is_plain: bool = False  # The JVM can read them.
    rows: int = 1
    example: str = ""
    file: str = ""

    def fits(self, kind: str) -> bool:
        return kind in (self.kind, self.also)
#if days


def day_form(text: str) -> str:
    """Tells dates apart as compact, plain, timed or offset, and other text as other or as a word, which may mean no value."""
    day, _, time = as_day(with_dashes(text), "")
    if not day:
        return "other" if re.search(r"^[^#]*\d|.{14}", text) else "word"
    if with_dashes(text) != text:
        return "compact"
    if has_offset(time):
        return "offset"
    is_midnight = re.match(r"[ ,Tt]*+(?:12:(?=.*[Aa]))?+[0:.]*+(?!\d)", time)
    return "plain" if is_midnight and not re.search("[ZzUG]", time) else "timed"


def date_style(text: str) -> str:
    """Returns the mark between a day and its month, followed by 0 if one of them is written as 03, and by 3 if one is as 3."""
    numbers = re.match(r"([0-9]*)[ -~]?([0-9]*)", text)
    assert numbers  # All of its parts are optional.
    mark = re.sub("[^-./]", "", text)[:1] or " "
    padded = "0" if any(len(number) == 2 and number[0] == "0" for number in numbers.groups()) else ""
    unpadded = "3" if any(len(number) == 1 for number in numbers.groups()) else ""
    return mark + padded + unpadded


def are_plain_dates(seen: list[Seen]) -> bool:
    forms = {some.day for some in seen}
    return bool(forms & {"plain", "compact"}) and not forms & {"timed", "offset"}


def plain_instant(cell: Column) -> Column:
    dashed = with_dashes_in_jvm(cell)
    return F.when(dashed.rlike(PLAIN_INSTANT), F.try_to_timestamp(dashed))
#end


def describe(text: str) -> Seen:
    if not (text := text.strip(SPACE)):
        return Seen("blank")
    seen = Seen()
#if days
    clue = as_day(text, "")[1]
    seen = seen._replace(clue=clue, style=date_style(text) if clue else "", day=day_form(text))
#end
#if instants
    if as_instant(with_dashes(text), "") is not None:
        seen = seen._replace(kind="instant")
#end
#if scales
    elif as_time(text) is not None:
        seen = seen._replace(kind="time")
    elif (address := as_address(text)) is not None:
        seen = seen._replace(kind="address", digits=len(str(address)))
#end
#if amounts
    amount, clue, currency = as_money(text, "")
    if amount:
        whole, _, fraction = amount.lstrip("-").partition(".")
        places = len(fraction) + (3 if clue in DOUBTS["amount"] else 0)
        also = "" if seen.kind == "text" else seen.kind
        seen = seen._replace(kind="amount", also=also, clue=clue, currency=currency, digits=len(whole), places=places)
#end
    return seen


def shape_of(cell: Column) -> Column:
    """Gives plain cells that describe would not tell apart the same text. It is null for other cells."""
    shape = F.when(cell == "", "")
#if days
    day = F.when(F.length(cell) == 8, "20000101").when(cell.rlike(r"^.{10}(?:.[0:.]+)?\z"), "2000-01-01").otherwise("2000-01-01 01:00")
    shape = shape.when(plain_instant(cell).isNotNull(), day)
#end
#if amounts
    shape = shape.when(cell.rlike(PLAIN_AMOUNT), F.concat(cell.substr(1, 2), F.translate(cell.substr(3, 40), "012345678", "9" * 9)))
#end
    return shape


@cache
def survey(frame: DataFrame, column: str, blanks: tuple[str, ...], file: str = "") -> list[Seen]:
    """Reads a whole column. Python sees each different text once, and of the plain ones only their shape.

    If `file` names a column, the files are summed up apart.
    """
    cell = F.col(column)
    place = F.col(file) if file else F.lit("")
    shapes = frame.where(~trimmed(cell).isin(*blanks)).select(shape_of(cell).alias("shape"), cell.alias("cell"), place.alias("file"))
    texts = shapes.groupBy(F.coalesce("shape", "cell").alias("text"), F.col("shape").isNotNull().alias("is_plain"), "file").count()
    fields = "kind string, also string, clue string, style string, day string, currency long, digits int, places int"
    described = texts.withColumn("it", F.udf(lambda text: describe(text)[:8], fields)("text"))
    alike = described.groupBy("it.kind", "it.also", "it.clue", "it.style", "it.day", "it.currency", "is_plain", "file").agg(
        F.max("it.digits").alias("digits"), F.max("it.places").alias("places"), F.sum("count").alias("rows"),
        F.min("text").alias("example"))
    return [Seen(**row.asDict()) for row in alike.collect()]


def surveyed(rows: Rows, ref: Ref, step: Step) -> list[Seen]:
    return survey(rows.frame, rows.column(ref), tuple(step.blank_keys))
#if amount|condition


def expect_one_currency(left: list[Seen], right: list[Seen], what: str) -> None:
    """Stops where amounts in two currencies could meet."""
    ones, others = ({some.currency for some in seen} - {0} for seen in (left, right))
    if ones and others and shared_currency(ones | others) not in ones | others:
        raise Stop(f"{what} and its partner have amounts in {currency_codes(ones | others)}, which a Spark job cannot match. "
                   "Keep one currency with a test on each table, or run the job with mrjoin itself.")
#end
