def map(table, row):
    first_cell = row.values()[0]
    emit(first_cell, table)

def reduce(key, values):
    write(key, len(values))
