CURRENCIES = """AED ARS AUD BDT BGN BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP HKD HUF IDR ILS INR ISK JPY KES KRW MXN
    MYR NGN NOK NZD PHP PKR PLN RMB RON RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR
    A$ AU$ C$ CA$ HK$ MX$ NT$ NZ$ R$ S$ US$ CN¥ JP¥
    kr kr. Kr Kr. Fr. Rs Rs. Rp Rp. zł Kč lei руб руб. грн грн. лв лв. 元 円 원""".split()
AFFIX = re.compile(r"[^\W\d_]+[.$¥]|[^\W\d_]+(?![^\W\d_]|,)|[^\w.,]")
DIGITS = re.compile(r"(\d*(?:([., '])\d+(?:\2\d+)*)?)(?:([.,])(?:(\d+)|[-–—]|(?<=\.)))?(?:[eE]([-+]?\d{1,4}))?", re.ASCII)
GROUPED = re.compile(r"[1-9]\d{0,2}(?:\D\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}")
# Full-width forms but for letters, and the other forms of a minus and of the marks for thousands.
USUAL_FORMS = {0xFEE0 + ord(c): c for c in "0123456789.,'+-()$eE"} | dict(zip(map(ord, "−\xa0\u2009\u202f’ʼ"), "-   ''"))


def cut_affixes(text: str) -> tuple[str, str]:
    """Takes signs, currencies and spaces off the start. Returns the rest, and the signs with $ for a symbol and N for a name."""
    found = ""
    while match := AFFIX.match(text):
        affix = match[0]
        if len(affix) > 1 and affix not in CURRENCIES and affix[-1] in "$¥":
            affix = affix[:-1]
        if affix in CURRENCIES:
            found += "N"
        elif affix in ("+", "-", "(", ")"):
            found += affix
        elif len(affix) == 1 and unicodedata.category(affix) == "Sc" and affix not in "¢￠₥":
            found += "$"
        elif len(affix) > 1 or unicodedata.category(affix) != "Zs":
            break
        text = text[len(affix):]
    return text, found


def as_amount(text: str, mark: str) -> tuple[str | None, str]:
    """Returns an amount as a plain number, and its clue: point, comma, nothing, or 1.200 or 1,200 if only the mark tells."""
    text, before = cut_affixes(text.strip(SPACE).translate(USUAL_FORMS))
    match = DIGITS.match(text)
    assert match  # All of its parts are optional.
    whole, separator, point, fraction, exponent = match.groups("")
    rest, after = cut_affixes(text[match.end():])
    signs, affixes = (re.sub("[N$]", "", before), re.sub("[N$]", "", after)), before + after
    if rest or affixes.count("N") > 1 or affixes.count("$") > 1 or signs not in (("", ""), ("+", ""), ("-", ""), ("", "+"), ("", "-"), ("(", ")")):
        return None, ""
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
            return None, ""
        clue = clue or {".": "comma", ",": "point"}.get(separator, "")
    digits = re.sub(r"\D", "", whole) + fraction
    if not 0 < len(digits) <= 1000 or abs(int(exponent or 0)) > 400:
        return None, ""
    sign = "-" if digits.strip("0") and ("-" in signs or "(" in signs) else ""
    return sign + format(Decimal(f"{digits}e{int(exponent or 0) - len(fraction)}"), "f"), clue
