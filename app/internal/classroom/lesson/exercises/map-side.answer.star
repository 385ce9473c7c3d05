cities = {}

def setup(rows):
    for row in rows:
        cities[row["id"]] = row["city"]

def map(table, row):
    id = row["address_id"]
    if id in cities:
        write(row["company"], id, cities[id])
