class Scale(NamedTuple):
    """What the columns of a condition hold, and the type of their values."""

    kind: str  # amount, time, address, instant, or date for an instant without its time.
    number: DecimalType
    own_days: list[bool]  # For each side, whether it is to meet plain dates.


def usual_kind(seen: list[Seen], is_time: bool) -> str:
    """Of the kinds that fit equally many values, the first counts."""
    counts = {kind: sum(some.rows for some in seen if some.fits(kind)) for kind in ("address", "instant", "amount", "time")}
    if not any(counts.values()):
        return "instant" if is_time else "amount"
    return max(counts, key=lambda kind: counts[kind])


def left_refs(pairs: Sequence[Pair]) -> list[Ref]:
    return list(dict.fromkeys(pair.left for pair in pairs))


def seen_in(left: Rows, right: Rows, pairs: Sequence[Pair], step: Step) -> tuple[list[Seen], list[Seen]]:
    ones = [some for ref in left_refs(pairs) for some in surveyed(left, ref, step)]
    return ones, [some for pair in pairs for some in surveyed(right, pair.right, step)]


def scale_of(whole: list[Rows], kept: list[Rows], pairs: Sequence[Pair], step: Step, limit: str = "0", is_time: bool = False) -> Scale:
    """Reads a condition's columns as what most of their values are, and stops at any other."""
    left, right = kept
    ones, others = seen_in(left, right, pairs, step)
    seen = ones + others
    what = left.mention(pairs[0].left)
    kind = pairs[0].rules[0] if pairs[0].rules else usual_kind(seen, is_time)
    for rows, ref in [(left, ref) for ref in left_refs(pairs)] + [(right, pair.right) for pair in pairs]:
        expect_only("instant" if kind == "date" else kind, surveyed(rows, ref, step), rows.mention(ref),
                    "Mend or empty such cells, or make the job with --blank-keys.")
    if kind == "amount":
        expect_one_currency(ones, others, what)
    if kind == "address" and any(some.digits > len(str(IPV4_START)) for some in seen):
        raise Stop(f"{what} or its partner holds IPv6 addresses, which are too long for Spark's decimals. Run the job with mrjoin itself.")
    own_days = [False, False]
    if kind == "instant" and any(some.day == "offset" for some in seen):
        dates = [[some for some in side if some.fits(kind)] for side in seen_in(whole[0], whole[1], pairs, step)]
        own_days = [are_plain_dates(dates[1]), are_plain_dates(dates[0])]
    sizes = seen if kind == "amount" else [TIME_DIGITS]
    return Scale(kind, decimal_type(sizes + [describe(limit)], what, spare=1), own_days)


def on_scale(whole: list[Rows], kept: Rows, side: int, ref: Ref, scale: Scale, step: Step) -> Column:
    """Returns a column's values. Rows that a test has dropped still tell how they are written."""
    matter = "instant" if scale.kind == "date" else scale.kind
    notation = settle_key(matter, whole[side], ref, step) if matter in DOUBTS else ""
    return values(filled(kept, ref, step), scale.kind, notation, surveyed(kept, ref, step), scale.own_days[side]).try_cast(scale.number)
