def map(table, row):
    emit(row["shop"], (float(row["amount"]), 1))

def add_up(values):
    total = sum([amount for amount, n in values])
    count = sum([n for amount, n in values])
    return (total, count)

def combine(key, values):
    emit(key, add_up(values))

def reduce(key, values):
    total, count = add_up(values)
    write(key, count, total / count)
