AFFIX = re.compile(r"[^\W\d_]+[.$¥]|[^\W\d_]+(?![^\W\d_]|,)|[^\w.,]")
DIGITS = re.compile(r"(\d*(?:([., '])\d+(?:\2\d+)*)?)(?:([.,])(?:(\d+)|[-–—]|(?<=\.)))?(?:[eE]([-+]?\d{1,4}))?", re.ASCII)
GROUPED = re.compile(r"[1-9]\d{0,2}(?:\D\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}")
# Full-width forms but for letters, and the other forms of a minus and of the marks for thousands.
USUAL_FORMS = {0xFEE0 + ord(c): c for c in "0123456789.,'+-()$%eE"} | dict(zip(map(ord, "−\xa0\u2009\u202f’ʼ"), "-   ''"))
BOOKING = re.compile(r"(S|(?i:dr\.?))|H|(?i:cr\.?)", re.ASCII)  # How a bank ends a debit, and a credit.


class Money(NamedTuple):
    """What a cell says as an amount."""

    amount: str | None = None  # A plain number.
    clue: str = ""  # point, comma, nothing, or 1.200 or 1,200 if only the mark tells.
    currency: int = 0


def cut_affixes(text: str) -> tuple[str, str, list[str]]:
    """Takes signs, currencies and spaces off the start. Returns the rest, the signs with any %, and the currencies."""
    signs = ""
    currencies = []
    while match := AFFIX.match(text):
        affix = match[0]
        if len(affix) > 1 and affix not in CURRENCIES and affix[-1] in "$¥":
            affix = affix[:-1]
        if affix in CURRENCIES:
            currencies.append(affix)
        elif affix in ("+", "-", "(", ")", "%"):
            signs += affix
        elif len(affix) == 1 and unicodedata.category(affix) == "Sc" and affix not in "¢￠₥":
            currencies.append("¤")
        elif len(affix) > 1 or unicodedata.category(affix) != "Zs":
            break
        text = text[len(affix):]
    return text, signs, currencies


def sign_of(before: str, after: str, booking: re.Match[str] | None) -> str | None:
    """Returns a minus or nothing, and None for signs that contradict each other."""
    is_negative = (before, after) in (("-", ""), ("", "-"), ("(", ")"))
    if not is_negative and before + after not in ("", "+"):
        return None
    if booking and before + after and is_negative != bool(booking[1]):
        return None
    return "-" if is_negative or booking and booking[1] else ""


def as_money(text: str, mark: str) -> Money:
    text, before, leading = cut_affixes(text.strip(SPACE).translate(USUAL_FORMS))
    match = DIGITS.match(text)
    assert match  # All of its parts are optional.
    whole, separator, point, fraction, exponent = match.groups("")
    ending = text[match.end():]
    rest, after, trailing = cut_affixes(ending)
    # Letters that touch a whole number make it an identifier, as in 4H.
    has_places = bool(fraction) or not point and separator in (".", ",") and whole.count(separator) == 1
    booking = BOOKING.fullmatch(rest) if rest != ending or has_places else None
    sign = sign_of(before.replace("%", ""), after.replace("%", ""), booking)
    names = [currency for currency in leading + trailing if currency[0].isalpha()]
    symbols = [currency for currency in leading + trailing if currency not in names]
    percents = (before + after).count("%")
    if sign is None or rest and not booking or max(len(names), len(symbols), percents) > 1 or percents and (names or symbols or booking):
        return Money()
    clue = {".": "point", ",": "comma"}.get(point, "")
    if not point and separator in (".", ",") and whole.count(separator) == 1:
        clue = "point" if separator == "." else "comma"
        reads_both_ways = GROUPED.fullmatch(whole) and not exponent
        if not reads_both_ways or mark == clue:
            whole, fraction = whole.split(separator)
        if reads_both_ways:
            clue = f"1{separator}200"
    elif separator:
        if exponent or point == separator or not GROUPED.fullmatch(whole):
            return Money()
        clue = clue or {".": "comma", ",": "point"}.get(separator, "")
    digits = re.sub(r"\D", "", whole) + fraction
    if not 0 < len(digits) <= 1000 or abs(int(exponent or 0)) > 400:
        return Money()
    number = format(Decimal(f"{digits}e{int(exponent or 0) - len(fraction) - 2 * percents}"), "f")
    currency = CURRENCIES[(names + symbols)[0]] if names or symbols else 0  # A name wins, as in $5 CAD.
    return Money(sign + number if digits.strip("0") else number, clue, currency)
#if compare|ordering|arithmetic


def currency_of(cell: Column) -> Column:
    return F.coalesce(in_python(lambda text: str(as_money(text, "").currency), cell).cast("long"), F.lit(0))
#end
