def key_rules(left: Rows, right: Rows, pair: Pair) -> Sequence[str]:
    """Has two columns that both have a kind compare by value, unless their rules say how else."""
    kinds = left.kinds(pair.left), right.kinds(pair.right)
    origins = left.origins[left.place(pair.left)] + right.origins[right.place(pair.right)]
    if Form(pair.rules).has("number", "amount", "date", "instant", "exact", "digits", "ignore-punctuation"):
        return pair.rules
    if kinds == ({"truth"}, {"truth"}):
        return [*pair.rules, "ignore-case"]
    if kinds == ({"number"}, {"number"}) and any(origin.is_varied for origin in origins):
        return [*pair.rules, "number"]
    return pair.rules
#if compare


def compared_rules(left: Rows, right: Rows, pair: Pair) -> Sequence[str]:
    """Without rules, a column is compared by value if either version has a kind."""
    kinds = left.kinds(pair.left), right.kinds(pair.right)
    if pair.rules or "text" not in kinds[0] | kinds[1]:
        return key_rules(left, right, pair)
    if {"number"} in kinds:
        return ["amount"]
    if {"truth"} in kinds:
        return ["ignore-case"]
    return ["instant"] if any(own and own <= {"date", "timestamp"} for own in kinds) else []
#end


def by_value(left: Rows, right: Rows, step: Step) -> Step:
    """Adds the rules that follow from the kinds of the real files' columns."""
#if compare
    step = step._replace(compared=[pair._replace(rules=compared_rules(left, right, pair)) for pair in step.compared])
#end
    return step._replace(on=[pair._replace(rules=key_rules(left, right, pair)) for pair in step.on])
