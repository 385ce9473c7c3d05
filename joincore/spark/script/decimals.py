# A number is its text, as each row has places of its own. Sums and the like are worked out on its digits, as whole numbers.
WHOLE = "decimal(38,0)"
QUOTIENT_PLACES = 10  # How many it may have beyond those of its dividend.
MOST_PLACES = 100


def places_of(number: Column) -> Column:
    return F.length(F.split_part(number, F.lit("."), F.lit(2)))


def units_of(number: Column, zeros: Column | int = 0) -> Column:
    """Returns the digits as a whole number, with so many more zeros. It is null if they do not fit."""
    return F.concat(F.translate(number, ".", ""), F.repeat(F.lit("0"), zeros)).try_cast(WHOLE)


def number_text(sheet: Sheet, units: Column, places: Column) -> Column:
    units, places = sheet.let(units, places)
    digits = F.abs(units).cast("string")
    padded = F.lpad(digits, F.greatest(F.length(digits), places + 1), F.lit("0"))
    fraction = F.when(places > 0, F.concat(F.lit("."), F.right(padded, places))).otherwise("")
    return F.concat(F.when(units < 0, "-").otherwise(""), F.left(padded, F.length(padded) - places), fraction)


def aligned(one: Column, other: Column) -> tuple[Column, Column, Column]:
    """Returns the units of two numbers at the places of the longer, and those places."""
    places = F.greatest(places_of(one), places_of(other))
    return units_of(one, places - places_of(one)), units_of(other, places - places_of(other)), places


def rounded_quotient(sheet: Sheet, dividend: Column, divisor: Column) -> Column:
    """Goes half away from zero. The remainder is taken off first, as Spark's own rounding would come before this one."""
    dividend, divisor = sheet.let(dividend, divisor)
    rest = F.try_mod(dividend, divisor)
    whole = F.try_divide(F.try_subtract(dividend, rest), divisor).try_cast(WHOLE)
    away = F.when((dividend < 0) == (divisor < 0), 1).otherwise(-1)
    return F.try_add(whole, F.when(F.abs(rest) >= F.try_subtract(F.abs(divisor), F.abs(rest)), away).otherwise(0))


def product_text(sheet: Sheet, one: Column, other: Column) -> Column:
    return number_text(sheet, F.try_multiply(units_of(one), units_of(other)), places_of(one) + places_of(other))


def quotient_text(sheet: Sheet, dividend: Column, divisor: Column) -> Column:
    units = rounded_quotient(sheet, units_of(dividend, places_of(divisor) + QUOTIENT_PLACES), units_of(divisor))
    text = number_text(sheet, units, places_of(dividend) + QUOTIENT_PLACES)
    return F.regexp_replace(text, rf"\.0{{{QUOTIENT_PLACES}}}\z|0{{1,{QUOTIENT_PLACES}}}\z", "")


def rounded_text(sheet: Sheet, number: Column, places: Column) -> Column:
    dropped = places_of(number) - places
    units = rounded_quotient(sheet, units_of(number, -dropped), units_of(F.lit("1"), dropped))
    return number_text(sheet, units_of(units.cast("string"), -places), F.greatest(places, F.lit(0)))


def or_zero(value: Value) -> Column:
    return F.when(value.text == "", "0").otherwise(value.text)


def within_limit(number: Column, limit: int) -> Column:
    return F.greatest(F.least(number, F.lit(limit)), F.lit(-limit))


def count_at(args: list[Value], place: int, otherwise: int = 0) -> Column:
    """Returns an argument without its fraction, or a default if it is left out."""
    if place >= len(args):
        return F.lit(otherwise)
    whole = F.substring_index(or_zero(args[place]), ".", 1).try_cast("double")
    return within_limit(whole, 10**9).cast("int")


def mixing(one: Column, other: Column) -> Column:
    return F.when(clashes(one, other), "amounts in two currencies meet")


def do_sum(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    one, other = args
    first, second, places = aligned(or_zero(one), or_zero(other))
    units = F.try_add(first, second) if term.op == "+" else F.try_subtract(first, second)
    text = F.when((one.text == "") & (other.text == ""), "").otherwise(number_text(sheet, units, places))
    shared = one.currency.bitwiseAND(other.currency)
    currency = F.when(shared != 0, shared).otherwise(one.currency.bitwiseOR(other.currency))
    return Outcome(text, mixing(one.currency, other.currency), currency)


def do_product(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    return Outcome(product_text(sheet, args[0].text, args[1].text))


def do_quotient(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    dividend, divisor = args[0].text, args[1].text
    return Outcome(quotient_text(sheet, dividend, divisor), F.when(~divisor.rlike("[1-9]"), "it divides by zero"))


def do_sign(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    number = args[0].text
    size = F.translate(number, "-", "")
    negated = F.when(number.rlike("^[0.]*[1-9]"), F.concat(F.lit("-"), number)).otherwise(size)
    return Outcome({"VALUE": number, "ABS": size, "negate": negated}[term.op], currency=args[0].currency)


def do_round(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    places = count_at(args, 1)
    text = rounded_text(sheet, args[0].text, within_limit(places, MOST_PLACES))
    return Outcome(text, F.when(F.abs(places) > MOST_PLACES, OUT_OF_RANGE), args[0].currency)


def do_show_number(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    """Follows a pattern such as 00000, $#,##0.00 or 0.0%."""
    pattern, number = term.text, args[0].text
    size = F.translate(number, "-", "")
    if pattern.endswith("%"):
        [size] = sheet.let(product_text(sheet, size, F.lit("100")))
    whole_zeros, _, fraction_zeros = pattern.partition(".")
    [size] = sheet.let(rounded_text(sheet, size, F.lit(fraction_zeros.count("0"))))
    whole = F.substring_index(size, ".", 1)
    digits = F.concat(F.repeat(F.lit("0"), whole_zeros.count("0") - F.length(whole)), size)
    if "," in pattern:
        digits = F.concat(F.regexp_replace(whole, r"(?<=\d)(?=(?:\d{3})+\z)", ","), F.regexp_replace(size, r"^\d+", ""))
    sign = F.when(number.startswith("-"), "-").otherwise("")
    return Outcome(F.concat(sign, F.lit(pattern.rstrip("#,0.%")), digits, F.lit("%" * pattern.count("%"))))
