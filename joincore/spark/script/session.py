def expect_spark_4(version: str) -> None:
    if int(version.split(".")[0]) < 4:
        raise Stop(f"this job needs Spark 4 or later, but this is Spark {version}. Run it on a newer Spark, or do the job with mrjoin.")
#if sets-session


def has_setting(spark: SparkSession, name: str, value: str) -> bool:
    """Sets it if that is allowed. Some hosts, such as Databricks serverless, refuse to change or even to show most settings."""
    with suppress(Exception):
        spark.conf.set(name, value)
        return True
    with suppress(Exception):
        return str(spark.conf.get(name)).lower() == value.lower()
    return False
#end
#if days|reads-parquet


UTC_NAMES = re.compile(r"(?:ETC/)?(?:UTC|UCT|UNIVERSAL|ZULU|Z|GREENWICH|GMT(?:[-+]?0)?)|(?:UTC)?[-+]00(?::?00)?", re.IGNORECASE)


def expect_utc(spark: SparkSession) -> None:
    """In another zone, Spark would shift timestamps and skip the hours that summer time leaves out."""
    if has_setting(spark, "spark.sql.session.timeZone", "UTC"):
        return
    zone = spark.range(1).select(F.current_timezone()).collect()[0][0]
    if not UTC_NAMES.fullmatch(zone):
        raise Stop(f"this Spark works in the time zone {zone} and refuses to change it, so dates could come out wrong. "
                   "Start it with spark.sql.session.timeZone=UTC.")
#end
#if reads-parquet|writes-parquet


def tell_cases_apart(spark: SparkSession) -> None:
    """Parquet's columns may differ in letter case alone."""
    if has_setting(spark, "spark.sql.caseSensitive", "true"):
        return
    headers: list[list[str]] = []
#if reads-parquet
    headers += [table.columns for table in TABLES if table.format == "parquet"]
#end
#if writes-parquet
    headers.append(RESULT_NAMES)
#end
    for names in headers:
        first_spellings: dict[str, str] = {}
        for name in names:
            first = first_spellings.setdefault(name.lower(), name)
            if first != name:
                raise Stop(f"this Spark refuses to tell the Parquet columns {first!r} and {name!r} apart. "
                           "Rename one, or start it with spark.sql.caseSensitive=true.")
#if reads-parquet
    print("This Spark refuses spark.sql.caseSensitive, so names in Parquet that differ only in letter case count as one.", file=sys.stderr)
#end
#end
#if caches


@cache
def can_cache(spark: SparkSession) -> bool:
    with suppress(Exception):
        spark.range(1).persist().unpersist()
        return True
    print("This Spark refuses to cache rows, so the job works them out again each time, which is slower.", file=sys.stderr)
    return False


def cached(frame: DataFrame) -> DataFrame:
    return frame.persist() if can_cache(frame.sparkSession) else frame
#end
#if passes


@cache
def can_checkpoint(spark: SparkSession) -> bool:
    # Spark 4.1 fails at propagating constraints where checkpoints are united.
    if has_setting(spark, "spark.sql.constraintPropagation.enabled", "false"):
        with suppress(Exception):
            spark.range(1, numPartitions=1).localCheckpoint()
            return True
    print("This Spark refuses what checkpoints need, so each pass works out those before it again, which is slower.", file=sys.stderr)
    return False
#end


def started() -> SparkSession:
    """Returns a session that gives mrjoin's rows, before any table is read."""
    expect_spark_4(pyspark.__version__)
    spark = SparkSession.builder.appName("mrjoin").getOrCreate()
    expect_spark_4(spark.version)  # Under Spark Connect, the server may be older than its client.
#if days|reads-parquet
    expect_utc(spark)
#end
#if reads-parquet|writes-parquet
    tell_cases_apart(spark)
#end
#if reducers
    if not has_setting(spark, "spark.sql.shuffle.partitions", str(REDUCERS)):
        print("This Spark refuses spark.sql.shuffle.partitions, so it chooses the number of reducers itself.", file=sys.stderr)
#end
    return spark
