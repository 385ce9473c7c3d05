def map(table, row):
    if table == "employees":
        emit(row["company"], ("a", row["employee"]))
    else:
        emit(row["company"], ("b", row["salary"]))

def reduce(key, values):
    names = [cell for tag, cell in values if tag == "a"]
    pay = [cell for tag, cell in values if tag == "b"]
    for name in names:
        for salary in pay:
            write(key, name, salary)
