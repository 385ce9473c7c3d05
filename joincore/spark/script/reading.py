def plain_amount(text: Column, mark: str) -> Column:
    """Does spelled_amount in the JVM, but for the currency. It is null for a text that is not plain."""
    unpadded = F.regexp_replace(F.translate(text, ",", "."), r"^(-?)0+(?=[0-9])", "$1")
    number = F.regexp_replace(unpadded, r"^-(?=[0.]+\z)", "")
    thousands = "," if mark == "point" else "."
    settled_number = F.translate(F.translate(text, thousands, ""), ",", ".") if mark else F.lit(IN_DOUBT)
    return F.when(text.rlike(r"^-?[1-9][0-9]{0,2}[.,][0-9]{3}\z"), settled_number).when(text.rlike(PLAIN_AMOUNT), number)


def seen_in_source(sheet: Sheet, source: Term) -> list[Seen] | None:
    """Surveys a column that the step has taken. Of other text, nothing is known."""
    if source.op != "column" or sheet.rows.place(source.column) >= len(sheet.taken.names):
        return None
    return surveyed(sheet.taken, source.column, sheet.step)


def notation_for(kind: str, sheet: Sheet, source: Term) -> tuple[str, str]:
    """Returns the notation of a term's text or, if nothing settles that, what to say in a row that needs one."""
    rows, step, ref = sheet.rows, sheet.step, source.column
    unsettled = str(question(kind, "a text that it reads"))
    if source.op != "column":
        return answered(kind, step), unsettled
    origins = rows.origins[rows.place(ref)]
    has_made_numbers = any(origin.is_made and "number" in origin.kinds for origin in origins)
    if kind == "amount" and (has_made_numbers or "text" not in rows.kinds(ref)):
        return "point", ""
    seen = seen_in_source(sheet, source)
    if seen is not None and not is_in_doubt(kind, seen):
        return "", unsettled
    try:
        return settle(kind, origins, step, rows.mention(ref)), unsettled
    except Stop as stop:
        return "", str(stop)


def spelled_cells(kind: str, notation: str, sheet: Sheet, source: Term, text: Column) -> Column:
    """Calls Python only if some text may not be plain."""
    spell_one = spelled_amount if kind == "amount" else spelled_date
    if source.op in LITERALS:
        return F.lit(spell_one(source.text, notation)).cast("string")
    plain = plain_amount(text, notation) if kind == "amount" else date_text(plain_instant(text))
    seen = seen_in_source(sheet, source)
    if seen is not None and all(some.is_plain or some.kind == "blank" or kind == "amount" != some.kind for some in seen):
        return plain
    [plain] = sheet.let(plain)
    return F.coalesce(plain, in_python(lambda odd: spell_one(odd, notation), F.when(plain.isNull(), text)))


def as_amounts(sheet: Sheet, source: Term, text: Column, otherwise: Value) -> Value:
    mark, unsettled = notation_for("amount", sheet, source)
    [found] = sheet.let(spelled_cells("amount", mark, sheet, source, text))
    currency = F.coalesce(F.split_part(found, F.lit(" "), F.lit(2)).try_cast("long"), no_currency())
    amount = Value(F.substring_index(found, " ", 1), F.lit(Gives.NUMBER.value), currency, F.when(found == IN_DOUBT, FATAL + unsettled))
    return either(found.isNotNull(), amount, otherwise)


def as_dates(sheet: Sheet, source: Term, text: Column, otherwise: Value) -> Value:
    order, unsettled = notation_for("instant", sheet, source)
    [found] = sheet.let(spelled_cells("instant", order, sheet, source, text))
    too_fine = FATAL + "a date is in the year 0 or finer than a microsecond. Run the job with mrjoin itself."
    fault = F.when(found == IN_DOUBT, FATAL + unsettled).when(found == TOO_FINE, too_fine)
    return either(found.isNotNull(), Value(found, F.lit(Gives.DATE.value), no_currency(), fault), otherwise)


def as_truths(sheet: Sheet, source: Term, text: Column, otherwise: Value) -> Value:
    [amount] = sheet.let(spelled_cells("amount", "point", sheet, source, text))
    word = F.lower(trimmed(text))
    by_amount = truth_text(F.substring_index(amount, " ", 1).rlike("[1-9]"))
    [found] = sheet.let(F.when(word.isin("true", "false"), F.upper(word)).otherwise(by_amount))
    return either(found.isNotNull(), plain_value(found, Gives.TRUTH), otherwise)


def unreadable(sheet: Sheet, source: Term, text: Column, wanted: Gives) -> Value:
    if wanted & Gives.TEXT:
        return plain_value(text, Gives.TEXT)
    where = f" in {sheet.rows.mention(source.column)}" if source.op == "column" else ""
    problem = {Gives.DATE: "not a date", Gives.TRUTH: "neither true nor false"}.get(wanted, "not an amount")
    fault = F.concat(F.lit("'"), F.substring(text, 1, 80), F.lit(f"'{where} is {problem}"))
    return plain_value(F.lit(""), wanted)._replace(fault=fault)


def read_value(sheet: Sheet, source: Term, given: Value, wanted: Gives) -> Value:
    """Makes a value the first of some types that it can be."""
    # What a formula of this step has written is spelled as it should be.
    is_own = source.op == "column" and seen_in_source(sheet, source) is None
    if wanted == Gives.TEXT or is_own and wanted in MADE_KINDS and sheet.rows.kinds(source.column) == MADE_KINDS[wanted]:
        return given._replace(gives=F.lit(wanted.value), currency=no_currency())
    value = unreadable(sheet, source, given.text, wanted)
    for gives, read_as_such in [(Gives.TRUTH, as_truths), (Gives.DATE, as_dates), (Gives.NUMBER, as_amounts)]:
        if wanted & gives:
            value = read_as_such(sheet, source, given.text, value)
    if wanted == Gives.NUMBER and source.gives & Gives.TRUTH:
        count = F.when(given.text == "TRUE", "1").otherwise("0")
        value = either(is_of(given, Gives.TRUTH), plain_value(count, wanted), value)
    value = either(is_blank(given), plain_value(F.lit(""), wanted), value)
    stays = given.fault.isNotNull() | is_of(given, wanted & ~Gives.TEXT)
    return Value(*sheet.let(*either(stays, given, value)))
