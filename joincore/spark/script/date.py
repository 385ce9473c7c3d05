MONTHS = "january february march april may june july august september october november december".split()
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
MONTH, WEEKDAY = ("|".join(names + [name[:3] for name in names]) for names in (MONTHS, WEEKDAYS))
FIELD = rf"(?:(\d{{1,4}})(?!\d)(?:(?:st|nd|rd|th)(?![a-z]))?|({MONTH}|sept)(?![a-z]))"
GAP = "[-/., 年月]*"
TIME = r"(?-i:[ ,Tt]+\d\d?:[-\d:.+ \u202fAPMapmZzUTCG]{2,})"
DATE = re.compile(f"(?:(?:{WEEKDAY})(?![a-z]){GAP})*{FIELD}{GAP}{FIELD}{GAP}{FIELD}日?({TIME})?", re.ASCII | re.IGNORECASE)


def as_day(text: str, order: str) -> tuple[str | None, str, str]:
    """Returns the calendar day, its clue (dmy, mdy, nothing, or either if only the order tells), and the time that follows."""
    if not (match := DATE.fullmatch(text.strip(SPACE))):
        return None, "", ""
    *fields, time = match.groups("")
    numbers, names = fields[::2], fields[1::2]
    a, b, c = (int(n) if n else [m[:3] for m in MONTHS].index(name[:3].lower()) + 1 for n, name in zip(numbers, names))
    widths, clue = [len(n) for n in numbers], ""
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
