def map(table, row):
    # Call emit(key, value).
    pass

def reduce(key, values):
    # Call write(cell, ...) for each row.
    pass
