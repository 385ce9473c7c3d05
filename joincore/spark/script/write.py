#if writes-csv
def write(rows: Rows, out: str) -> None:
    result = rows.frame.drop("order").toDF(*rows.names)
    empty = '""' if len(rows.names) == 1 else ""  # A blank line would read as no row.
    result.write.csv(out, header=WRITES_HEADER, escape='"', lineSep="\n", emptyValue=empty,
                     ignoreLeadingWhiteSpace=False, ignoreTrailingWhiteSpace=False)
#end
#if writes-jsonl
def write(rows: Rows, out: str) -> None:
    """Writes lines of text, as Spark's JSON writer would respell numbers and give each column one type."""
    members = [F.concat(json_string(F.lit(name)), F.lit(":"), F.coalesce(f"v{i}", F.lit("null"))) for i, name in enumerate(RESULT_NAMES)]
    rows.frame.select(F.concat(F.lit("{"), F.concat_ws(",", *members), F.lit("}"))).write.text(out)
#end
#if keeps-types
def widest(types: list[DataType]) -> DataType:
    kinds = {of.typeName() for of in types}
    decimals = [of for of in types if isinstance(of, DecimalType)]
    if "string" in kinds:
        return StringType()
    if len(kinds) > 1 and kinds & {"float", "double"}:
        return DoubleType()
    if decimals:
        return DecimalType(max(of.precision for of in decimals), max(of.scale for of in decimals))
    ranks = {kind: rank for rank, kind in enumerate(NUMBERS + TIMES)}
    return max(types, key=lambda of: ranks.get(of.typeName(), 0))


def settled(rows: Rows, place: int) -> Column:
    """Gives a column of several types the widest, if all its cells read back from that as they are."""
    text, types = F.col(f"v{place}"), sorted([of for of in rows.types[place] if of is not None], key=str)
    if len(rows.types[place]) == 1 or (of := widest(types)) == StringType():
        return text
    filled = F.nullif(text, F.lit(""))
    value = F.from_json(filled, of.json()) if isinstance(of, ArrayType | MapType) else filled.try_cast(of)
    if rows.frame.where(~unmarked(spell(value, of)).eqNullSafe(filled)).isEmpty():
        return value
    print(f"The column {RESULT_NAMES[place]!r} is written as strings, as not all its cells fit the type that it had in Parquet.", file=sys.stderr)
    return text


def has_instants(of: DataType) -> bool:
    if isinstance(of, ArrayType):
        return has_instants(of.elementType)
    if isinstance(of, MapType):
        return has_instants(of.keyType) or has_instants(of.valueType)
    if isinstance(of, StructType):
        return any(has_instants(field.dataType) for field in of)
    return of.typeName() == "timestamp"


def keep_instants(result: DataFrame) -> None:
    """By default Spark writes a timestamp in UTC as the old 96-bit type, which does not say that it is in UTC."""
    names = [field.name for field in result.schema if has_instants(field.dataType)]
    if names and not has_setting(result.sparkSession, "spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS"):
        raise Stop(f"this Spark refuses to write the timestamps of the column {names[0]!r} with their zone. Leave the column out, "
                   "choose another format, or start Spark with spark.sql.parquet.outputTimestampType=TIMESTAMP_MICROS.")


#end
#if writes-parquet
def write(rows: Rows, out: str) -> None:
#if keeps-types
    values = [settled(rows, i) for i in range(len(rows.names))]
#else
    values = [F.col(f"v{i}") for i in range(len(rows.names))]
#end
#if add
    values = [with_made_type(rows, i, value) for i, value in enumerate(values)]
#end
    result = rows.frame.select(*values).toDF(*RESULT_NAMES)
#if keeps-types
    keep_instants(result)
#end
    result.write.parquet(out, compression="zstd")
#end
