Function = Callable[[Sheet, Term, list[Value]], Outcome]
# These give a blank if any argument is one, so that a missing price never becomes 0.
UNLESS_BLANK: dict[str, Function] = {
    "*": do_product, "/": do_quotient, "negate": do_sign, "ABS": do_sign, "VALUE": do_sign, "ROUND": do_round,
    "LEFT": do_end, "RIGHT": do_end, "MID": do_middle, "TEXTBEFORE": do_cut_at_mark, "TEXTAFTER": do_cut_at_mark,
    "YEAR": do_date_part, "MONTH": do_date_part, "DAY": do_date_part, "DATE": do_date, "DAYS": do_days,
    "days-between": do_days_between, "show-number": do_show_number, "show-date": do_show_date,
}
FUNCTIONS: dict[str, Function] = {
    **UNLESS_BLANK, **dict.fromkeys(ORDERS, do_comparison),
    "+": do_sum, "-": do_sum, "add-days": do_add_days, "MIN": do_extreme, "MAX": do_extreme,
    "AND": do_logic, "OR": do_logic, "NOT": do_logic, "ISBLANK": do_is_blank,
    "&": do_concatenate, "LEN": do_length, "UPPER": do_case, "LOWER": do_case, "TRIM": do_trim,
    "SUBSTITUTE": do_substitute, "REGEXEXTRACT": do_extract,
}


def called(sheet: Sheet, term: Term, args: list[Value]) -> Value:
    """Hands on the fault of the first argument that has one."""
    text, fault, currency = FUNCTIONS[term.op](sheet, term, args)
    fault = no_text() if fault is None else fault
    currency = no_currency() if currency is None else currency
    if term.op in UNLESS_BLANK:
        are_filled = F.array_min(F.array(*[arg.text != "" for arg in args]))
        text = F.when(are_filled, text).otherwise("")
        fault = F.when(are_filled, fault)
        currency = F.when(are_filled, currency).otherwise(no_currency())
    text, currency, fault = sheet.let(text, currency, F.coalesce(*[arg.fault for arg in args], fault))
    return Value(F.coalesce(text, F.lit("")), F.lit(term.gives.value), currency, F.coalesce(fault, F.when(text.isNull(), TOO_WIDE)))


def chosen(term: Term, args: list[Value]) -> Value:
    """Every branch is worked out in every row, but only the chosen one's fault counts."""
    first = args[0]
    if term.op == "IF":
        return either(first.fault.isNotNull(), first, either(first.text == "TRUE", args[1], args[2]))
    if term.op == "IFERROR":
        return either(first.fault.isNull() | first.fault.startswith(FATAL), first, args[1])
    value = plain_value(F.lit(""), Gives.NOTHING)
    for arg in reversed(args):
        value = either(arg.fault.isNotNull() | ~is_blank(arg), arg, value)
    return value


def side_by_side(sheet: Sheet, terms: Sequence[Term]) -> list[Value]:
    """Lets terms share their layers, as none of them needs another."""
    start = deepest = sheet.depth
    found = []
    for term in terms:
        sheet.depth = start
        found.append(worked_out(sheet, term))
        deepest = max(deepest, sheet.depth)
    sheet.depth = deepest
    return found


def worked_out(sheet: Sheet, term: Term) -> Value:
    if term.op in LITERALS:
        return plain_value(F.lit(term.text), term.gives)
    if term.op == "column":
        cell, blanks = sheet.rows.cell(term.column), sheet.step.blank_keys
        return plain_value(F.when(trimmed(cell).isin(*blanks), "").otherwise(cell) if blanks else cell, Gives.TEXT)
    args = side_by_side(sheet, term.args)
    if term.op == "read":
        return read_value(sheet, term.args[0], args[0], term.gives)
    if branches_of(term):
        return Value(*sheet.let(*chosen(term, args)))
    return called(sheet, term, args)
