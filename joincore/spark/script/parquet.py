KINDS = dict.fromkeys(NUMBERS, "number") | {"boolean": "truth", "date": "date", "timestamp": "timestamp", "timestamp_ntz": "timestamp"}


def leaves(record: Column, of: StructType, prefix: str = "") -> Iterator[tuple[str, Column, DataType]]:
    """Yields the columns of a record. Those of an inner record are named a.b."""
    for field in of:
        if isinstance(field.dataType, StructType):
            yield from leaves(record[field.name], field.dataType, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, record[field.name], field.dataType


def open_parquet(spark: SparkSession, path: str) -> tuple[DataFrame, StructType]:
    """Stacks the parts by column name. Litter is left out first, as Spark would look for its columns too."""
    uris = uris_of(spark.read.text(path, recursiveFileLookup=True))
    if not (parts := set(uris) - set(litter(uris, path))):
        raise no_rows(path)
    check_footers(spark, parts, path)
    paths = [path] if len(parts) == len(uris) else [escaped(uri) for uri in parts]
    try:
        files = spark.read.parquet(*paths, mergeSchema=True, recursiveFileLookup=True)
        return files, files.schema  # Spark Connect opens the files only now.
    except Exception as error:
        if "CANNOT_MERGE" in str(error):
            raise Stop(f"{path}: its parts differ in the type of a column. Save them with the same types.") from None
        if "COLUMN_ALREADY_EXISTS" in str(error):
            raise Stop(f"{path}: it has two columns whose names this Spark does not tell apart. Rename one.") from None
        if cause := re.search(r"\[(?:PARQUET_TYPE_\w+|CANNOT_READ_FILE_FOOTER|FAILED_READ_FILE\.\w+)\] .*", str(error)):
            raise Stop(f"{path}: Spark cannot read it as Parquet: {cause[0]}") from None
        raise


def read_parquet(spark: SparkSession, path: str, table: Table) -> DataFrame:
    files, schema = open_parquet(spark, path)
    records, columns = located(files, path, F.struct("*")), list(leaves(F.col("value"), schema))
    if len({name for name, _, _ in columns}) < len(columns):
        raise other_columns(path, "has two columns of one name")

    def oddity(value: Column, of: DataType) -> Column:
        """Is true for a string that is no text, and for any other value that Python must spell."""
        if of.typeName() == "string":
            return ~F.is_valid_utf8(value)
        return spell(value, of).contains(MARK) if of.typeName() in ("float", "double", "binary", "array", "map") else F.lit(False)

    pieces, *oddities = records.select(F.size(F.collect_set(F.struct("file", "start"))), *[F.bool_or(oddity(value, of)) for _, value, of in columns]).collect()[0]
    fields = {}
    for (name, value, of), is_odd in zip(columns, oddities):
        if is_odd and of.typeName() == "string":
            raise Stop(f"{path}: the column {name!r} holds bytes that are no UTF-8. Save it as valid text or as binary.")
        text = unmarked(spell(value, of)) if is_odd else spell(value, of)
        kinds = [] if of.typeName() == "void" else [KINDS.get(of.typeName(), "text")]
        is_varied = isinstance(of, DecimalType) and of.scale > 0
#if writes-jsonl
        fields[name] = Field(text, kinds, is_varied, is_bare(value, of))
#else
#if keeps-types
        fields[name] = Field(text, kinds, is_varied, None if of.typeName() == "void" else value)
#else
        fields[name] = Field(text, kinds, is_varied)
#end
#end
    say_fast(path, pieces)
    return arranged(records, fields, path, table)
