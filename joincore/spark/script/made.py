#if writes-jsonl
JSON_LITERAL = r"^(?:true|false|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)\z"


#end
def made_value(text: Column, kinds: set[str]) -> Column:
    """Returns the value of a formula's cell."""
#if writes-jsonl
    if "truth" in kinds:
        text = F.when(text.isin("TRUE", "FALSE"), F.lower(text)).otherwise(text)
    if kinds & {"number", "truth"}:
        return F.when(text.rlike(JSON_LITERAL), text).otherwise(own_value(text))
#end
    return own_value(text)
#if writes-parquet


def narrowest(kinds: set[str], whole: int, places: int, length: int) -> str:
    """Returns the type that holds a formula's cells exactly, from their most digits and characters."""
    if kinds == {"truth"}:
        return "boolean"
    if kinds == {"number"} and whole + places <= 18:
        return f"decimal(18,{places})" if places else "long"
    if kinds == {"number"} and whole + places <= 38:
        return f"decimal(38,{places})"
    if kinds == {"date", "timestamp"}:
        return "date" if length <= len("2025-01-31") else "timestamp_ntz"
    return "string"


def with_made_type(rows: Rows, place: int, value: Column) -> Column:
    """Gives a column a type if formulas have made all its cells."""
    origins, kinds = rows.origins[place], rows.kinds(place)
    if not origins or "text" in kinds or not all(origin.is_made for origin in origins):
        return value
    text = F.nullif(rows.cell(place), F.lit(""))
    sizes = [F.regexp_extract(text, "[0-9]+", 0), F.split_part(text, F.lit("."), F.lit(2)), text]
    whole, places, length = rows.frame.select([F.coalesce(F.max(F.length(part)), F.lit(0)) for part in sizes]).collect()[0]
    typed = text.try_cast(narrowest(kinds, whole, places, length))
    reads_back = typed.isNotNull()
    # As in mrjoin, a moment must read back as it is written.
    if "date" in kinds:
        reads_back &= ~text.rlike(OFFSET) & places_of(text).isin([0, 3, 6])
    if rows.frame.where(text.isNotNull() & ~reads_back).isEmpty():
        return typed
    print(f"The column {RESULT_NAMES[place]!r} is written as strings, as not all its cells fit one type.", file=sys.stderr)
    return text
#end
