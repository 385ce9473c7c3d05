OFFSET = r"[-+]\d\d:\d\d\z"
SECONDS_IN_DAY = 86400
WRITABLE_MICROS = (-62135596800 * 10**6, 253402300800 * 10**6 - 1)  # The years from 1 to 9999.


def date_text(moment: Column) -> Column:
    return F.regexp_replace(moment.cast("string"), r" 00:00:00\z", "")


def on_its_clock(date: Column) -> Column:
    return F.regexp_replace(date, OFFSET, "").try_cast("timestamp")


def on_one_clock(one: Column, other: Column) -> list[Column]:
    """Lets a moment with an offset count by its own clock against one that has none."""
    have_offsets = one.rlike(OFFSET) & other.rlike(OFFSET)
    return [F.when(have_offsets, date.try_cast("timestamp")).otherwise(on_its_clock(date)) for date in (one, other)]


def date_at(sheet: Sheet, micros: Column, offset: Column) -> Outcome:
    [moment] = sheet.let(F.timestamp_micros(F.when(micros.between(*WRITABLE_MICROS), micros)))
    text = F.when(offset == "", date_text(moment)).otherwise(F.concat(moment.cast("string"), offset))
    return Outcome(text, F.when(moment.isNull(), OUT_OF_RANGE))


def do_date_part(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    part = {"YEAR": F.year, "MONTH": F.month, "DAY": F.dayofmonth}[term.op]
    return Outcome(part(on_its_clock(args[0].text)).cast("string"))


def do_date(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    """Carries months and days over, so that the day 0 is the last of the month before."""
    year, month, day = (count_at(args, place).cast("long") for place in range(3))
    [months] = sheet.let(within_limit(year * 12 + month - 1, 12 * 5_000_000))
    first = F.make_date(F.floor(months / 12).cast("int"), F.pmod(months, F.lit(12)).cast("int") + 1, F.lit(1))
    micros = F.try_multiply(F.unix_date(first) + day - 1, F.lit(SECONDS_IN_DAY * 10**6))
    return date_at(sheet, micros, F.lit(""))


def do_days(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    end, start = (on_its_clock(arg.text) for arg in args)
    return Outcome(F.datediff(end, start).cast("string"))


def do_days_between(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    end, start = on_one_clock(args[0].text, args[1].text)
    [seconds] = sheet.let((F.unix_seconds(end) - F.unix_seconds(start)).cast("string"))
    return Outcome(quotient_text(sheet, seconds, F.lit(str(SECONDS_IN_DAY))))


def do_add_days(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    """Takes a fraction to the nearest second. A missing date stays missing."""
    date = args[0].text
    [exact] = sheet.let(product_text(sheet, or_zero(args[1]), F.lit(str(SECONDS_IN_DAY))))
    [seconds] = sheet.let(rounded_text(sheet, exact, F.lit(0)))
    micros = F.try_add(F.unix_micros(on_its_clock(date)), F.try_multiply(seconds.try_cast("long"), F.lit(10**6)))
    moved = date_at(sheet, micros, F.regexp_extract(date, OFFSET, 0))
    fault = F.when(date == "", no_text()).when(seconds.isNull(), TOO_WIDE).otherwise(moved.fault)
    return Outcome(F.when(date == "", "").otherwise(moved.text), fault)


def do_show_date(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    return Outcome(F.date_format(on_its_clock(args[0].text), term.text))
