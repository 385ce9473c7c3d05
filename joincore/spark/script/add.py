MADE_KINDS = {Gives.NUMBER: {"number"}, Gives.DATE: {"date", "timestamp"}, Gives.TRUTH: {"truth"}, Gives.TEXT: {"text"}}


def columns_in(term: Term) -> list[Ref]:
    return [term.column] if term.op == "column" else [ref for arg in term.args for ref in columns_in(arg)]


def made_kinds(gives: Gives) -> set[str]:
    """A formula that may hand on a cell as it stands says nothing of its kind."""
    if gives & Gives.CELL:
        return set()
    return {kind for one, kinds in MADE_KINDS.items() if gives & one for kind in kinds}


def cut_origins(rows: Rows, term: Term) -> list[Origin]:
    """Has a text that is taken or cut from cells follow their notation."""
    if term.gives & BY_VALUE or term.gives == Gives.TRUTH:
        return []
    places = dict.fromkeys(rows.place(ref) for ref in columns_in(term))
    return [origin._replace(is_part=True, is_cut=True) for place in places for origin in rows.origins[place] if not origin.is_made]


def add_formula(sheet: Sheet, name: str, formula: Term) -> Column:
    """Gives the sheet's rows a last column. Returns why a row has no value in it."""
    rows = sheet.rows
    term = typed_term(formula, rows, sheet.step)
    column, kinds = f"c{len(rows.names)}", made_kinds(term.gives)
    sheet.begin([rows.column(ref) for ref in columns_in(term)])
    value = worked_out(sheet, term)
    sheet.put({column: value.text})
#if writes-typed
    sheet.put({f"v{len(rows.names)}": made_value(F.col(column), kinds)})
#end
#if keeps-types
    rows = replace(rows, types=[*rows.types, {None}])
#end
    origins = cut_origins(rows, term)
    if kinds:
        origins.append(made_origin(rows.frame, column, sheet.step, kinds))
    sheet.rows = replace(rows, names=[*rows.names, name], origins=[*rows.origins, origins])
    return F.when(value.fault.isNotNull(), F.struct(F.lit(name).alias("name"), value.fault.alias("reason")))


def with_formulas(taken: Rows, step: Step) -> Rows:
    """Checks all rows before any is written. A column that a formula replaces stays until a later step leaves it out."""
    sheet = Sheet(taken, step)
    faults = [add_formula(sheet, name, formula) for name, formula in step.add]
#if writes-typed
    columns = [f"{part}{place}" for part in "cv" for place in range(len(sheet.rows.names))]
#else
    columns = [f"c{place}" for place in range(len(sheet.rows.names))]
#end
    frame = sheet.frame().select("order", *columns, F.coalesce(*faults).alias("fault"))
    rows = replace(sheet.rows, frame=frame, is_normal=False).stored()
    if fault := rows.frame.dropna(subset="fault").select(F.min_by("fault", "order")).collect()[0][0]:
        if fault.reason.startswith(FATAL):
            raise Stop(f"in the formula for {fault.name!r}, {fault.reason.removeprefix(FATAL)}")
        reason = " ".join(fault.reason.splitlines())
        raise Stop(f"the formula for {fault.name!r} has no value for a row, as {reason}. "
                   "Mend such cells, or wrap the formula in IFERROR to leave its cell blank in such rows.")
    return replace(rows, frame=rows.frame.drop("fault"))
