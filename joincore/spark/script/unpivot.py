def turned_cell(rows: Rows, name: str, ref: Ref, step: Step) -> Column:
    parts = [F.lit(name).alias("name"), rows.cell(ref).alias("cell")]
#if writes-typed
    value = F.col(f"v{rows.place(ref)}")
#if keeps-types
    if len(turned_types(rows, step)) > 1:
        value = F.when(value.isNotNull(), rows.cell(ref))
#end
    parts.append(value.alias("value"))
#end
    return F.struct(*parts)


#if keeps-types
def turned_types(rows: Rows, step: Step) -> set[DataType | None]:
    return {of for _, ref in step.turned for of in rows.types[rows.place(ref)]}


#end
def unpivoted(rows: Rows, step: Step) -> Rows:
    """Gives a row for each turned cell that is not blank: the cells that stay, its column's name and itself."""
    staying = [rows.place(ref) for _, ref in step.staying]
    turned = F.array(*[turned_cell(rows, name, ref, step) for name, ref in step.turned])
    frame = rows.frame.select("*", F.posexplode(turned).alias("turn", "turned"))
#if blank-keys
    frame = frame.where(~trimmed(F.col("turned.cell")).isin("", *step.blank_keys))
#else
    frame = frame.where(trimmed(F.col("turned.cell")) != "")
#end
    cells = [*[rows.cell(place) for place in staying], F.col("turned.name"), F.col("turned.cell")]
    columns = [cell.alias(f"c{i}") for i, cell in enumerate(cells)]
#if writes-typed
    typed = [*[F.col(f"v{place}") for place in staying], own_value(F.col("turned.name")), F.col("turned.value")]
    columns += [value.alias(f"v{i}") for i, value in enumerate(typed)]
#end
    frame = frame.select(F.struct("order", "turn").alias("order"), *columns)
#if keeps-types
    rows = replace(rows, types=[*[rows.types[place] for place in staying], {None}, turned_types(rows, step)])
#end
#if origins
    of_cells = [origin for _, ref in step.turned for origin in rows.origins[rows.place(ref)]]
    # The names are text of the first file too, though of no cell.
    of_names = [origin._replace(is_part=True, is_cut=True) for origin in of_cells if not origin.is_made][:1]
    of_names.append(made_origin(frame, f"c{len(staying)}", step, {"text"}))
    if step.names_are_dates:
        of_names = [made_origin(frame, f"c{len(staying)}", step, {"date", "timestamp"})]
    rows = replace(rows, origins=[*[rows.origins[place] for place in staying], of_names, of_cells], is_result=True)
#end
#if auto
    rows = replace(rows, is_small=False)
#end
    return replace(rows, frame=frame, names=[*[name for name, _ in step.staying], *step.into], is_normal=False)
