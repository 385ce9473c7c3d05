Member = tuple[Fraction, int, int]  # A row's value, side and rank.


def pair_closest(rows: list[Member], step: Step, reach: Fraction | None) -> list[tuple[int, int]]:
    """Pairs off sorted rows, the closest first. Returns the ranks of the pairs."""
    pairs, stops = [], []  # A stop is a value, a side, and its rows that are still free.
    for value, tied in groupby(rows, lambda row: row[0]):
        free: list[deque[int]] = [deque(), deque()]
        for _, side, number in tied:
            free[side].append(number)
        while all(free) and not step.exclude_equal:
            pairs.append((free[0].popleft(), free[1].popleft()))
        sides = (1, 0) if step.direction == "after" else (0, 1)  # Equal values that may not pair are put the wrong way round.
        stops += [(value, side, free[side]) for side in sides if free[side]]
    below, above = {i: i - 1 for i in range(len(stops))}, {i: i + 1 for i in range(len(stops))}
    offers: list[tuple[Fraction, tuple[int, int], int, int]] = []

    def first_rows(lower: int, upper: int) -> tuple[int, int]:
        one, other = stops[lower][2][0], stops[upper][2][0]
        return (other, one) if stops[lower][1] else (one, other)

    def link(lower: int, upper: int) -> None:
        """The closest pair is always of two neighbours, so only those are weighed."""
        above[lower], below[upper] = upper, lower
        are_of_both = lower >= 0 and upper < len(stops) and stops[lower][1] != stops[upper][1]
        if are_of_both and step.direction != ("before", "after")[stops[lower][1]]:
            distance = stops[upper][0] - stops[lower][0]
            if reach is None or distance <= reach:
                heapq.heappush(offers, (distance, first_rows(lower, upper), lower, upper))

    for lower in range(len(stops) - 1):
        link(lower, lower + 1)
    while offers:
        _, pair, lower, upper = heapq.heappop(offers)
        if stops[lower][2] and stops[upper][2]:
            if pair == first_rows(lower, upper):
                pairs.append(pair)
                stops[lower][2].popleft()
                stops[upper][2].popleft()
            link(lower if stops[lower][2] else below[lower], upper if stops[upper][2] else above[upper])
    return pairs


def pair_in_order(lefts: list[Member], rights: list[Member], step: Step, reach: Fraction) -> dict[int, int]:
    """Gives each left row the lowest right one in reach that is still free, which makes as many pairs as can be."""
    lowest = 0 if step.direction == "after" else -reach
    highest = 0 if step.direction == "before" else reach
    mates, left, right = {}, 0, 0
    while left < len(lefts) and right < len(rights):
        gap = rights[right][0] - lefts[left][0]
        is_barred = step.exclude_equal and gap == 0
        if gap < lowest or is_barred and step.direction == "after":
            right += 1
        elif gap > highest or is_barred:
            left += 1
        else:
            mates[lefts[left][2]] = rights[right][2]
            left += 1
            right += 1
    return mates


def pair_most(rows: list[Member], step: Step, reach: Fraction) -> list[tuple[int, int]]:
    """Keeps the closest pairs, unless more can be made. Each of their rows then still has a partner, and no pairs cross."""
    lefts, rights = ([row for row in rows if row[1] == side] for side in (0, 1))
    closest, in_order = pair_closest(rows, step, reach), pair_in_order(lefts, rights, step, reach)
    if len(closest) == len(in_order):
        return closest
    left_of = {right: left for left, right in closest}
    taken = set(left_of.values()), set(left_of)
    # From a free left row, the two pairings lead in turn to a row that one of them lacks. If that is a free right row, both can be had.
    for start in in_order.keys() - taken[0]:
        end: int | None = in_order[start]
        while end in left_of:
            end = in_order.get(left_of[end])
        if end is not None:
            taken[0].add(start)
            taken[1].add(end)
    ones, others = ([number for _, side, number in members if number in taken[side]] for members in (lefts, rights))
    return list(zip(ones, others))


def pair_nearest(rows: list[Row], step: Step, limit: str | None) -> list[tuple[int, int]]:
    """Pairs off one key's sorted rows. A gap that is wider than the limit parts them into clusters, each of which is paired for itself."""
    members = [(Fraction(value), side, number) for value, side, number in rows]
    if limit is None:
        return pair_closest(members, step, None)
    reach = Fraction(limit)
    cuts = [0] + [i for i in range(1, len(members)) if members[i][0] - members[i - 1][0] > reach] + [len(members)]
    return [pair for start, end in zip(cuts, cuts[1:]) for pair in pair_most(members[start:end], step, reach)]


def paired_off(left: DataFrame, right: DataFrame, step: Step, limit: str | None) -> tuple[DataFrame, DataFrame]:
    """Gives the two rows of each pair a key of their own."""
    left, right = left.withColumn("rank", rank()), right.withColumn("rank", rank())
    one, other = (frame.dropna(subset=["key", "value"]).select("key", F.struct("value", F.lit(side).alias("side"), "rank").alias("row"))
                  for side, frame in enumerate((left, right)))
    pair = F.udf(lambda rows: pair_nearest(rows, step, limit), "array<struct<rank int, partner int>>")
    pairs = one.union(other).groupBy("key").agg(F.sort_array(F.collect_list("row")).alias("rows")).select("key", F.inline(pair("rows")))
    return narrowed(left.join(pairs, ["key", "rank"], "left"), F.col("partner")), narrowed(right, F.col("rank"))
