#if ordering
def in_order(rows: Rows, test: tuple[Ref, str, str], step: Step) -> Column:
    """Compares cells as what the test's value is. Other cells do not pass."""
    ref, sign, text = test
    typed = describe(text)
    kind = plainest([typed])
    seen = surveyed(rows, ref, step)
    what = rows.mention(ref)
    notation = typed_notation = ""
    if kind in DOUBTS:
        origins = rows.origins[rows.place(ref)]
#if add|unpivot
        needs_none = any(origin.is_cut for origin in origins) and not is_in_doubt(kind, seen)
        notation = settle(kind, [] if needs_none else origins, step, what)
#else
        notation = settle(kind, origins, step, what)
#end
        typed_notation = settle_typed(kind, typed, origins, step, what)
    own_day = ":" not in text
    value = orderly(values(filled(rows, ref, step), kind, notation, seen, own_day), kind, seen + [typed], what)
    limit = orderly(F.lit(as_value(text, kind, typed_notation)), kind, seen + [typed], what)
    return {"<": value < limit, "<=": value <= limit, ">": value > limit, ">=": value >= limit}[sign]


def in_other_currency(rows: Rows, test: tuple[Ref, str, str], step: Step) -> Column | None:
    """Marks the cells that a test cannot judge, if there are any."""
    ref, _, text = test
    wanted = describe(text).currency
    if all(shared_currency([wanted, some.currency]) for some in surveyed(rows, ref, step)):
        return None
    return clashes(currency_of(filled(rows, ref, step)), F.lit(wanted))


#end
#if text-tests
def form_for(rows: Rows, ref: Ref, sign: str, text: str) -> Form:
    """Says how a test with = != or ~ compares."""
    if sign == "~":
        return Form(["ignore-case"])
#if any-kind
    if rows.kinds(ref) == {"number"} and not as_money(text, "").currency:
        return Form(["amount", "number"])
    return Form(value_rules(rows.kinds(ref)))
#else
    return Form()
#end


#end
def filtered(rows: Rows, tests: Sequence[tuple[Ref, str, str]], step: Step) -> Rows:
    """Keeps the rows that pass all the tests."""
    frame = rows.frame
#if text-tests
    on_text = [(ref, sign, text, form_for(rows, ref, sign, text)) for ref, sign, text in tests if sign[0] not in "<>"]
    for copy, (ref, sign, text, form) in zip(hidden_copies(rows, [(rows.cell(ref), form) for ref, _, _, form in on_text]), on_text):
        value = F.lit(compared(text, form))
#if blank-keys
        copy = blanked(copy, rows.cell(ref), form, step.blank_keys)
        if sign != "~":
            value = blanked(value, F.lit(text), form, step.blank_keys)
#end
        frame = frame.where({"=": copy == value, "!=": copy != value, "~": copy.contains(value)}[sign])
#end
#if ordering
    unjudged = []
    for test in [test for test in tests if test[1][0] in "<>"]:
        passes = in_order(rows, test, step)
        if (clash := in_other_currency(rows, test, step)) is not None:
            passes |= clash  # The other tests say whether that matters.
            unjudged.append((test, clash))
        frame = frame.where(passes)
    for (ref, _, text), clash in unjudged:
        if found := frame.where(clash).select(rows.cell(ref)).first():
            raise Stop(f"{rows.mention(ref)} holds {found[0]!r}, which is in another currency than the {text!r} of its test. "
                       "Keep one currency with another test, or convert the amounts first.")
#end
    return replace(rows, frame=frame)
