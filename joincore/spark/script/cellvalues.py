IN_DOUBT = "?"  # Stands for a text that reads in two ways.
TOO_FINE = "!"  # Stands for a date that Spark's timestamps do not hold.
ENOUGH_DAYS = 100  # So many like 20250131 make a column one of dates.


def spelled_amount(text: str, mark: str) -> str | None:
    """Returns a plain number, a space and its currency."""
    amount, clue, currency = as_money(text, mark)
    if amount is None:
        return None
    return IN_DOUBT if clue in DOUBTS["amount"] and not mark else f"{amount} {currency}"


def first_of_month(text: str) -> str | None:
    """Reads 2025-01, Jan 2025 and Jan-25."""
    if re.fullmatch("[0-9]{4}-[0-9]{2}", text):
        return as_day(text + "-01", "")[0]
    for pattern, first in ("[^0-9].*(?<![0-9])[0-9]{4}", "1 "), ("[^0-9].*-[0-9]{2}", "1-"):
        if re.fullmatch(pattern, text):
            day, _, time = as_day(first + text, "")
            return None if time else day
    return None


def spelled_date(text: str, order: str) -> str | None:
    """Returns a date as a formula writes it: in ISO, with any time and offset."""
    text = with_dashes(text)
    day, clue, time = as_day(text, order)
    if not day:
        return first_of_month(text)
    instant = as_instant(text, order)
    clock = CLOCK.fullmatch(time.replace("\u202f", " ") or " 0:00")
    if instant is None or not clock:
        return None
    if clue in DOUBTS["instant"] and not order:
        return IN_DOUBT
    if instant % 1000 or day < "0001":
        return TOO_FINE
    *time_of_day, sign, hours, minutes = clock.groups("")
    elapsed = since_midnight(*time_of_day) or 0
    if not has_offset(time):
        return f"{day} {spell_time(elapsed)}" if elapsed else day
    offset = f"{int(hours or 0):02}:{int(minutes or 0):02}"
    return f"{day} {spell_time(elapsed)}{'+' if offset == '00:00' else sign}{offset}"


def is_only_a_date(text: str) -> bool:
    return as_money(text, "point").amount is None and spelled_date(text, "dmy") is not None


@cache
def starts_with_dates(frame: DataFrame, column: str, blanks: tuple[str, ...]) -> bool:
    """Goes by the first cell that is either an amount or a date. The likes of 20250131 are dates unless an amount soon follows."""
    seen = survey(frame, column, blanks)
    kinds = {some.kind for some in seen} - {"blank"}
    if not any(some.day == "compact" for some in seen) and (kinds <= {"amount"} or kinds == {"instant"}):
        return kinds == {"instant"}

    def kind_of_value(text: str) -> str | None:
        if is_only_a_date(text):
            return "date"
        if as_money(text, "point").amount is None:
            return None
        return "compact" if re.fullmatch("[0-9]{8}", text) and spelled_date(text, "dmy") else "amount"

    found = frame.where(~F.col(column).isin(*blanks)).select("order", in_python(kind_of_value, F.col(column)).alias("kind")).dropna()
    first = [row.kind for row in found.orderBy("order").limit(ENOUGH_DAYS).collect()]
    return bool(first) and next((kind for kind in first if kind != "compact"), "date") == "date"


def holds_dates(rows: Rows, ref: Ref, step: Step) -> bool:
    origins = rows.origins[rows.place(ref)]
    if "text" not in rows.kinds(ref) or any(origin.is_made for origin in origins):
        return False
    return any(starts_with_dates(origin.frame, origin.column, tuple(step.blank_keys)) for origin in origins)
