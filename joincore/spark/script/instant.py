PAST_HOUR = r":([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9})0*)?)?"
TIME_OF_DAY = rf"(\d\d?){PAST_HOUR} *(?:([AaPp])(?:[Mm]|\.[Mm]\.))?"
ZONE = r"(?:[Zz]?|(?:[-+]00(?::?00)? *)?(?:UTC|GMT)|(?:(?:UTC|GMT) *|(?=.\d\d))([-+])(\d\d(?=\d\d)|\d\d?(?!\d)):?([0-5]\d)?(?<!:))"
CLOCK = re.compile(f"[ ,Tt]+{TIME_OF_DAY} *{ZONE}", re.ASCII)
SECOND = 10**9
DAY = 86400 * SECOND
ERA = 146097 * DAY  # The calendar repeats after 400 years, which takes Python's dates to the year 0 and past 9999.


def nanoseconds(hours: int, minutes: str, seconds: str, fraction: str) -> int:
    return (3600 * hours + 60 * int(minutes) + int(seconds or 0)) * SECOND + int(fraction.ljust(9, "0"))


def since_midnight(hours: str, minutes: str, seconds: str, fraction: str, half: str) -> int | None:
    hour = int(hours)
    if not (1 <= hour <= 12 if half else hour < 24):
        return None
    if half:
        hour = hour % 12 + (12 if half in "Pp" else 0)
    return nanoseconds(hour, minutes, seconds, fraction)


def as_instant(text: str, order: str, drops_time: bool = False, own_day: bool = False) -> int | None:
    """Returns the nanoseconds since 1970 in UTC. With own_day, an instant that has an offset is its calendar day."""
    day, _, time = as_day(text, order)
    if not day or not (clock := CLOCK.fullmatch(time.replace("\u202f", " ") or " 0:00")):
        return None
    *time_of_day, sign, zone_hours, zone_minutes = clock.groups("")
    elapsed = since_midnight(*time_of_day)
    offset = 60 * int(zone_hours or 0) + int(zone_minutes or 0)
    if offset > 14 * 60 or elapsed is None:
        return None
    eras, year = divmod(int(day[:4]) - 2000, 400)
    midnight = (datetime(2000 + year, int(day[5:7]), int(day[8:])) - datetime(1970, 1, 1)).days * DAY + eras * ERA
    if drops_time or own_day and has_offset(time):
        return midnight
    return midnight + elapsed + 60 * SECOND * (offset if sign == "-" else -offset)


def as_time(text: str) -> int | None:
    """Returns the nanoseconds of a time of day, or of a duration such as 36:00:00."""
    text = text.strip(SPACE).replace("\u202f", " ")
    if duration := re.fullmatch(rf"(-?)(\d{{1,6}}){PAST_HOUR}", text, re.ASCII):
        sign, hours, *past_hour = duration.groups("")
        return nanoseconds(int(hours), *past_hour) * (-1 if sign else 1)
    clock = re.fullmatch(TIME_OF_DAY, text, re.ASCII)
    return since_midnight(*clock.groups("")) if clock else None
#if instant|add


def spell_time(time: int) -> str:
    seconds, fraction = divmod(abs(time), SECOND)
    clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}" + f".{fraction:09}".rstrip("0").rstrip(".")
    return "-" + clock if time < 0 else clock
#end
#if instant


def spell_instant(instant: int) -> str:
    eras, rest = divmod(instant, ERA)
    day = datetime(1970, 1, 1) + timedelta(days=rest // DAY)
    time = " " + spell_time(rest % DAY) if rest % DAY else ""
    return f"{day.year + 400 * eras:04}-{day:%m-%d}{time}"
#end
