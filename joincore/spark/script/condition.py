class Scale(NamedTuple):
    """What the columns of a condition hold, and the type of their values."""

    kind: str  # amount, instant, or date for an instant without its time.
    number: DecimalType


def surveyed(rows: Rows, ref: Ref, step: Step) -> list[Seen]:
#if blank-keys
    return survey(rows.frame, rows.column(ref), tuple(step.blank_keys))
#else
    return survey(rows.frame, rows.column(ref))
#end


def scale_of(left: Rows, right: Rows, pairs: Sequence[Pair], step: Step, limit: str = "0", is_time: bool = False) -> Scale:
    """Reads a condition's columns as what most of their values are, and stops at any other."""
    columns = [(left, pairs[0].left)] + [(right, pair.right) for pair in pairs]
    seen = [some for rows, ref in columns for some in surveyed(rows, ref, step)]
    amounts, instants = (sum(some.rows for some in seen if some.kind == kind) for kind in ("amount", "instant"))
    kind = pairs[0].rules[0] if pairs[0].rules else "instant" if instants > amounts or is_time and not amounts else "amount"
    for rows, ref in columns:
        expect_only("amount" if kind == "amount" else "instant", surveyed(rows, ref, step), rows.mention(ref),
                    "Mend or empty such cells, or make the job with --blank-keys.")
    return Scale(kind, decimal_type(seen + [describe(limit)], left.mention(pairs[0].left), spare=1))


def on_scale(whole: Rows, kept: Rows, ref: Ref, scale: Scale, step: Step) -> Column:
    """Returns a column's values. Rows that a test has dropped still tell how they are written."""
    notation, cell = settle_key("amount" if scale.kind == "amount" else "instant", whole, ref, step), kept.cell(ref)
#if blank-keys
    cell = F.when(~trimmed(cell).isin(*step.blank_keys), cell)
#end
    return values(cell, scale.kind, notation, surveyed(kept, ref, step)).try_cast(scale.number)
