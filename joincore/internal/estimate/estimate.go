// Package estimate tells what share of a join's left rows would find a partner, without joining.
//
// One pass draws rows at random from the job's first table, and keeps the hashes of their keys.
// Each right table is then read once, for the rows that have those hashes. That carries the sample
// through the earlier joins, which drop and multiply its rows as they would the real ones.
// Every task is short, holds little, and stores nothing.
package estimate

import (
	"errors"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Join is one step of a chain, with its tables open.
type Join struct {
	*step.Context
	Left  *table.Columns
	Right *table.Table
	// Planned is nil for the step that is asked about.
	Planned *join.Step
}

// errUnknown says that the answer would take a real run of the earlier steps.
var errUnknown = errors.New("the rate cannot be estimated")

// Rates estimates the rate of the last join on each of some keys. first is the left table of the first join.
func Rates(first *table.Table, joins []Join, keys [][]spec.KeyPair) ([]report.Rate, error) {
	rates := make([]report.Rate, len(keys))
	for i := range rates {
		rates[i].Share = -1
	}
	err := fill(rates, first, joins, keys)
	_, needsTwins := errors.AsType[*notation.Mixed](err)
	if err != nil && !needsTwins && !errors.Is(err, errUnknown) {
		return nil, err
	}
	return rates, nil
}

// fill sets the rates that can be told.
func fill(rates []report.Rate, first *table.Table, joins []Join, keys [][]spec.KeyPair) error {
	route, err := newRoute(first, joins, keys)
	if err != nil {
		return err
	}
	rows, err := route.sources[0].sample()
	if err != nil {
		return route.sources[0].blame(err)
	}
	for i, link := range route.earlier {
		if err := rows.join(link, route.sources[i+1]); err != nil {
			return route.sources[i+1].blame(err)
		}
	}
	if !rows.isTelling() {
		return errUnknown
	}
	last := route.sources[len(joins)]
	found, err := last.lookUp(rows.hashes(route.asked...), spec.MatchFirst)
	if err != nil {
		return last.blame(err)
	}
	for i, link := range route.asked {
		if link != nil {
			rates[i] = report.Rate{Share: rows.shareIn(found, link), Exact: rows.isWhole}
		}
	}
	return nil
}

// blame says which step a fault is about.
func (j *Join) blame(err error) error {
	if failure, ok := errors.AsType[*fault.Error](err); ok {
		return failure.InStep(j.Step)
	}
	return err
}
