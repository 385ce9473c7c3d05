def pair_closest(rows: list[tuple[Decimal, int, int]], direction: str, limit: str | None) -> list[tuple[int, int]]:
    """Pairs off one key's rows, which are sorted triples of value, side and rank. Returns the ranks of the pairs."""
    pairs, stops = [], []  # A stop is a value, a side, and its rows that are still free.
    for value, tied in groupby(rows, lambda row: row[0]):
        free: list[deque[int]] = [deque(), deque()]
        for _, side, number in tied:
            free[side].append(number)
        while all(free):
            pairs.append((free[0].popleft(), free[1].popleft()))
        stops += [(Fraction(value), side, numbers) for side, numbers in enumerate(free) if numbers]
    below, above = {i: i - 1 for i in range(len(stops))}, {i: i + 1 for i in range(len(stops))}
    reach = None if limit is None else Fraction(limit)
    offers: list[tuple[Fraction, tuple[int, int], int, int]] = []

    def first_rows(lower: int, upper: int) -> tuple[int, int]:
        one, other = stops[lower][2][0], stops[upper][2][0]
        return (other, one) if stops[lower][1] else (one, other)

    def link(lower: int, upper: int) -> None:
        """The closest pair is always of two neighbours, so only those are weighed."""
        above[lower], below[upper] = upper, lower
        if lower >= 0 and upper < len(stops) and stops[lower][1] != stops[upper][1] and direction != ("before", "after")[stops[lower][1]]:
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


def paired_off(left: DataFrame, right: DataFrame, direction: str, limit: str | None) -> tuple[DataFrame, DataFrame]:
    """Gives the two rows of each pair a key of their own."""
    left, right = left.withColumn("rank", rank()), right.withColumn("rank", rank())
    one, other = (frame.dropna(subset=["key", "value"]).select("key", F.struct("value", F.lit(side).alias("side"), "rank").alias("row"))
                  for side, frame in enumerate((left, right)))
    pair = F.udf(lambda rows: pair_closest(rows, direction, limit), "array<struct<rank int, partner int>>")
    pairs = one.union(other).groupBy("key").agg(F.sort_array(F.collect_list("row")).alias("rows")).select("key", F.inline(pair("rows")))
    return narrowed(left.join(pairs, ["key", "rank"], "left"), F.col("partner")), narrowed(right, F.col("rank"))
