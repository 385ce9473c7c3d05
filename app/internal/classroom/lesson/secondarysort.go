package lesson

import (
	"cmp"
	"fmt"

	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

var someRates = &Premise{"an order that has a rate", func(o *Outcome) bool { return o.Report.Left.Matched > 0 }}

func secondarySort() *Lesson {
	return &Lesson{
		Title: "Secondary sort", Short: "Secondary sort",
		Key: spec.KeyPair{Left: "currency", Right: "currency"}, Nearest: spec.KeyPair{Left: "day", Right: "since"},
		Tables: [2]Table{
			{Name: "orders.csv", Text: "currency,day,order\nUSD,12,tea\nGBP,4,jam\nUSD,5,rice\nGBP,20,oil\nUSD,1,salt\nUSD,9,nuts\n"},
			{Name: "rates.csv", Text: "currency,since,rate\nUSD,10,0.93\nGBP,15,1.19\nUSD,3,0.96\nGBP,2,1.21\nUSD,7,0.92\n"},
		},
		Knobs: Knobs{Mappers: "2", Reducers: "3"},
		Steps: []Step{{
			Title: "The rate in force", From: replay.Files, To: replay.Files,
			Text: "Each order needs the latest rate of its currency on or before its day. That is easy if a currency's orders and rates come by day. " +
				"But a reducer gets a key's values in no promised order, and there may be too many to sort in memory.",
		}, {
			Title: "A key in two parts", From: replay.Map, To: replay.Partition, Needs: someRates, Ask: askHashed,
			Text: "Hadoop sorts by key anyway. So the mapper puts the day into the key, after the currency.",
		}, {
			Title: "The sort does the work", From: replay.Shuffle, To: replay.Group, Needs: someRates, Ask: askBefore,
			Text: "The records are sorted by the whole key: by currency, and then by day, as a number. On the same day a rate comes before an order. " +
				"Hadoop sorts in the mappers, and the reducer merges their runs.",
		}, {
			Title: "One pass", From: replay.Group, To: replay.Output, Needs: someRates, Ask: askRemembered,
			Text: "The records are grouped by currency alone, so one call of reduce walks through a currency's days.",
		}},
	}
}

func matched(record report.Record) bool { return record.Matched }

func (r *Run) partnerOf(order *report.Record) *report.Record {
	return r.find(spec.Right, func(rate report.Record) bool { return rate.Row == order.Meetings[len(order.Meetings)-1].Partner })
}

func askHashed(o *Outcome) *Question {
	order := cmp.Or(o.find(spec.Left, func(r report.Record) bool { return r.Matched && o.partnerOf(&r).Rank != r.Rank }), o.find(spec.Left, matched))
	return &Question{
		Text:    fmt.Sprintf("The order %s must meet the rate %s. What should be hashed to choose their reducer?", replay.Quote(order.Cells), replay.Quote(o.partnerOf(order).Cells)),
		Choices: []string{"The whole key, as always", "The currency alone", "The day alone"}, Right: 1,
		Answer: "A hash of the whole key would scatter a currency's days over the reducers. " + replay.Route(&o.Report.Plan, order),
	}
}

func askBefore(o *Outcome) *Question {
	order := o.find(spec.Left, matched)
	var earlier, all int64
	for _, other := range o.Trace.Records {
		if other.Side == spec.Right && !other.Blank && other.EqualKey == order.EqualKey {
			all++
			earlier += either[int64](other.Rank <= order.Rank, 1, 0)
		}
	}
	return askCount(fmt.Sprintf("After the sort, how many rates of its currency stand before the order %s?", replay.Quote(order.Cells)), "rate",
		fmt.Sprintf("The last of them is %s, which is just the rate that the order needs.", replay.Quote(o.partnerOf(order).Cells)), earlier, 0, 1, all)
}

func askRemembered(o *Outcome) *Question {
	return &Question{Text: "Which rates must the reducer keep in memory as it goes?",
		Choices: []string{"All that it was sent", "All of one currency", "Only those of the last day that it passed"}, Right: 2,
		Answer: fmt.Sprintf("Each order takes the latest rate, and a newer one replaces it. So the join works even if a currency has more rates than fit in memory. "+
			"Here that gave a rate to %d of %s.", o.Report.Left.Matched, human.Count(o.Report.Left.Rows, "order"))}
}
