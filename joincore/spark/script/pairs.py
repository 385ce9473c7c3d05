Key = tuple[str, ...]


class Verdicts(NamedTuple):
    """All verdicts on the same parts of the key, by the hidden copies of those."""

    yes: dict[Key, Key]
    no: set[tuple[Key, Key]]


def verdict_key(cells: list[str], forms: list[Form], step: Step) -> list[str]:
    """Does for a verdict's cells what key_parts does for a table's."""
    parts = []
    for text, form in zip(cells, forms):
        part = compared(text, form)
#if blank-keys
        if text.strip(SPACE) in step.blank_keys or part in [compared(word, form) for word in step.blank_keys]:
            part = ""
#end
#if last
        part = part[-last_characters(form):]
#end
        parts.append(part)
    return parts


def read_verdicts(whole: list[Rows], step: Step) -> dict[tuple[int, ...], Verdicts]:
    """Files the verdicts by their parts. Those with the most parts come first, and a later verdict overrules an earlier."""
    forms = [[form for _, form in forms_of(whole, step.on, side, step)] for side in (0, 1)]
    book: dict[tuple[int, ...], Verdicts] = {}
    for parts, verdicts in sorted(step.pairs, key=lambda listed: -len(set(listed[0]))):
        places = tuple(sorted(set(parts)))
        yes, no = book.setdefault(places, Verdicts({}, set()))
        for *sides, verdict in verdicts:
            copies = [dict(zip(parts, verdict_key(cells, [of_side[part] for part in parts], step))) for cells, of_side in zip(sides, forms)]
            one, other = (tuple(copy[place] for place in places) for copy in copies)
            if verdict == "yes":
                yes[one] = other
                no.discard((one, other))
            else:
                no.add((one, other))
                if yes.get(one) == other:
                    del yes[one]
    return book


def alias_of(key: list[str], book: dict[tuple[int, ...], Verdicts]) -> list[str] | None:
    """Returns the key that takes a left key's place, if there is one."""

    def is_forbidden(other: list[str]) -> bool:
        for places, (yes, no) in book.items():
            pair = tuple(key[place] for place in places), tuple(other[place] for place in places)
            if pair in no or yes.get(pair[0]) == pair[1]:
                return pair in no
        return False

    for places, (yes, _) in book.items():
        if named := yes.get(tuple(key[place] for place in places)):
            target = [dict(zip(places, named)).get(place, part) for place, part in enumerate(key)]
            if not is_forbidden(target):
                return target
    return key + ["ruled out"] if is_forbidden(key) else None


def with_aliases(left: DataFrame, book: dict[tuple[int, ...], Verdicts]) -> DataFrame:
    alias = F.udf(lambda key: key and alias_of(key, book), "array<string>")
    aliases = left.groupBy("key").count().select("key", alias("key").alias("alias")).dropna()
    return left.join(F.broadcast(aliases), "key", "left").withColumn("key", F.coalesce("alias", "key")).drop("alias")
