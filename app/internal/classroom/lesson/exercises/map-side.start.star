cities = {}

def setup(rows):
    # rows has all of addresses.csv. Fill cities.
    pass

def map(table, row):
    # Look the address up.
    write(row["company"], row["address_id"], "?")
