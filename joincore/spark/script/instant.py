CLOCK = re.compile(r"[ ,Tt]+(\d\d?):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9})0*)?)? *(?:([AaPp])(?:[Mm]|\.[Mm]\.))? *"
                   r"(?:[Zz]?|(?:[-+]00(?::?00)? *)?(?:UTC|GMT)|(?:(?:UTC|GMT) *|(?=.\d\d))([-+])(\d\d(?=\d\d)|\d\d?(?!\d)):?([0-5]\d)?(?<!:))")
SECOND = 10**9
DAY = 86400 * SECOND
ERA = 146097 * DAY  # The calendar repeats after 400 years, which takes Python's dates to the year 0 and past 9999.


def as_instant(text: str, order: str, drops_time: bool = False) -> int | None:
    """Returns the nanoseconds since 1970 in UTC."""
    day, _, time = as_day(text, order)
    if not day or not (clock := CLOCK.fullmatch(time.replace("\u202f", " ") or " 0:00")):
        return None
    hours, minutes, seconds, fraction, half, sign, zone_hours, zone_minutes = clock.groups("")
    hour, offset = int(hours), 60 * int(zone_hours or 0) + int(zone_minutes or 0)
    if offset > 14 * 60 or not (1 <= hour <= 12 if half else hour < 24):
        return None
    if half:
        hour = hour % 12 + (12 if half in "Pp" else 0)
    eras, year = divmod(int(day[:4]) - 2000, 400)
    midnight = (datetime(2000 + year, int(day[5:7]), int(day[8:])) - datetime(1970, 1, 1)).days * DAY + eras * ERA
    minute = 60 * hour + int(minutes) + (offset if sign == "-" else -offset)
    return midnight if drops_time else midnight + (60 * minute + int(seconds or 0)) * SECOND + int(fraction.ljust(9, "0"))
#if instant


def spell_instant(instant: int) -> str:
    eras, rest = divmod(instant, ERA)
    moment = datetime(1970, 1, 1) + timedelta(seconds=rest // SECOND)
    time = f" {moment:%H:%M:%S}" + f".{rest % SECOND:09}".rstrip("0").rstrip(".") if rest % DAY else ""
    return f"{moment.year + 400 * eras:04}-{moment:%m-%d}{time}"
#end
