package engine_test

import (
	"fmt"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
)

func (r *rig) candidates(job engine.Job) []report.Candidate {
	return must(r.SuggestKeys(r.t.Context(), job, 0))(r.t)
}

var (
	orders    = lines("id,customer_id,amount", 40, func(i int) string { return fmt.Sprintf("%d,%d,%d.50", i+1, 1+i*7%30, i) })
	customers = lines("id,name", 30, func(i int) string { return fmt.Sprint(i+1, ",N", i) })
)

func airport(i int) string { return fmt.Sprintf("Field %d,%d.%04d", i, 30+i%20, i*37) }

func TestSuggestedKey(t *testing.T) {
	for _, c := range []struct{ want, left, right string }{
		{"SKU=sku", "SKU,qty\nA1,1\nB2,2\n", "sku,price\nA1,2\nC3,1\n"},
		{"customer_id=id", "id,customer_id\n1,2\n2,2\n3,1\n4,3\n5,3\n", "id,name\n1,Ann\n2,Bo\n3,Cy\n"},
		{"customer_id=id", orders, customers},
		{"customer=id", "id,customer\n1,2\n2,2\n3,1\n", "id,name\n1,Ann\n2,Bo\n3,Cy\n"},
		{"id", "id,qty\n1,2\n2,3\n3,1\n", "id,name\n1,Ann\n2,Bo\n3,Cy\n"},
		// The sample of the customers ends long before their ids do.
		{"customer_id=id", lines("id,customer_id", 30_000, func(i int) string { return fmt.Sprint(i+1, ",", 1+i*7919%150_000) }),
			lines("id,name", 150_000, func(i int) string { return fmt.Sprint(i+1, ",N", i) })},
		{"id", lines("id,dept_id", 30, func(i int) string { return fmt.Sprint(i+1, ",", 1+i%3) }), customers},
		{"land=iso", "year,land\n2020,NOR\n2021,NOR\n2020,SWE\n", "name,iso\nNorway,nor\nSweden,swe\nChad,tcd\n"},
		{"ref=number", "ref,note\n00012345,a\n00067890,b\n", "who,number\nAnn,12345\nBo,67890\n"},
		{"buyer=account", lines("buyer,qty", 50, func(i int) string { return fmt.Sprint(70_001+i%20, ",", i%9) }),
			lines("account,staff", 30, func(i int) string { return fmt.Sprint(70_001+i, ",", i) })},
	} {
		r := newRig(t)
		job := engine.Job{Left: r.table("orders.csv", c.left), Right: r.table("customers.csv", c.right)}
		if ranked := r.candidates(job); !report.Obvious(ranked) || ranked[0].Pair.String() != c.want {
			t.Errorf("got %+v, want %s to lead", ranked, c.want)
		} else if got := r.run(job).Report.Plan.On; got[0].String() != c.want {
			t.Errorf("joined on %v, want %s", got, c.want)
		}
	}
}

func TestADoubtfulKeyIsNotTaken(t *testing.T) {
	for _, c := range []struct{ left, right, says string }{
		{"a,b\nx,y\n", "a,b\nx,y\n", `"a" = "a" (100% of sampled values match), "b" = "b"`},
		{orders, customers, `The candidates are: "customer_id" = "id"`},
		{lines("caller,mins", 100, func(i int) string { return fmt.Sprint("c", i, ",", 1+i*7%60) }),
			lines("account,fee", 80, func(i int) string { return fmt.Sprint("A", i, ",", 1+i*11%50) }), "overlap by chance"},
		{lines("caller,secs", 3000, func(i int) string { return fmt.Sprint("c", i, ",", i*7919%20_000) }),
			lines("account,fee", 3000, func(i int) string { return fmt.Sprint("A", i, ",", i*5) }), "no one pair"},
		{lines("country,year,gdp", 40, func(i int) string { return fmt.Sprintf("C%d,%d,g%d", i/10, 2000+i%10, i) }),
			lines("country,year,people", 40, func(i int) string { return fmt.Sprintf("C%d,%d,p%d", i/10, 2000+i%10, i) }), "repeat in both tables"},
		{"No,Student\n1,S7\n2,S5\n3,S9\n", "No,Pupil\n1,S5\n2,S9\n3,S7\n", "--on Student=Pupil"},
		{"shop,price\na,1.25\nb,2.75\n", "item,price\nx,1.25\ny,2.75\n", "look like measurements"},
		// The left table is the result of a first lookup, by origin.
		{lines("origin,dest,name,latitude", 90, func(i int) string { return fmt.Sprintf("A%dX,A%dX,%s", i%40, i*3%20, airport(i%40)) }),
			lines("iata,name,latitude", 50, func(i int) string { return fmt.Sprintf("A%dX,%s", i, airport(i)) }),
			"--on origin=iata or --on dest=iata"},
	} {
		r := newRig(t)
		r.refuses(engine.Job{Left: r.table("customers/export1.csv", c.left), Right: r.table("customers/export2.csv", c.right)}, fault.Column, c.says)
	}
}
