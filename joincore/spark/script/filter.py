#if ordering
def in_order(rows: Rows, test: tuple[Ref, str, str], step: Step) -> Column:
    """Compares as amounts if the test's value is one, else as instants. Other cells do not pass."""
    ref, sign, text = test
    typed, seen = describe(text), survey(rows.frame, rows.column(ref))
    clues = in_files(rows, ref) + ([typed] if is_in_doubt(typed.kind, [typed]) else [])
    notation = settle(typed.kind, clues, rows, ref, step)
    number = decimal_type([typed] + [some for some in seen if some.kind == typed.kind], rows.mention(ref))
    value = values(rows.cell(ref), typed.kind, notation, seen).cast(number)
    limit = F.lit(as_value(text, typed.kind, notation)).cast(number)
    return {"<": value < limit, "<=": value <= limit, ">": value > limit, ">=": value >= limit}[sign]


#end
def filtered(rows: Rows, tests: Sequence[tuple[Ref, str, str]], step: Step) -> Rows:
    """Keeps the rows that pass all the tests."""
    frame = rows.frame
#if ordering
    for test in tests:
        if test[1][0] in "<>":
            frame = frame.where(in_order(rows, test, step))
#end
#if text-tests
    on_text = [(ref, sign, text, Form(["ignore-case"] if sign == "~" else [])) for ref, sign, text in tests if sign[0] not in "<>"]
    for copy, (_, sign, text, form) in zip(hidden_copies(rows, [(rows.cell(ref), form) for ref, _, _, form in on_text]), on_text):
        value = compared(text, form)
        frame = frame.where({"=": copy == value, "!=": copy != value, "~": copy.contains(value)}[sign])
#end
    return replace(rows, frame=frame)
