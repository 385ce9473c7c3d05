def value_rules(kinds: set[str]) -> list[str]:
    """Returns the rules under which cells compare by value, if they are all of one kind."""
    if kinds == {"number"}:
        return ["number"]
    if kinds == {"truth"}:
        return ["ignore-case"]
    return ["instant"] if kinds and kinds <= {"date", "timestamp"} else []


def is_varied(rows: Rows, ref: Ref) -> bool:
    return rows.kinds(ref) == {"truth"} or any(origin.is_varied for origin in rows.origins[rows.place(ref)])


def key_rules(left: Rows, right: Rows, pair: Pair) -> Sequence[str]:
    """Has two columns that both have a kind compare by value, unless their rules say how else."""
    ones, others = left.kinds(pair.left), right.kinds(pair.right)
    if Form(pair.rules).has("number", "amount", "date", "instant", "exact", "digits", "ignore-punctuation"):
        return pair.rules
    if ones and others and (is_varied(left, pair.left) or is_varied(right, pair.right)):
        return value_rules(ones | others) or pair.rules
    return pair.rules
#if compare


def compared_rules(left: Rows, right: Rows, pair: Pair) -> Sequence[str]:
    """Without rules, a column is compared by value if either version has a kind."""
    ones, others = left.kinds(pair.left), right.kinds(pair.right)
    both = ones | others
    if pair.rules or "text" not in both:
        return key_rules(left, right, pair)
    wanted = {"amount": "number" in both, "instant": bool(both & {"date", "timestamp"}), "ignore-case": {"truth"} in (ones, others)}
    return [rule for rule, is_wanted in wanted.items() if is_wanted]
#end


def by_value(left: Rows, right: Rows, step: Step) -> Step:
    """Adds the rules that follow from the kinds of the real files' columns."""
#if compare
    step = step._replace(compared=[pair._replace(rules=compared_rules(left, right, pair)) for pair in step.compared])
    if step.how == "compare":
        return step._replace(on=[pair._replace(rules=compared_rules(left, right, pair)) for pair in step.on])
#end
    return step._replace(on=[pair._replace(rules=key_rules(left, right, pair)) for pair in step.on])
