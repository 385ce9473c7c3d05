# Python spells the few values that the JVM would spell otherwise. They are handed over as MARK, a letter, the value and a semicolon.
MARK = "\x01"
NUMBERS = ["byte", "short", "integer", "long", "decimal", "float", "double"]
TIMES = ["date", "timestamp_ntz", "timestamp"]
NO_LITERALS = ["NaN", "Infinity", "-Infinity"]


def marked(letter: str, text: Column) -> Column:
    return F.concat(F.lit(MARK + letter), text, F.lit(";"))


def shortest(text: str, code: str) -> str:
    """Returns the fewest digits that read back as the same float (f) or double (d)."""

    def read(number: Decimal) -> float:
        return array(code, [float(number)])[0]

    exact = read(Decimal(text))
    tries = (Context(digits, rounding).create_decimal(exact).normalize() for digits in range(1, 18) for rounding in (ROUND_HALF_EVEN, ROUND_UP))
    return format(Decimal(repr(exact)).normalize() if code == "d" else next(number for number in tries if read(number) == exact), "f")


def spell_marked(match: re.Match[str]) -> str:
    """The letters f and d are for numbers, b is for bytes, and B and S are for bytes and text within JSON."""
    letter, value = match.groups()
    if letter in "fd":
        return shortest(value, letter)
    text = bytes.fromhex(value).decode(errors="surrogateescape")
    if letter == "S" and re.search("[\udc80-\udcff]", text):
        raise Stop("a string within a list or a map holds bytes that are no UTF-8. Save it as valid text or as binary.")
    if letter in "bB":
        text = re.sub(r"[\x00-\x1f\x7f\udc80-\udcff]|\\(?=x)", lambda byte: f"\\x{ord(byte[0]) & 255:02X}", text)
    if letter in "BS":
        escapes = {'"': r"\"", "\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t"}
        text = '"' + "".join(escapes.get(one, one if one >= " " else f"\\u{ord(one):04x}") for one in text) + '"'
    return text


def spell_scalar(value: Column, of: DataType) -> Column:
    kind, text = of.typeName(), value.cast("string")
    if kind == "decimal":
        return value.try_cast("string")  # Unlike cast, it writes no exponent even if ANSI mode is off.
    if kind in ("float", "double"):
        # So few digits are the only ones that give the number.
        is_plain = text.rlike(rf"^-?[0-9.]{{1,{7 if kind == 'float' else 16}}}\z") | text.isin(NO_LITERALS)
        return F.when(value == 0, "0").when(is_plain, F.regexp_replace(text, r"\.0\z", "")).otherwise(marked(kind[0], text))
    if kind == "binary":
        return F.when(text.rlike(r"^[ -\[\]-~]*+\z"), text).otherwise(marked("b", F.hex(value)))
    if kind in TIMES:
        thousandths = F.regexp_replace(F.concat(text, F.when(text.contains("."), "00").otherwise("")), r"(\.(?:\d{3})+)0*\z", "$1")
        return F.regexp_replace(thousandths, r"^\+| 00:00:00\z", "")
    if kind not in [*NUMBERS, "boolean", "string", "void"]:
        raise Stop(f"a column has the type {of.simpleString()}, which this job cannot spell. Save it as text.")
    return text


def is_bare(value: Column, of: DataType) -> Column:
    """Tells whether JSON has a value's text without quotes."""
    if of.typeName() in ("float", "double"):
        return ~F.isnan(value) & (F.abs(value) != float("inf"))
    return F.lit(of.typeName() in [*NUMBERS, "boolean", "array", "map"])


def spell_json(value: Column, of: DataType) -> Column:
    """Spells a value as compact JSON."""

    def within(brackets: str, items: Column) -> Column:
        return F.concat(F.lit(brackets[0]), F.array_join(items, ","), F.lit(brackets[1]))

    def member(name: Column, json: Column) -> Column:
        is_string = name.rlike(f'^(?:"|{MARK}[BS])')
        return F.concat(F.when(is_string, name).otherwise(F.concat(F.lit('"'), F.regexp_replace(name, r'(["\\])', r"\\$1"), F.lit('"'))), F.lit(":"), json)

    if isinstance(of, ArrayType):
        json = within("[]", F.transform(value, lambda item: spell_json(item, of.elementType)))
    elif isinstance(of, MapType):
        json = within("{}", F.transform(F.map_entries(value), lambda it: member(spell_json(it.key, of.keyType), spell_json(it.value, of.valueType))))
    elif isinstance(of, StructType):
        json = within("{}", F.array(*[F.concat(json_string(F.lit(it.name)), F.lit(":"), spell_json(value[it.name], it.dataType)) for it in of]))
    elif of.typeName() == "binary":
        json = marked("B", F.hex(value))
    elif of.typeName() == "string":
        json = F.when(value.rlike(r"[\x00-\x08\x0b\x0c\x0e-\x1f]") | ~F.is_valid_utf8(value), marked("S", F.hex(value))).otherwise(json_string(value))
    else:
        json = F.when(is_bare(value, of), spell_scalar(value, of)).otherwise(json_string(spell_scalar(value, of)))
    return F.when(value.isNull(), "null").otherwise(json)


def spell(value: Column, of: DataType) -> Column:
    """Gives a value the text that it has in mrjoin, but for what is marked."""
    return F.when(value.isNotNull(), spell_json(value, of)) if isinstance(of, ArrayType | MapType) else spell_scalar(value, of)


def unmarked(text: Column) -> Column:
    return F.coalesce(in_python(lambda odd: re.sub(f"{MARK}(.)(.*?);", spell_marked, odd), F.when(text.contains(MARK), text)), text)
