PROOFS = {"amount": {"point", "comma"}, "instant": {"dmy", "mdy"}}


def is_in_doubt(kind: str, seen: list[Seen]) -> bool:
    return any(some.clue in DOUBTS[kind] for some in seen)


def proved(kind: str, seen: list[Seen]) -> str:
    """Returns the notation that some values prove, unless they prove none or both."""
    proofs = {some.clue for some in seen} & PROOFS[kind]
    return proofs.pop() if len(proofs) == 1 else ""


def answered(kind: str, *givers: Table | Step) -> str:
    """Returns the first answer that the user gave."""
    return next(filter(None, [giver.decimal if kind == "amount" else giver.date_order for giver in givers]), "")


def question(kind: str, what: str) -> Stop:
    if kind == "amount":
        return Stop(f"{what} has the likes of 1,200 or 1.200, which read in two ways. "
                    "Make the job with --decimal, or with --left-decimal or --right-decimal for one table.")
    return Stop(f"{what} could have the day or the month first. "
                "Make the job with --date-order, or with --left-date-order or --right-date-order for one table.")


def written_differently(what: str) -> Stop:
    return Stop(f"{what} has cells that write such values differently, which a Spark job cannot tell apart. "
                "Save them alike, or run the job with mrjoin itself.")


def text_of(origin: Origin, blanks: tuple[str, ...]) -> list[Seen]:
    """Surveys a column in its files, as a join or a filter may have dropped the values that settle it."""
#if add|unpivot
    if origin.is_made:
        return []
#end
    return survey(origin.frame, origin.column, blanks) if "text" in origin.kinds else []


def style_of(seen: list[Seen]) -> set[str]:
    return {letter for some in seen for letter in some.style}


def marks_in(style: set[str]) -> set[str]:
    return style - {"0", "3"}


def are_alike(one: set[str], other: set[str]) -> bool:
    """Files of one style likely come from one program in one country."""
    return marks_in(one) == marks_in(other) and not ("0" in one and "3" in other) and not ("3" in one and "0" in other)


def needs_of(kind: str, origin: Origin, step: Step, blanks: tuple[str, ...], what: str) -> set[str]:
    """Returns the notation of each file that has text which reads in two ways. It is "" where nothing settles that."""
    seen = text_of(origin, blanks)
    if not is_in_doubt(kind, seen):
        return set()
    given = answered(kind, origin.table, step, origin.step)
    for_table = answered(kind, origin.table)
    if origin.kinds == {"text"} and kind == "amount" and not for_table and (found := proved(kind, seen)):
        return {found}  # The files cannot differ, which spares a survey of each.
    seen = survey(origin.frame, origin.column, blanks, origin.file)
    files: dict[str, list[Seen]] = {}
    for some in seen:
        if some.clue in DOUBTS[kind] | PROOFS[kind]:
            files.setdefault(some.file, []).append(some)
    if kind == "amount" and "number" in origin.kinds:
        # The survey cannot tell JSON's numbers from its strings, so they must read alike.
        if given == "comma" or any(some.clue in ("comma", "1,200") for some in seen) or not given and len(files) > 1:
            raise written_differently(what)
        return {"point"}
    models = [(style_of(own), own) for own in files.values() if any(some.clue in PROOFS[kind] for some in own)]
    has_mixed_marks = len(files) > 1 and any(len(marks_in(style_of(own))) > 1 for own in files.values())
    needs = set()
    for own in [own for own in files.values() if is_in_doubt(kind, own)]:
        if not (found := proved(kind, own) or for_table):
            if models and has_mixed_marks:
                raise written_differently(what)
            own_style = style_of(own)
            found = proved(kind, [some for style, model in models if are_alike(style, own_style) for some in model])
        needs.add(found or given)
    return needs


def may_assume_point(origins: list[Origin], blanks: tuple[str, ...]) -> bool:
    """Is true where the likes of 1.200 are the only amounts. With a currency or semicolons, they are rather thousands."""
    amounts = [some for origin in origins for some in text_of(origin, blanks) if some.kind == "amount"]
#if reads-text
    if any(origin.table.separator == ";" for origin in origins):
        return False
#end
    return all(some.clue == "1.200" and not some.currency for some in amounts) and not any("number" in origin.kinds for origin in origins)


def settle(kind: str, origins: list[Origin], step: Step, what: str, blanks: tuple[str, ...] = ()) -> str:
    """Decides between point and comma, or between day and month first. All of a column's files must agree."""
    needs = {need for origin in origins for need in needs_of(kind, origin, step, blanks, what)}
#if add|unpivot
    if not needs and any(origin.is_cut for origin in origins):
        # No file shows the values that were cut out, so only the user can tell.
        needs = {answered(kind, step, origins[0].table, origins[0].step)}
        if "" in needs:
            raise question(kind, what)
#end
    if kind == "amount" and needs == {""} and may_assume_point(origins, blanks):
        return "point"
    if "" in needs:
        raise question(kind, what)
    numbers = [origin for origin in origins if origin.kinds == {"number"}]
#if add
    if needs == {"comma"} and any(origin.is_made for origin in numbers):
        raise written_differently(what)
#end
    if needs == {"comma"} and any(is_in_doubt(kind, survey(origin.frame, origin.column, blanks)) for origin in numbers):
        needs.add("point")
    if len(needs) > 1:
        raise written_differently(what)
    return needs.pop() if needs else "point" if kind == "amount" else ""
#if value-keys|condition


def settle_key(kind: str, rows: Rows, ref: Ref, step: Step) -> str:
    origins = rows.origins[rows.place(ref)]
    if rows.kinds(ref) == {"number"} or not is_in_doubt(kind, surveyed(rows, ref, step)):
        origins = []
    blanks = () if rows.is_result else tuple(step.blank_keys)
    if origins and origins[0].is_part:
        # No file has the combined text, so only these rows can tell.
        file = "" if rows.is_result else origins[0].file
        origins = [origins[0]._replace(frame=rows.frame, column=rows.column(ref), kinds={"text"}, file=file)]
    return settle(kind, origins, step, rows.mention(ref), blanks)
#end
#if ordering


def settle_typed(kind: str, typed: Seen, origins: list[Origin], step: Step, what: str) -> str:
    """Takes a test's value to be written as the column's text is."""
    if not is_in_doubt(kind, [typed]):
        return ""
    if not any("text" in origin.kinds for origin in origins):
        found = answered(kind, step) or ("point" if kind == "amount" else "")
    else:
        seen = [some for origin in origins for some in text_of(origin, ())]
        found = proved(kind, seen) or answered(kind, origins[0].table, step, origins[0].step)
        has_mixed_cells = any({"number", "text"} <= origin.kinds for origin in origins)
        if kind == "amount" and has_mixed_cells and answered(kind, origins[0].table, step, origins[0].step) != found:
            found = ""  # JSON's numbers prove nothing.
    if not found and typed.clue == "1.200" and may_assume_point(origins, ()):
        return "point"
    if not found:
        raise question(kind, f"the test on {what}")
    return found
#end
