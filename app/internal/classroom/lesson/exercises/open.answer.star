# For each value of the first column: how many
# rows have it, and in which tables.
def map(table, row):
    emit(row.values()[0], {table: 1})

def merge(values):
    counts = {}
    for value in values:
        for table, n in value.items():
            counts[table] = counts.get(table, 0) + n
    return counts

def combine(key, values):
    emit(key, merge(values))

def reduce(key, values):
    counts = merge(values)
    tables = " ".join(sorted(counts.keys()))
    write(key, sum(counts.values()), tables)
