//go:build linux

package main

import (
	"os"
	"path/filepath"
	"time"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

// contest is a job as the page and as DuckDB are asked for it.
type contest struct {
	workload.Matching
	recipe, query string
}

// DuckDB reads as text all but the columns that it orders by, as it would otherwise spell numbers anew.
var contests = []contest{
	{workload.Nearest(4_000_000, 500_000), `"on": [{"left": "key", "right": "key"}], "nearest": {"left": "time", "right": "since"}`,
		`SELECT l.*, r.* EXCLUDE (key) FROM read_csv('left.csv', all_varchar=true, types={'time': 'TIMESTAMP'}) l
		ASOF LEFT JOIN read_csv('right.csv', all_varchar=true, types={'since': 'TIMESTAMP'}) r ON l.key = r.key AND l.time >= r.since`},
	{workload.Between(4_000_000, 500_000), `"on": [{"left": "key", "right": "key"}], "between": {"value": "time", "low": "starts", "high": "ends"}`,
		`SELECT l.*, r.* EXCLUDE (key) FROM read_csv('left.csv', all_varchar=true, types={'time': 'TIMESTAMP'}) l
		LEFT JOIN read_csv('right.csv', all_varchar=true, types={'starts': 'DATE', 'ends': 'DATE'}) r
		ON l.key = r.key AND l.time::DATE BETWEEN r.starts AND r.ends`},
	{workload.Bands(4_000_000, 500_000, false), `"between": {"value": "amount", "low": "low", "high": "high"}`,
		`SELECT * FROM read_csv('left.csv', all_varchar=true, types={'amount': 'DECIMAL(18,2)'}) l
		LEFT JOIN read_csv('right.csv', all_varchar=true, types={'low': 'DECIMAL(18,2)', 'high': 'DECIMAL(18,2)'}) r ON l.amount BETWEEN r.low AND r.high`},
	{workload.Passes(4_000_000, 100_000), `"on": [{"left": "mail", "right": "email"}], "or": [{"on": [{"left": "phone", "right": "tel"}]}]`,
		`WITH r AS MATERIALIZED (FROM read_csv('right.csv', all_varchar=true))
		SELECT l.*, coalesce(a.id, b.id) AS id, coalesce(a.email, b.email) AS email, coalesce(a.tel, b.tel) AS tel, coalesce(a.name, b.name) AS name,
			CASE WHEN a.id IS NOT NULL THEN 1 WHEN b.id IS NOT NULL THEN 2 END AS match_pass
		FROM read_csv('left.csv', all_varchar=true) l LEFT JOIN r a ON l.mail = a.email LEFT JOIN r b ON l.phone = b.tel`},
	{workload.Overlaps(4_000_000, 500_000), `"on": [{"left": "key", "right": "key"}], "overlaps": {"left": ["arrives", "leaves"], "right": ["starts", "ends"]}`,
		`SELECT l.*, r.* EXCLUDE (key) FROM read_csv('left.csv', all_varchar=true, types={'arrives': 'DATE', 'leaves': 'DATE'}) l
		LEFT JOIN read_csv('right.csv', all_varchar=true, types={'starts': 'DATE', 'ends': 'DATE'}) r
		ON l.key = r.key AND l.arrives <= r.ends AND r.starts <= l.leaves`},
	{workload.Compare(3_000_000), `"on": [{"left": "key", "right": "key"}], "how": "compare"`,
		`SELECT CASE WHEN l.key IS NULL THEN 'added' WHEN r.key IS NULL THEN 'removed' ELSE 'changed' END AS change,
			CASE WHEN l.key = r.key THEN concat_ws('; ',
				CASE WHEN l.name IS DISTINCT FROM r.name THEN 'name' END, CASE WHEN l.account IS DISTINCT FROM r.account THEN 'account' END,
				CASE WHEN l.region IS DISTINCT FROM r.region THEN 'region' END, CASE WHEN l.balance IS DISTINCT FROM r.balance THEN 'balance' END) END AS changed_columns,
			coalesce(l.key, r.key) AS key, l.* EXCLUDE (key), r.name AS name_right, r.account AS account_right, r.region AS region_right, r.balance AS balance_right
		FROM read_csv('left.csv', all_varchar=true) l FULL JOIN read_csv('right.csv', all_varchar=true) r ON l.key = r.key
		WHERE l.key IS NULL OR r.key IS NULL OR l.name IS DISTINCT FROM r.name OR l.account IS DISTINCT FROM r.account
			OR l.region IS DISTINCT FROM r.region OR l.balance IS DISTINCT FROM r.balance`},
}

func (b *bench) compareMatching(c contest) {
	const target = 2
	f := b.write(c.Name, c)
	join := b.withRecipe(f, `{"mrjoin_recipe": 3, `+c.recipe+`}`)
	b.race(f, "COPY ("+c.query+") TO 'out.csv' (HEADER, USE_TMP_FILE false)", entrant{"page", target, join})
}

// growth times the command on each job, and on ten times the rows in both tables.
func (b *bench) growth() {
	const leftRows, rightRows, target = 400_000, 50_000, 15
	jobs := func(times int) []workload.Matching {
		left, right := times*leftRows, times*rightRows
		return []workload.Matching{workload.Nearest(left, right), workload.Between(left, right), workload.Bands(left, right, false),
			workload.Bands(left, right, true), workload.Contains(left, right), workload.Compare(left * 3 / 4),
			workload.Passes(left, right), workload.Overlaps(left, right), workload.Places(left, right, false), workload.AllOverlap(left/2, right)}
	}
	for i, small := range jobs(1) {
		times := medians(b.matchingCommand(small, "small"), b.matchingCommand(jobs(10)[i], "large"))
		ratio := times[1].Seconds() / times[0].Seconds()
		b.note(small.Name+", command: a tenth of the rows, and all", "%s, %s (%.1f×, at most %d×, %s)",
			seconds(times[0]), seconds(times[1]), ratio, target, verdict(ratio <= target))
	}
}

// places times the command on the nearest place, beside a lookup in the same tables.
func (b *bench) places() {
	const leftRows, rightRows, target = 1_000_000, 100_000, 5
	times := medians(b.matchingCommand(workload.Places(leftRows, rightRows, false), "small"),
		b.matchingCommand(workload.Places(leftRows, rightRows, true), "large"))
	ratio := times[0].Seconds() / times[1].Seconds()
	b.note("nearest place, command: by place, and by key", "%s, %s (%.1f×, at most %d×, %s)",
		seconds(times[0]), seconds(times[1]), ratio, target, verdict(ratio <= target))
}

// matchingCommand writes the tables to a folder of their own. Each run checks its result.
func (b *bench) matchingCommand(m workload.Matching, folder string) func() time.Duration {
	dir := filepath.Join(b.dir, folder)
	b.must(os.MkdirAll(dir, 0o755))
	left, right, err := m.Write(dir)
	b.must(err)
	return func() time.Duration {
		output := filepath.Join(dir, "joined.csv")
		took, _ := b.timed(output, browser.Command(), append([]string{"join", left, right, "-o", output}, m.Flags...)...)
		b.must(m.Check(output))
		b.must(os.Remove(output))
		return took
	}
}
