def map(table, row):
    if table == "employees":
        emit(row["company"], ("a", row["employee"]))
    # Emit the salaries too, tagged "b".

def reduce(key, values):
    # Pair each employee with each salary.
    for tag, cell in values:
        write(key, cell, "?")
