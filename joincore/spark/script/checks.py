#if expect
def expect_unique(rows: DataFrame, path: str) -> None:
    if repeated := rows.dropna(subset="key").groupBy("key").count().where("count > 1").first():
        raise Stop(f"{path}: the key {repeated.key} is on {repeated['count']} rows, but --expect allows one.")
#end
#if guard
def refuse_explosion(left: DataFrame, right: DataFrame) -> None:
    """Works out the result's size without making its rows."""
    size = join(left, right.groupBy("key").count()).select(F.sum(F.coalesce("count", F.lit(1)))).first()[0] or 0
    if size >= 1_000_000 and size > 10 * (left.count() + right.count()):
        raise Stop(f"repeated keys would give {size:,} rows. Make the job with --match first or --allow-large.")
#end
