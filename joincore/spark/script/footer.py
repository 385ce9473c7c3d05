def stated_types(field: Any) -> Iterator[tuple[str, str]]:
    """Yields the type of a field and of each inner one, with its zone."""
    extension = getattr(field.type, "extension_name", "") or (field.metadata or {}).get(b"ARROW:extension:name", b"").decode()
    yield extension or str(field.type), getattr(field.type, "tz", None) or "UTC"
    for i in range(field.type.num_fields):
        yield from stated_types(field.type.field(i))


def lost_type(uri: str) -> str | None:
    """Names a column whose type stands only in the metadata of Arrow or pandas, which Spark passes over."""
    from pyarrow import ArrowException, parquet

    read_footer: Callable[[str], Any] = parquet.read_metadata
    try:
        footer = read_footer(unquote(urlsplit(uri).path))
        schema = footer.schema.to_arrow_schema()
        described = (schema.pandas_metadata or {}).get("columns", [])
    except (ArrowException, OSError, ValueError):
        return None  # Spark will say what is wrong with the file.
    stated = [(field.name, *found) for field in schema for found in stated_types(field)]
    if b"ARROW:schema" not in (footer.metadata or {}):
        stated += [(it.get("name"), it.get("numpy_type") or "", (it.get("metadata") or {}).get("timezone") or "UTC") for it in described]
    for name, of, zone in stated:
        if of.startswith(("duration", "timedelta", "period", "pandas.period")) or not UTC_NAMES.fullmatch(zone):
            return f"{unquote(uri)}: Spark does not read the Parquet type of the column {name!r} as mrjoin does: {of}"
    return None


def check_footers(spark: SparkSession, uris: set[str], path: str) -> None:
    """Only Spark has the keys to other file systems, and it shows no footer."""
    if not all(uri.startswith("file:") for uri in uris):
        print(f"{path}: not checked for zones, durations and periods, which Spark reads in UTC or as bare numbers.", file=sys.stderr)
        return
    files = spark.range(1, numPartitions=1).select(F.explode(F.lit(sorted(uris))).alias("uri"))
    for (found,) in files.select(F.min(in_python(lost_type, F.col("uri")))).collect():
        if found:
            raise Stop(f"{found}. Save it as text, or leave it out of the file.")
