def map(table, row):
    emit(row["shop"], float(row["amount"]))

# Add combine(key, values) here.

def reduce(key, values):
    write(key, len(values), sum(values) / len(values))
