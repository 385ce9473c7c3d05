# Spark's JSON reader respells numbers and gives each column one type, so the job cuts objects into members itself.
STRING = r'"(?:[^"\\]++|\\.)*+"'
NESTED = rf'[\[{{](?:[^"\[\]{{}}]++|{STRING}|' * 32 + "(?!)" + r")*+[\]}]" * 32  # Brackets of up to 32 levels.
MEMBER = rf'\G[{{,]\s*+({STRING})\s*+:\s*+({STRING}|[^\s,"\[\]{{}}]++|{NESTED})\s*+'
NO_VALUE = r"^(?:null|\{\s*+\})\z"
HALF_A_PAIR = r"(?i)\G((?:[^\\]++|\\(?!ud[89a-f]).|\\ud[89ab]..\\ud[c-f]..)*+)\\u...."


def unescaped(string: Column) -> Column:
    listed = F.concat(F.lit("["), F.regexp_replace(string, HALF_A_PAIR, "$1\ufffd"), F.lit("]"))
    return F.when(string.contains("\\"), F.from_json(listed, "array<string>")[0]).otherwise(string.substr(F.lit(2), F.length(string) - 2))


def members(of: Column, prefix: Column, depth: int) -> Column:
    """Lists an object's names, and its values as they are written. Down to a depth, the members of inner objects take their place."""
    names, values = (F.regexp_extract_all(of, F.lit(MEMBER), group) for group in (1, 2))
    listed = F.zip_with(names, values, lambda name, value: F.struct(
        F.concat(prefix, unescaped(name)).alias("name"), F.when(~value.rlike(NO_VALUE), value).alias("json")))
    if not depth:
        return listed
    return F.flatten(F.transform(listed, lambda member: F.when(
        member.json.startswith("{"), members(member.json, F.concat(member["name"], F.lit(".")), depth - 1)).otherwise(F.array(member))))


def is_object(line: Column) -> Column:
    # Python writes NaN and Infinity, which mrjoin reads too.
    strict = F.regexp_replace(line, rf'\G(?<before>(?:[^"NI]++|{STRING})*+)(?<![\w.+])(?:(?<!-)NaN|Infinity)(?![\w.])', "${before}0")
    strict = F.when(line.contains("NaN") | line.contains("Infinity"), strict).otherwise(line)
    return F.is_valid_utf8(line) & line.rlike(rf"^(?=\{{){NESTED}\z") & F.try_parse_json(strict).isNotNull()


def kind_of(json: Column) -> Column:
    """Names a value's kind. A number is varied unless it is spelled as a whole one."""
    return (F.when(json.rlike(r"^(?!-0\z)-?[0-9]+\z"), "number").when(json.rlike("^-?[0-9]"), "varied")
            .when(json.isin("true", "false"), "truth").when(json.rlike(r'^(?:"[^"]|\[)'), "text"))


def json_field(json: Column, found: list[str]) -> Field:
    kinds = sorted({"number" if kind == "varied" else kind for kind in found})
    is_string = json.startswith('"')
    text = F.when(is_string, unescaped(json)).when(json.startswith("["), F.regexp_replace(json, rf"({STRING})|\s++", "$1")).otherwise(json)
#if writes-jsonl
    return Field(text, kinds, "varied" in found, ~is_string & ~json.isin("NaN", "Infinity", "-Infinity"))
#else
    return Field(text, kinds, "varied" in found)
#end


def names_in(objects: DataFrame, path: str, table: Table) -> dict[str, list[str]]:
    """Checks all lines. Returns those of the table's columns that some object has, with their kinds."""
    name, json, listed = F.col("name"), F.col("json"), F.col("members")
    is_sound = is_object(F.col("line")) & (F.size(F.array_distinct(listed["name"])) == F.size(listed))
    judged = objects.withColumn("broken", F.when(~is_sound, F.left(F.make_valid_utf8("line"), F.lit(80))))
    each = judged.select("file", "start", "broken", F.inline_outer(listed))
    # An object may be null in some rows.
    parents = {column[:i] for column in table.columns for i, letter in enumerate(column) if letter == "."}
    is_known = name.isin(table.columns) & ~(json.isNotNull() & json.startswith("{"))
    found = each.groupBy(F.when(is_known, name).alias("known")).agg(
        F.min(F.when(F.col("broken").isNotNull(), F.struct("file", "broken"))).alias("fault"),
        F.min(F.when(~is_known & ~(json.isNull() & name.isin(*parents)), name)).alias("stranger"),
        F.collect_set(kind_of(json)).alias("kinds"),
        F.size(F.collect_set(F.struct("file", "start"))).alias("pieces")).collect()
    if not found:
        raise no_rows(path)
    for file, line in [row.fault for row in found if row.fault]:
        raise Stop(f"{unquote(file)}: the line that starts with {line!r} is not one valid JSON object in UTF-8, with each name "
                   "once and at most 32 levels. Mend it, or save the file with one object to a line.")
    for stranger in [row.stranger for row in found if row.stranger is not None]:
        raise other_columns(path, f"has a new column at the name {stranger!r}")
    say_fast(path, max(row.pieces for row in found))
    return {row.known: row.kinds for row in found if row.known is not None}


def read_json_lines(spark: SparkSession, path: str, table: Table) -> DataFrame:
    lines = lines_of(spark, path).withColumn("line", F.btrim("value", F.lit(" \t"))).where("line != ''")
    listed = members(F.col("line"), F.lit(""), max(column.count(".") for column in table.columns))
    # The explode keeps Spark from copying the cutting into each filter that follows.
    objects = lines.select("*", F.explode(F.array(listed)).alias("members"))
    names = names_in(objects, path, table)
    by_name = objects.withColumn("by_name", F.map_from_entries("members"))
    values = by_name.select("file", "start", "place", *[F.try_element_at("by_name", F.lit(name)).alias(f"json{i}") for i, name in enumerate(names)])
    return arranged(values, {name: json_field(F.col(f"json{i}"), names[name]) for i, name in enumerate(names)}, path, table)
