//go:build linux

package main

import (
	"slices"
	"strings"

	"mrjoin/e2e/internal/workload"
)

// entry is a job as mrjoin and each peer are asked for it.
type entry struct {
	name string
	data dataset
	// words follow "mrjoin", and name the tables.
	words []string
	// format is that of the result, or "" for CSV.
	format string
	// query is for DuckDB, and polars is an expression for polars_job.py. Either is "" where that peer has no such job.
	query, polars string
	// mostRows is the large size, where the usual one would take minutes.
	mostRows int
}

// The peers read as text all but the columns that they need as values, as they would otherwise spell numbers anew.
const (
	ordersAsText    = "read_csv('orders.csv', all_varchar=true) o"
	ordersAsValues  = "read_csv('orders.csv', all_varchar=true, types={'price': 'DECIMAL(9,2)', 'quantity': 'INTEGER'})"
	customersAsText = "read_csv('customers.csv', all_varchar=true) c"
	lookUp          = "FROM " + ordersAsText + " LEFT JOIN " + customersAsText + " USING (customer)"

	polarsValues = "text('orders.csv', price=pl.Decimal(9, 2), quantity=pl.Int32)"
	polarsOn     = ", on='customer', how='left')"
	polarsLookUp = "text('orders.csv').join(text('customers.csv')" + polarsOn

	joinCSV = "join orders.csv customers.csv --on customer"
)

var entries = slices.Concat(joins, conditions, steps, formats)

func ofShop(name, words, query, polars string) entry {
	return entry{name: name, data: shop, words: strings.Fields(words), query: query, polars: polars}
}

func (e entry) to(format string) entry {
	e.format = format
	return e
}

func (e entry) upTo(rows int) entry {
	e.mostRows = rows
	return e
}

var joins = []entry{
	ofShop("left join", joinCSV, lookUp, polarsLookUp),
	ofShop("full join", joinCSV+" --how full", "FROM "+ordersAsText+" FULL JOIN "+customersAsText+" USING (customer)",
		"text('orders.csv').join(text('customers.csv'), on='customer', how='full', coalesce=True)"),
	ofShop("anti join", joinCSV+" --how anti", "FROM "+ordersAsText+" ANTI JOIN "+customersAsText+" USING (customer)",
		"text('orders.csv').join(text('customers.csv'), on='customer', how='anti')"),
	ofShop("a key rule", joinCSV+" --keys ignore-case",
		"SELECT o.*, c.* EXCLUDE (customer) FROM "+ordersAsText+" LEFT JOIN "+customersAsText+" ON lower(o.customer) = lower(c.customer)",
		"text('orders.csv').join(text('customers.csv').with_columns(k=col('customer').str.to_lowercase()).drop('customer'), "+
			"left_on=col('customer').str.to_lowercase(), right_on='k', how='left').drop('k')"),
	ofShop("a chain of four", joinCSV+" then products.csv --on product then towns.csv --on town",
		lookUp+" LEFT JOIN read_csv('products.csv', all_varchar=true) p USING (product) LEFT JOIN read_csv('towns.csv', all_varchar=true) t USING (town)",
		polarsLookUp+".join(text('products.csv'), on='product', how='left').join(text('towns.csv'), on='town', how='left')"),
}

// ofWorkload has one right row for so many left ones.
func ofWorkload(generate func(left, right int) workload.Matching, leftPerRight int, query string) entry {
	sized := func(rows int) workload.Matching { return generate(rows, rows/leftPerRight) }
	m := sized(smallRows)
	write := func(b *bench, rows int) {
		_, _, err := sized(rows).Write(".")
		b.must(err)
	}
	return entry{name: m.Name, data: dataset{m.Name, write}, words: append([]string{"join", "left.csv", "right.csv"}, m.Flags...), query: query}
}

var conditions = []entry{
	ofWorkload(workload.Nearest, 10, `SELECT l.*, r.* EXCLUDE (key) FROM read_csv('left.csv', all_varchar=true, types={'time': 'TIMESTAMP'}) l
		ASOF LEFT JOIN read_csv('right.csv', all_varchar=true, types={'since': 'TIMESTAMP'}) r ON l.key = r.key AND l.time >= r.since`),
	ofWorkload(workload.Between, 10, `SELECT l.*, r.* EXCLUDE (key) FROM read_csv('left.csv', all_varchar=true, types={'time': 'TIMESTAMP'}) l
		LEFT JOIN read_csv('right.csv', all_varchar=true, types={'starts': 'DATE', 'ends': 'DATE'}) r
		ON l.key = r.key AND l.time::DATE BETWEEN r.starts AND r.ends`),
	ofWorkload(func(left, right int) workload.Matching { return workload.Bands(left, right, false) }, 10,
		`SELECT * FROM read_csv('left.csv', all_varchar=true, types={'amount': 'DECIMAL(18,2)'}) l
		LEFT JOIN read_csv('right.csv', all_varchar=true, types={'low': 'DECIMAL(18,2)', 'high': 'DECIMAL(18,2)'}) r ON l.amount BETWEEN r.low AND r.high`),
	ofWorkload(workload.Overlaps, 10, `SELECT l.*, r.* EXCLUDE (key) FROM read_csv('left.csv', all_varchar=true, types={'arrives': 'DATE', 'leaves': 'DATE'}) l
		LEFT JOIN read_csv('right.csv', all_varchar=true, types={'starts': 'DATE', 'ends': 'DATE'}) r
		ON l.key = r.key AND l.arrives <= r.ends AND r.starts <= l.leaves`),
	ofWorkload(workload.Passes, 40, `WITH r AS MATERIALIZED (FROM read_csv('right.csv', all_varchar=true))
		SELECT l.*, coalesce(a.id, b.id) AS id, coalesce(a.email, b.email) AS email, coalesce(a.tel, b.tel) AS tel, coalesce(a.name, b.name) AS name,
			CASE WHEN a.id IS NOT NULL THEN 1 WHEN b.id IS NOT NULL THEN 2 END AS match_pass
		FROM read_csv('left.csv', all_varchar=true) l LEFT JOIN r a ON l.mail = a.email LEFT JOIN r b ON l.phone = b.tel`),
	ofWorkload(func(rows, _ int) workload.Matching { return workload.Compare(rows) }, 1,
		`SELECT CASE WHEN l.key IS NULL THEN 'added' WHEN r.key IS NULL THEN 'removed' ELSE 'changed' END AS change,
			CASE WHEN l.key = r.key THEN concat_ws('; ',
				CASE WHEN l.name IS DISTINCT FROM r.name THEN 'name' END, CASE WHEN l.account IS DISTINCT FROM r.account THEN 'account' END,
				CASE WHEN l.region IS DISTINCT FROM r.region THEN 'region' END, CASE WHEN l.balance IS DISTINCT FROM r.balance THEN 'balance' END) END AS changed_columns,
			coalesce(l.key, r.key) AS key, l.* EXCLUDE (key), r.name AS name_right, r.account AS account_right, r.region AS region_right, r.balance AS balance_right
		FROM read_csv('left.csv', all_varchar=true) l FULL JOIN read_csv('right.csv', all_varchar=true) r ON l.key = r.key
		WHERE l.key IS NULL OR r.key IS NULL OR l.name IS DISTINCT FROM r.name OR l.account IS DISTINCT FROM r.account
			OR l.region IS DISTINCT FROM r.region OR l.balance IS DISTINCT FROM r.balance`),
	ofWorkload(workload.Contains, 10, ""),
	ofWorkload(func(left, right int) workload.Matching { return workload.Places(left, right, false) }, 10, ""),
	ofShop("pairing off", joinCSV+" --match once",
		"SELECT * EXCLUDE (n) FROM (SELECT *, row_number() OVER (PARTITION BY customer) AS n FROM "+ordersAsText+
			") LEFT JOIN (SELECT *, row_number() OVER (PARTITION BY customer) AS n FROM "+customersAsText+") USING (customer, n)", ""),
	ofShop("sums", "join orders.csv customers.csv --on customer --adds-up price=credit --match once", "", "").upTo(20_000),
	{name: "similar keys", data: companies, words: strings.Fields("join typed.csv listed.csv --similar name"), mostRows: 200_000},
	{name: "duplicates", data: persons, words: strings.Fields("prepare people.csv --duplicates name,street,town,born"), mostRows: 100_000},
}

var steps = []entry{
	ofShop("a filter", "prepare orders.csv --where price>2500", "FROM "+ordersAsValues+" WHERE price > 2500", polarsValues+".filter(col('price') > 2500)"),
	ofShop("a formula", "prepare orders.csv --add net=ROUND(price*quantity*0.85,2)", "SELECT *, round(price * quantity * 0.85, 2) AS net FROM "+ordersAsValues,
		polarsValues+".with_columns(net=(col('price').cast(pl.Float64) * col('quantity') * 0.85).round(2))"),
	ofShop("picking columns", "prepare orders.csv --rename day=date --keep id,date,price", "SELECT id, day AS date, price FROM "+ordersAsText,
		"text('orders.csv').select('id', col('day').alias('date'), 'price')"),
	ofShop("totals, few groups", "prepare orders.csv --group-by channel --total count --total sum:price",
		"SELECT channel, count(*), sum(price) FROM "+ordersAsValues+" GROUP BY ALL", polarsValues+".group_by('channel').agg(pl.len(), col('price').sum())"),
	ofShop("totals, many groups", "prepare orders.csv --group-by customer,day --total count --total sum:price",
		"SELECT customer, day, count(*), sum(price) FROM "+ordersAsValues+" GROUP BY ALL", polarsValues+".group_by('customer', 'day').agg(pl.len(), col('price').sum())"),
	ofShop("distinct values", "prepare orders.csv --total distinct:id", "SELECT count(DISTINCT id) FROM "+ordersAsText, "text('orders.csv').select(col('id').n_unique())"),
	ofShop("sorting", "prepare orders.csv --sort price", "FROM "+ordersAsValues+" ORDER BY price", polarsValues+".sort('price')"),
	ofShop("one row for each", "prepare orders.csv --unique customer,channel", "SELECT DISTINCT ON (customer, channel) * FROM "+ordersAsText,
		"text('orders.csv').unique(['customer', 'channel'], keep='any')"),
	ofShop("unpivoting", "prepare budget.csv --unpivot-except account",
		"UNPIVOT read_csv('budget.csv', all_varchar=true) ON COLUMNS(* EXCLUDE (account)) INTO NAME name VALUE value", "text('budget.csv').unpivot(index='account')"),
}

const (
	joinParquet        = "join orders.parquet customers.parquet --on customer"
	lookUpInParquet    = "FROM 'orders.parquet' LEFT JOIN 'customers.parquet' USING (customer)"
	polarsParquet      = "pl.scan_parquet('orders.parquet')"
	polarsParquetsJoin = polarsParquet + ".join(pl.scan_parquet('customers.parquet')" + polarsOn
	workbookRows       = 100_000
)

var formats = []entry{
	ofShop("gzip to CSV", "join orders.csv.gz customers.csv --on customer", strings.Replace(lookUp, "orders.csv", "orders.csv.gz", 1),
		"text('orders.csv.gz').join(text('customers.csv')"+polarsOn),
	ofShop("Parquet to CSV", joinParquet, lookUpInParquet, polarsParquetsJoin),
	ofShop("Parquet to Parquet", joinParquet, lookUpInParquet, polarsParquetsJoin).to("parquet"),
	ofShop("CSV to Parquet", joinCSV, lookUp, polarsLookUp).to("parquet"),
	ofShop("totals from Parquet", "prepare orders.parquet --group-by channel --total count --total sum:price",
		"SELECT channel, count(*), sum(price) FROM 'orders.parquet' GROUP BY ALL", polarsParquet+".group_by('channel').agg(pl.len(), col('price').sum())"),
	ofShop("JSON lines to CSV", "join orders.jsonl customers.jsonl --on customer", "FROM 'orders.jsonl' LEFT JOIN 'customers.jsonl' USING (customer)",
		"pl.scan_ndjson('orders.jsonl').join(pl.scan_ndjson('customers.jsonl')"+polarsOn),
	ofShop("CSV to JSON lines", joinCSV, lookUp, polarsLookUp).to("jsonl"),
	ofShop("CSV to a workbook", joinCSV, "", polarsLookUp).to("xlsx").upTo(workbookRows),
	{name: "a workbook to CSV", data: shopInExcel, words: strings.Fields("join orders.xlsx customers.csv --on customer"), mostRows: workbookRows,
		polars: "pl.read_excel('orders.xlsx').lazy().join(text('customers.csv')" + polarsOn},
}
