DATE_NUMBER = re.compile(r"(\d{1,4})(?!\d)(?:(?:st|nd|rd|th|er)(?![a-z])|[º°])?", re.ASCII | re.IGNORECASE)
DATE_END = re.compile(r"(?:\.(?= |\Z)|日)?([ ,Tt]+\d\d?:[-\d:.+ \u202fAPMapmZzUTCG]{2,})?", re.ASCII)
COMPACT = r"^(19[0-9]{2}|2[01][0-9]{2}|9999)([0-9]{2})([0-9]{2})(?![\s\S])"  # Other years are rather other numbers.


def cut_fields(text: str) -> tuple[list[tuple[int, int]], str]:
    """Reads a day's three fields after any weekday. Each is a value and a width, which is 0 for a month's name."""
    fields: list[tuple[int, int]] = []
    while True:
        if number := DATE_NUMBER.match(text):
            fields.append((int(number[1]), len(number[1])))
            text = text[number.end():]
        else:
            meaning, text = cut_date_word(text)
            if meaning is None or meaning == WEEKDAY and fields:
                return [], text
            if meaning > WEEKDAY:
                fields.append((meaning, 0))
        if len(fields) == 3:
            return fields, text
        text = text.lstrip(" -/.,年月")


def with_dashes(text: str) -> str:
    """Respells the likes of 20250131 as a day, and leaves other text as it is."""
    return re.sub(COMPACT, r"\1-\2-\3", text.strip(SPACE))


def with_dashes_in_jvm(cell: Column) -> Column:
    return F.when(F.octet_length(cell) == 8, F.regexp_replace(cell, COMPACT, "$1-$2-$3")).otherwise(cell)


def as_day(text: str, order: str) -> tuple[str | None, str, str]:
    """Returns the calendar day, its clue (dmy, mdy, nothing, or either if only the order tells), and the time that follows."""
    fields, rest = cut_fields(text.strip(SPACE))
    if not fields or not (end := DATE_END.fullmatch(rest)):
        return None, "", ""
    (a, b, c), widths = zip(*fields)
    time = end[1] or ""
    clue = ""
    if widths[0] == 4 and widths[2]:
        year, month, day = a, b, c
    elif widths[2] not in (2, 4) or max(widths[:2]) not in (1, 2):
        return None, "", ""
    else:
        if all(widths) and a != b:
            clue = "mdy" if b > 12 else "dmy" if a > 12 else "either"
        month, day = (a, b) if not widths[0] or (order if clue == "either" else clue) == "mdy" else (b, a)
        year = c if widths[2] == 4 else 1969 + (c + 31) % 100
    if not (1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1]):
        return None, "", ""
    return f"{year:04}-{month:02}-{day:02}", clue, time


def has_offset(time: str) -> bool:
    return "+" in time or "-" in time
