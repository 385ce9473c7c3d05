#if expect
def expect_unique(frame: DataFrame, side: int, label: str, step: Step) -> None:
    if step.expect[2 * side : 2 * side + 1] != "1":
        return
    if repeated := frame.dropna(subset="key").groupBy("key").count().where("count > 1").select(F.col("key").cast("string"), "count").first():
        raise Stop(f"{label}: the key {repeated.key!r} is on {repeated['count']} rows, but --expect allows one.")
#end
#if expect
#if guard


#end
#end
#if guard
def may_explode(step: Step) -> bool:
#if pick|once
    if step.match != "all":
        return False
#end
    return not step.allow_large and step.how not in ("semi", "anti")


def refuse_explosion(left: DataFrame, right: DataFrame, inputs: list[Rows], how: str) -> None:
    """Works out the result's size without making its rows. If no right key has over ten rows, the left table is not read."""
    lefts, rights = (frame.groupBy("key").agg(F.count("*").alias(name)) for frame, name in ((left, "lefts"), (right, "rights")))
    if rights.where("key is not null and rights > 10").isEmpty():
        return
    size = lefts.join(rights, "key", how).fillna(1, ["lefts", "rights"]).select(F.sum(F.col("lefts") * F.col("rights"))).collect()[0][0] or 0
    if size >= 1_000_000 and size > 10 * sum(rows.frame.count() for rows in inputs):
        raise Stop(f"repeated keys would give {size:,} rows. Add a column to the key, or make the job with --allow-large.")
#end
