// Package examples holds the tables of the two classic Hadoop joins, and of three everyday jobs.
package examples

import "mrjoin/joincore/spec"

// Table is a small file.
type Table struct{ Name, Text string }

// Example is two tables and a join of them.
type Example struct {
	Title   string
	Tables  [2]Table
	Options spec.Options
}

// Employees is the reduce-side left join.
func Employees() Example {
	return Example{
		Title: "Employees and salaries",
		Tables: [2]Table{
			{"employees.csv", "company,employee\njd,david\njd,mike\ntb,mike\ntb,lucifer\nelong,xiaoming\nelong,ali\ntengxun,xiaoming\ntengxun,lilei\nxxx,aaa\n"},
			{"salaries.csv", "company,salary\njd,1600\ntb,1800\nelong,2000\ntengxun,2200\n"},
		},
		Options: spec.Options{On: []spec.KeyPair{{Left: "company", Right: "company"}}, How: spec.LeftJoin,
			Strategy: spec.ReduceSide, Reducers: 3, Null: new("null")},
	}
}

// Companies is the map-side join.
func Companies() Example {
	return Example{
		Title: "Companies and addresses",
		Tables: [2]Table{
			{"companies.csv", "company,address_id\nBeijing Red Star,1\nShenzhen Thunder,3\nGuangzhou Honda,2\nBeijing Rising,1\n" +
				"Guangzhou Development Bank,2\nTencent,3\nBack of Beijing,1\n"},
			{"addresses.csv", "id,city\n1,Beijing\n2,Guangzhou\n3,Shenzhen\n4,Xian\n"},
		},
		Options: spec.Options{On: []spec.KeyPair{{Left: "address_id", Right: "id"}}, How: spec.InnerJoin, Strategy: spec.MapSide},
	}
}
