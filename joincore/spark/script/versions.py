MOST_TRIED = 256  # An old row is held against no more of the free new ones.


#if compared-amounts
def currencies_of(rows: Rows, ref: Ref, form: Form, step: Step) -> Column:
    """Returns the currency of each cell that a comparison reads as an amount, and else 0."""
    cell = rows.cell(ref)
    if not form.has("amount") or form.has("exact", "digits"):
        return F.lit(0)
#if ignore-punctuation
    if form.has("ignore-punctuation"):
        on_text = Form([rule for rule in form.rules if rule.startswith("ignore-")])
        return currency_of(in_python(lambda text: text if as_money(text, "").amount else compared(text, on_text), cell))
#end
    has_currency = rows.kinds(ref) != {"number"} and any(some.currency for some in surveyed(rows, ref, step))
    return currency_of(cell) if has_currency else F.lit(0)


#end
#if tolerance
def with_amounts(given: Step, step: Step) -> Step:
    """Has each column that was given no rules read as amounts too. If that is only for the tolerance, it may hold codes."""
    return step._replace(compared=[pair if own.rules or "amount" in pair.rules else pair._replace(rules=[*pair.rules, "amount", "codes"])
                                   for own, pair in zip(given.compared, step.compared)])


def are_numbers(cell: Column, form: Form) -> Column:
    """Marks the cells that the rule amount or number reads."""
    if not form.has("amount", "number") or form.has("exact"):
        return F.lit(False)

    def amount_in(text: str) -> str | None:
        is_read = form.has("digits", "ignore-punctuation") or value_key(text.strip(SPACE), form)
        return is_read and as_money(compared(text, form), "point").amount or None

    return in_python(amount_in, cell).isNotNull()


def are_close(old: Row, new: Row, tolerance: str) -> bool:
    if not tolerance or not old.is_number or not new.is_number:
        return False
    one, other = (as_money(cell.copy, "point").amount for cell in (old, new))
    return bool(one and other and abs(Fraction(one) - Fraction(other)) <= Fraction(tolerance))


#end
def compared_cells(whole: list[Rows], rows: Rows, side: int, step: Step) -> Column:
    """Returns all that a comparison needs to know about the cells of a row."""
    wanted = forms_of(whole, step.compared, side, step)
    cells = [[copy.alias("copy")] for copy in key_parts(rows, wanted)]
#if compared-amounts
    for fields, pair, (cell, form) in zip(cells, step.compared, wanted):
        fields.append(currencies_of(whole[side], (pair.left, pair.right)[side], form, step).cast("long").alias("currency"))
#if tolerance
        fields.append((are_numbers(cell, form) if step.tolerance else F.lit(False)).alias("is_number"))
        fields.append((trimmed(cell) if form.has("codes") else F.lit("")).alias("code"))
#end
#end
    return F.array(*[F.struct(*fields) for fields in cells])


def is_changed(old: Row, new: Row, step: Step) -> bool:
    """Compares two of those cells."""
#if compared-amounts
    if old.currency and new.currency and not old.currency & new.currency:
        return True
#end
#if tolerance
    if old.code != new.code and any(re.fullmatch("0[0-9]+", cell.code) for cell in (old, new)):
        return True  # The likes of 007 are no amounts.
    return old.copy != new.copy and not are_close(old, new, step.tolerance)
#else
    return bool(old.copy != new.copy)
#end


def are_changed(old: Column, new: Column, step: Step) -> Column:
    """Does is_changed for two columns, in the JVM unless there is a tolerance. It is null where a row has no partner."""
#if tolerance
    if step.tolerance:
        return F.udf(lambda one, other: is_changed(one, other, step) if one and other else None, "boolean")(old, new)
#end
#if compared-amounts
    return (old["copy"] != new["copy"]) | clashes(old["currency"], new["currency"])
#else
    return old["copy"] != new["copy"]
#end


def differences(left: Rows, step: Step) -> tuple[Column, Column]:
    """Returns whether a joined row of a comparison is kept, and the names of the columns in which it differs."""
    old, new = F.col("left_cells"), F.col("right_cells")
    differs = {left.place(pair.left): are_changed(old[i], new[i], step) for i, pair in enumerate(step.compared)}
    names = F.concat_ws("; ", *[F.when(is_other, left.names[place]) for place, is_other in differs.items()])
    if step.changed is not None:
        return differs[left.place(step.changed)], names
    return F.greatest(F.col("has_left").isNull(), F.col("has_right").isNull(), *differs.values()), names


def pair_versions(rows: list[Row], step: Step) -> list[tuple[int, int]]:
    """Pairs off one key's rows, first those that are the same. Returns each old row's rank with its partner's, or with 0."""
    olds, news = ({row.rank: row.cells for row in sorted(rows, key=lambda row: row.rank) if row.side == side} for side in (0, 1))
    pairs = []

    def pair_same(likeness: Callable[[Row], str]) -> None:
        alike: dict[tuple[str, ...], deque[int]] = {}
        for new, cells in news.items():
            alike.setdefault(tuple(map(likeness, cells)), deque()).append(new)
        for old, cells in list(olds.items()):
            free = alike.get(tuple(map(likeness, cells)), deque())
            for _, new in zip(range(MOST_TRIED), free):
                if not any(is_changed(one, other, step) for one, other in zip(cells, news[new])):
                    pairs.append((old, new))
                    free.remove(new)
                    del olds[old], news[new]
                    break

    pair_same(lambda cell: cell.copy)
#if tolerance
    if step.tolerance:
        pair_same(lambda cell: "" if cell.is_number else cell.copy)
#end
    rest = iter(news)
    return pairs + [(old, next(rest, 0)) for old in olds]


def paired_versions(left: DataFrame, right: DataFrame, step: Step) -> tuple[DataFrame, DataFrame]:
    """Gives the two rows of each pair a key of their own. Python sees only the keys that repeat."""
    left, right = left.withColumn("rank", rank()), right.withColumn("rank", rank())
    one, other = (frame.select("key", F.struct(F.lit(side).alias("side"), "rank", "cells").alias("row"))
                  for side, frame in enumerate((left, right)))
    pair = F.udf(lambda rows: pair_versions(rows, step), "array<struct<rank int, partner int>>")
    repeated = one.union(other).groupBy("key").agg(F.collect_list("row").alias("rows")).where(F.size("rows") > 2)
    pairs = repeated.select("key", F.inline(pair("rows")))
    return narrowed(left.join(pairs, ["key", "rank"], "left"), F.coalesce("partner", "rank")), narrowed(right, F.col("rank"))
