def folder_values(uri: str, path: str) -> dict[str, str | None]:
    """Reads the name=value folders between a table's folder and its file."""
    _, top, below = unquote(uri).rpartition("/" + path.rstrip("/").split("/")[-1] + "/")
    found = [map(unquote, folder.split("=", 1)) for folder in below.split("/")[:-1] if top and "=" in folder[1:]]
    return {name: None if value in ("", "__HIVE_DEFAULT_PARTITION__") else value for name, value in found}


def look_for(spark: SparkSession, pattern: str) -> list[str] | None:
    """Is None if nothing matches. Spark finds files whose names start with _ or a dot, but does not list them."""
    try:
        return uris_of(spark.read.text([pattern, pattern]))  # For a single path that is not there, Spark logs a stack trace.
    except Exception:  # Folders above the table may also be closed to this job.
        return None


def refuse_lakes(spark: SparkSession, uris: list[str], path: str) -> None:
    """Stops at the parts of a Delta, Iceberg or Hudi table, whose folder may lie above or below the one that was named."""
    folders = {tuple(escaped(uri).split("/")[:-1]) for uri in uris if uri.lower().endswith(tuple(LAKE_PARTS))}
    above: list[str] = []
    for depth in range(max(map(len, folders), default=0)):
        names = {folder[depth] for folder in folders if depth < len(folder)}
        above.append(min(names) if len(names) == 1 else "*")
        if all("=" in name or not name for name in names):
            continue
        for marks, words in LAKES:
            if look_for(spark, "/".join([*above, marks])) is not None:
                raise Stop(f"{path}: " + words.replace("FOLDER", "/".join(above).removeprefix("file:")))


def refuse_copies(uris: list[str], path: str) -> None:
    endings = "|".join(map(re.escape, EXTENSIONS))
    firsts: dict[str, str] = {}
    for uri in sorted(uris):
        if (first := firsts.setdefault(re.sub(f"(?i)({endings})+$", "", uri), uri)) != uri:
            raise Stop(f"{path}: {unquote(first)} and {unquote(uri)} are named like one table in two formats. "
                       "Move one away, or rename it if both are parts of the table.")


def say_left_out(spark: SparkSession, uris: list[str], path: str) -> None:
    """Tells of the files that are passed over for their names, but could hold rows."""
    top = path.rstrip("/")
    uris = uris + (look_for(spark, top + "/[_.]*/*") or [])
    names = sorted(map(unquote, set(litter(uris, path)) - set(litter(uris, path, QUIET))))
    if look_for(spark, top + "/{_,.[!_]}*{" + ",".join(EXTENSIONS) + "}") is not None:
        names.insert(0, "tables whose names start with _ or a dot")
    if names:
        listed = ", ".join(names[:10]) + (f" and {len(names) - 10} more" if len(names) > 10 else "")
        print(f"{path}: left out {listed}, as such names mark hidden or temporary files. If that is part of the table, rename it.", file=sys.stderr)


def check_folder(spark: SparkSession, path: str) -> list[str]:
    """Returns the files of a table."""
    uris = uris_of(spark.read.text(path, recursiveFileLookup=True))
    parts = list(set(uris) - set(litter(uris, path)))
    if len(uris) == 1 and unquote(uris[0]).endswith("/" + path.split("/")[-1]):
        return parts  # A file that is named outright is read.
    refuse_lakes(spark, parts, path)
    refuse_copies(parts, path)
    say_left_out(spark, uris, path)
    return parts
