package lesson

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mrjoin/app/internal/stage/chart"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

var someTotals = &Premise{"orders that have a customer", func(o *Outcome) bool { return o.totals().Groups > 0 }}

func totals() *Lesson {
	return &Lesson{
		Title: "Totals and the combiner", Short: "Combiner", Key: spec.KeyPair{Left: "customer", Right: "customer"},
		GroupBy: "city", Total: spec.Total{Op: spec.Mean, Column: "amount"},
		Tables: [2]Table{
			{Name: "orders.csv", Text: "customer,amount\nmall,10\ncafe,30\nmall,20\nshop,30\ncafe,50\nmall,80\ncafe,70\ninn,15\ninn,25\n"},
			{Name: "customers.csv", Text: "customer,city\nmall,Beijing\nshop,Beijing\ncafe,Xian\ninn,Wuhan\n"},
		},
		Knobs: Knobs{Mappers: "2", Reducers: "2"},
		Steps: []Step{{
			Title: "A mean for each city", From: replay.Files, To: replay.Map, Needs: someTotals,
			Text: "What does an order come to on average, city by city? A map-side join gives each order its customer's city. " +
				"The city becomes the key and the amount the value, so that a shuffle can bring a city's amounts together.",
		}, {
			Title: "The combiner", From: replay.Map, To: replay.Shuffle, Needs: someTotals, Ask: askCombined,
			Text: "The shuffle is the costly part. A combiner is a small reducer inside each mapper: it adds up what that mapper has, before anything travels. " +
				"Hadoop may run it again while a reducer merges what it has fetched.",
		}, {
			Title: "A mean of means", From: replay.Shuffle, To: replay.Output, Needs: someTotals, Ask: askMeanOfMeans,
			Text: "The result is to be a mean, yet the combiners send pairs of numbers. Would it not be shorter to send each mapper's mean?",
		}, {
			Title: "At scale", Charts: combinedCharts, Ask: askCombinedAtScale, Unlike: []string{replay.OwnCombine, replay.OwnBytes},
			Jobs: func(job Job) []Job {
				job.Tables, job.total = shop(30_000, 50, false), spec.Total{Op: spec.Count}
				return []Job{job}
			},
			Text: "These generated orders are counted by city. A combiner suits whatever can be worked out in parts: a count, a sum, a largest value. A median cannot.",
		}},
	}
}

func (r *Run) totals() *report.Totals { return r.Report.Steps[0].Totals }

func askCombined(o *Outcome) *Question {
	t := o.totals()
	return askCount(fmt.Sprintf("%s emitted %s with %s. How many records will travel?", human.Count(len(o.Trace.Totals.Splits), "mapper"),
		human.Count(t.CombineInputRecords, "record"), human.Count(t.Groups, "different key")), "record",
		fmt.Sprintf("One for each key in each mapper. A combiner sees only its own mapper's records, so %d went in and %d came out.", t.CombineInputRecords, t.CombineOutputRecords),
		t.CombineOutputRecords, t.Groups, t.CombineInputRecords)
}

// partialMean is what one combiner sent.
type partialMean struct{ sum, count float64 }

func partialMeans(calls *report.Calls, reduce report.Call) (parts []partialMean) {
	for _, took := range reduce.Took {
		var part partialMean
		if _, err := fmt.Sscanf(calls.Made[took].Value, "(%g, %g)", &part.sum, &part.count); err == nil && part.count > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

func spell(number float64) string {
	return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(number, 'f', 2, 64), "0"), ".")
}

// askMeanOfMeans takes the first city for which the short cut goes wrong.
func askMeanOfMeans(o *Outcome) *Question {
	for _, call := range o.Trace.Calls.Calls {
		if call.Function != report.ReduceFunction {
			continue
		}
		var whole partialMean
		var means []string
		var meanOfMeans float64
		parts := partialMeans(o.Trace.Calls, call)
		for _, part := range parts {
			whole = partialMean{whole.sum + part.sum, whole.count + part.count}
			means, meanOfMeans = append(means, spell(part.sum/part.count)), meanOfMeans+part.sum/part.count/float64(len(parts))
		}
		if len(parts) < 2 || spell(meanOfMeans) == spell(whole.sum/whole.count) {
			continue
		}
		return &Question{
			Text:    fmt.Sprintf("For %s the mappers' own means are %s. From those alone, what is the mean of all its orders?", replay.Quote([]string{call.Key}), strings.Join(means, " and ")),
			Choices: []string{spell(meanOfMeans), "Those means do not tell"}, Right: 1,
			Answer: fmt.Sprintf("The mean of the means is %s, and that is wrong, as they stand for different numbers of orders. "+
				"From sums and counts the reducer gets %s / %s = %s.", spell(meanOfMeans), spell(whole.sum), spell(whole.count), spell(whole.sum/whole.count)),
		}
	}
	return nil
}

func combinedCharts(o *Outcome, revealed bool) []chart.Chart {
	t := o.totals()
	bars := []chart.Bar{{Label: "emitted", Value: t.CombineInputRecords, Figure: human.Number(t.CombineInputRecords), Paint: picture.LeftTable},
		{Label: "shuffled", Figure: "?", Paint: picture.Accent}, {Label: "written", Value: t.Groups, Figure: human.Number(t.Groups), Paint: picture.RightTable}}
	if revealed {
		bars[1].Value, bars[1].Figure = t.CombineOutputRecords, human.Number(t.CombineOutputRecords)
	}
	counts := chart.Bars("Records", "Before the combiners, after them, and in the result.", bars)
	counts.Large = true
	return slices.Concat([]chart.Chart{counts}, either(revealed, []chart.Chart{chart.TotalsFlows(t, o.Trace.Totals)}, nil))
}

func askCombinedAtScale(o *Outcome) *Question {
	t, mappers := o.totals(), len(o.Trace.Totals.Splits)
	return askCount(fmt.Sprintf("%s are spread evenly over %s and %d cities. How many records travel?", human.Count(t.CombineInputRecords, "order"), human.Count(mappers, "mapper"), t.Groups),
		"record", "One for each city in each mapper. More orders would add none, while more mappers would.",
		t.CombineOutputRecords, t.Groups, t.CombineInputRecords/int64(mappers), t.CombineInputRecords)
}
