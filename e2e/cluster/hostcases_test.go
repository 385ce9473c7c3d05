//go:build cluster

package cluster

// host is what testdata/run_jobs.py makes of Spark for one job.
type host struct {
	// These make the calls raise, as they do on Databricks serverless.
	RefusesCaching, RefusesSettings bool
	NoANSI                          bool
	// Zone is the session's, if not one far from UTC.
	Zone string
	// Client and Server are the versions that they claim.
	Client, Server string
}

var locked = host{RefusesCaching: true, RefusesSettings: true, NoANSI: true, Zone: "Etc/UTC"}

func hostCases(parquet files) []sparkCase {
	g := newGenerator(30)
	small := files{"left": "id,a\n1,x\n", "right": "id,b\n1,y\n"}
	typed := files{"left": parquet["by-settings"], "right": small["right"]}
	people := files{"left": g.table("mail,phone,at", 300, g.below(400), g.below(400), g.below(300)),
		"right": g.table("mail,tel", 200, g.below(400), g.below(400))}
	ranges := files{"left": "id,day\n\"a\nb\",2025-03-30 02:30\nc,2025-04-02\n", "right": "from,to\n2025-03-01,2025-03-30\n"}
	return []sparkCase{
		{name: "host: an older Spark", flags: "--on id", sample: small, real: files{"left": ""},
			host: host{Client: "3.5.1"}, stop: "needs Spark 4 or later, but this is Spark 3.5.1"},
		{name: "host: an older server", flags: "--on id", sample: small, real: files{"left": ""}, connects: true,
			host: host{Server: "3.5.6-amzn-0"}, stop: "needs Spark 4 or later, but this is Spark 3.5.6-amzn-0"},
		{name: "host: ranges and a formula, read carefully", flags: "--between day=from,to --add next=day+1 --reducers 3", sample: ranges, connects: true,
			host: locked, says: "refuses to cache"},
		{name: "host: passes after a sort", tables: "left right", sample: people,
			flags: "join [ left --sort at:desc ] right --on mail --match first or --on phone=tel then --rename at=rank",
			host:  locked, says: "refuses what checkpoints need"},
		{name: "host: decimals and timestamps", flags: "--on id", sample: typed, host: locked, says: "refuses spark.sql.caseSensitive"},
		{name: "host: Parquet without timestamps", flags: "--on id --keep id,decimal --format parquet", sample: typed, host: locked},
		{name: "host: Parquet with timestamps", flags: "--on id --format parquet", sample: typed,
			host: locked, stop: "the timestamps of the column 'utc'"},
		{name: "host: another zone", flags: "--on id --keys date", sample: small,
			host: host{RefusesSettings: true}, stop: "works in the time zone Asia/Kathmandu"},
		{name: "host: two cases in a sample", flags: "--on id", sample: files{"left": parquet["kept"], "right": small["right"]},
			host: locked, stop: "the Parquet columns 'text' and 'Text'"},
		{name: "host: two cases in a real file", flags: "--on id", sample: files{"left": parquet["text-id"], "right": small["right"]},
			real: files{"left": parquet["two-cases"]}, host: locked, stop: "does not tell apart"},
	}
}
