def order_of(one: Column, other: Column) -> Column:
    return F.when(one < other, -1).when(one > other, 1).when(one == other, 0)


def order_by_value(one: Column, other: Column, gives: Gives) -> Column:
    """Takes the texts of two numbers or of two dates. It is null for numbers that are too wide."""
    first, second, *_ = aligned(one, other) if gives == Gives.NUMBER else on_one_clock(one, other)
    return order_of(first, second)


def do_comparison(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    """Compares texts in any letter case, without the spaces around them."""
    one, other = args
    order = F.when(is_blank(one) != is_blank(other), 2).when(is_blank(one), 0)
    for gives in (Gives.NUMBER, Gives.DATE):
        if all(arg.gives & gives for arg in term.args):
            order = order.when(is_of(one, gives) & is_of(other, gives), order_by_value(one.text, other.text, gives))
    [order] = sheet.let(order.otherwise(order_of(in_lower_case(trimmed(one.text)), in_lower_case(trimmed(other.text)))))
    return Outcome(truth_text(order.isin(ORDERS[term.op])), mixing(one.currency, other.currency))


def do_extreme(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    """Passes over blanks, and takes the first of equal values."""
    wanted = -1 if term.op == "MIN" else 1
    best, currency, named, fault = args[0].text, args[0].currency, args[0].currency, no_text()
    for arg in args[1:]:
        is_better = order_by_value(arg.text, best, term.gives) == wanted
        [wins] = sheet.let(F.when(best == "", True).when(arg.text == "", False).otherwise(is_better))
        best, currency, named, fault = sheet.let(
            F.when(wins, arg.text).when(~wins, best),
            F.when(wins, arg.currency).otherwise(currency),
            F.when(arg.currency != 0, arg.currency).otherwise(named),
            F.coalesce(fault, mixing(named, arg.currency)))
    return Outcome(best, fault, currency)


def do_logic(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    holds = F.array(*[arg.text == "TRUE" for arg in args])
    return Outcome(truth_text({"AND": F.array_min(holds), "OR": F.array_max(holds), "NOT": ~F.array_max(holds)}[term.op]))


def do_is_blank(sheet: Sheet, term: Term, args: list[Value]) -> Outcome:
    return Outcome(truth_text(is_blank(args[0])))
