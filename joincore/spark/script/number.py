#if number
NUMBER = re.compile(r"([+-]?)(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([+-]?)0*([0-9]{1,9}))?")
NARROW = {0xFF01 + i: 0x21 + i for i in range(94)} | {0x2212: "-"}  # Full-width forms and the minus sign.


def as_number(text: str) -> str | None:
    """Returns the one spelling of an exact decimal."""
    if not (match := NUMBER.fullmatch(text.translate(NARROW))):
        return None
    sign, whole, fraction, exponent_sign, exponent = match.groups("")
    digits = (whole + fraction).rstrip("0")
    exponent = int(exponent_sign + exponent or 0) + len(whole) - len(digits)
    return f"{sign.strip('+')}{digits.lstrip('0')}e{exponent}" if digits else "0"
#end
