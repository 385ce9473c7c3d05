# How a formula reads each cell depends on the real files, so the job settles that when it runs, by mrjoin's rules.
BY_VALUE = Gives.NUMBER | Gives.DATE
ORDERS = {"=": [0], "<>": [-1, 1, 2], "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1]}  # 2 is a blank against a value.
LITERALS = {"number": Gives.NUMBER, "truth": Gives.TRUTH, "text": Gives.TEXT}
# Functions, what their arguments are read as, and what they give. The last type holds for further arguments.
SIGNATURES = {name: (takes, gives) for names, takes, gives in [
    ("* / negate ROUND ABS VALUE", [Gives.NUMBER], Gives.NUMBER),
    ("AND OR NOT", [Gives.TRUTH], Gives.TRUTH),
    ("ISBLANK", [Gives.NOTHING], Gives.TRUTH),
    ("& UPPER LOWER TRIM REGEXEXTRACT", [Gives.TEXT], Gives.TEXT),
    ("LEFT RIGHT MID", [Gives.TEXT, Gives.NUMBER], Gives.TEXT),
    ("LEN", [Gives.TEXT], Gives.NUMBER),
    ("SUBSTITUTE", [Gives.TEXT, Gives.TEXT, Gives.TEXT, Gives.NUMBER], Gives.TEXT),
    ("TEXTBEFORE TEXTAFTER", [Gives.TEXT, Gives.TEXT, Gives.NUMBER], Gives.TEXT),
    ("YEAR MONTH DAY DAYS", [Gives.DATE], Gives.NUMBER),
    ("DATE", [Gives.NUMBER], Gives.DATE),
    ("show-number", [Gives.NUMBER], Gives.TEXT),
    ("show-date", [Gives.DATE], Gives.TEXT),
] for name in names.split()}


def branches_of(term: Term) -> Sequence[Term]:
    """Returns the arguments of which a choice gives one."""
    if term.op == "IF":
        return term.args[1:]
    return term.args if term.op in ("IFERROR", "COALESCE") else []


def given_by(terms: Sequence[Term]) -> Gives:
    gives = Gives.NOTHING
    for term in terms:
        gives |= term.gives
    return gives


def with_branches(choice: Term, branches: Sequence[Term]) -> Term:
    return choice._replace(args=[*choice.args[: -len(branches)], *branches], gives=given_by(branches))


def read_as(term: Term, wanted: Gives) -> Term:
    if term.op == "read" and term.gives & Gives.TEXT:
        term = term.args[0]
    return Term("read", [term], gives=wanted)


def converted_from(term: Term, unwanted: Gives, wanted: Gives) -> Term:
    """Converts within the branches of a choice, where each cell still knows its column."""
    if not term.gives & unwanted:
        return term
    if branches := branches_of(term):
        return with_branches(term, [converted_from(branch, unwanted, wanted) for branch in branches])
    return read_as(term, wanted)


def converted(term: Term, wanted: Gives) -> Term:
    if not wanted:
        return term
    if wanted == Gives.TEXT and term.op == "read" and term.args[0].op == "column":
        return term.args[0]  # A number cell is cut as it is written.
    if wanted == Gives.TEXT:
        return converted_from(term, BY_VALUE | Gives.TRUTH, wanted)
    if wanted & Gives.TEXT:
        return converted_from(term, Gives.TEXT | Gives.CELL | Gives.TRUTH, wanted)
    return converted_from(term, ~wanted, wanted)


def signed(call: Term, takes: list[Gives], gives: Gives) -> Term:
    args = [converted(arg, takes[min(i, len(takes) - 1)]) for i, arg in enumerate(call.args)]
    return call._replace(args=args, gives=gives)


def typed_column(column: Term, kinds: set[str]) -> Term:
    cells = column._replace(gives=Gives.CELL)
    if kinds == {"number"}:
        return read_as(cells, Gives.NUMBER)
    if kinds and kinds <= {"date", "timestamp"}:
        return read_as(cells, Gives.DATE)
    return read_as(cells, Gives.TRUTH) if kinds == {"truth"} else cells


def typed_choice(choice: Term) -> Term:
    """Reads the cells of one branch as the values of another."""
    if choice.op == "IF":
        test, then, *otherwise = choice.args
        otherwise = otherwise or [Term("truth", text="FALSE", gives=Gives.TRUTH)]
        choice = choice._replace(args=[converted(test, Gives.TRUTH), then, *otherwise])
    branches = branches_of(choice)
    if not (wanted := given_by(branches) & BY_VALUE):
        return with_branches(choice, branches)
    # What stands in for an error is often the cell that could not be read.
    takes = [wanted, wanted | Gives.TEXT] if choice.op == "IFERROR" else [wanted] * len(branches)
    return with_branches(choice, [converted_from(branch, Gives.CELL, to) for branch, to in zip(branches, takes)])


def compared_as(test: Term) -> Gives:
    both = given_by(test.args)
    if both & BY_VALUE == BY_VALUE and not both & Gives.TEXT:
        return Gives.DATE
    if both & BY_VALUE:
        return both & (BY_VALUE | Gives.TEXT)
    return Gives.TEXT if test.op in ("=", "<>") else BY_VALUE | Gives.TEXT


def gives_dates(term: Term, rows: Rows, step: Step) -> bool:
    """Is for a term that could be either an amount or a date."""
    if term.op == "column":
        return holds_dates(rows, term.column, step)
    if term.op == "text":
        return is_only_a_date(term.text)
    if branches := branches_of(term):
        return any(gives_dates(branch, rows, step) for branch in branches)
    return term.gives == Gives.DATE


def typed_sum(call: Term, rows: Rows, step: Step) -> Term:
    first, second = (gives_dates(arg, rows, step) for arg in call.args)
    if not first and not second:
        return signed(call, [Gives.NUMBER], Gives.NUMBER)
    if call.op == "-" and second:
        return signed(Term("days-between", call.args), [Gives.DATE], Gives.NUMBER)
    if first and second:
        raise Stop("a formula adds two dates. Add days to a date, or take one date from another.")
    date, days = call.args[::-1] if second else call.args
    if call.op == "-":
        days = signed(Term("negate", [days]), [Gives.NUMBER], Gives.NUMBER)
    return signed(Term("add-days", [date, days]), [Gives.DATE, Gives.NUMBER], Gives.DATE)


def typed_term(term: Term, rows: Rows, step: Step) -> Term:
    """Says what each part of a formula gives, and puts a `read` wherever that is not what its use demands."""
    if term.op in LITERALS:
        return term._replace(gives=LITERALS[term.op] if term.text else Gives.NOTHING)
    if term.op == "column":
        return typed_column(term, rows.kinds(term.column))
    call = term._replace(args=[typed_term(arg, rows, step) for arg in term.args])
    if branches_of(call):
        return typed_choice(call)
    if call.op in ORDERS:
        return signed(call, [compared_as(call)], Gives.TRUTH)
    if call.op in ("+", "-"):
        return typed_sum(call, rows, step)
    if call.op in ("MIN", "MAX"):
        wanted = Gives.DATE if any(gives_dates(arg, rows, step) for arg in call.args) else Gives.NUMBER
        return signed(call, [wanted], wanted)
    return signed(call, *SIGNATURES[call.op])
