NUMBER = re.compile(r"([+-]?)(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([+-]?)0*([0-9]{1,9}))?")
NARROW = {0xFF01 + i: 0x21 + i for i in range(94)} | {0x2212: 0x2D}  # Full-width forms and the minus sign.


def as_number(text: str) -> str | None:
    """Returns the one spelling of an exact decimal."""
    if not (match := NUMBER.fullmatch(text.translate(NARROW))):
        return None
    sign, whole, fraction, exponent_sign, power = match.groups("")
    if not (digits := (whole + fraction).strip("0")):
        return "0"
    exponent = int(exponent_sign + power or 0) + len(whole) - len((whole + fraction).rstrip("0"))
    sign, point = sign.strip("+"), len(digits) + exponent
    if max(exponent, -point) > 32:
        return f"{sign}{digits}e{exponent}"
    if exponent >= 0:
        return sign + digits + "0" * exponent
    return sign + (f"{digits[:point]}.{digits[point:]}" if point > 0 else "0." + "0" * -point + digits)
