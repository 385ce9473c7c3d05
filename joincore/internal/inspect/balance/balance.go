// Package balance adds up the matched and the unmatched amounts of a join that has run, where its key is compared as an amount.
package balance

import (
	"bytes"
	"cmp"
	"slices"

	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// column is one whose amounts are added up.
type column struct {
	Index int
	Form  keys.Form
}

// amountColumns lists those that the user has asked to be compared so. Typed ids are compared by value too, but are no amounts.
func amountColumns(f *join.Finished, side spec.Side) (columns []column) {
	for _, pass := range f.Passes() {
		options := pass.Options()
		key := &pass.Tables[side].Key
		hasRule := func(own spec.PairRules) bool { return slices.Contains(own.Rules, spec.Amount) }
		isAsked := slices.Contains(options.Keys, spec.Amount) || slices.ContainsFunc(options.Rules, hasRule)
		for part, form := range key.AllForms() {
			isSum := part == len(key.Columns) && key.Tail.Kind == spec.AddsUp
			index := key.AllColumns()[part]
			isListed := slices.ContainsFunc(columns, func(c column) bool { return c.Index == index })
			if !isListed && (isSum || isAsked && part < len(key.Columns) && form.Has(spec.Amount)) {
				columns = append(columns, column{index, keys.Form{Twin: form.Twin, Notation: form.Notation}})
			}
		}
	}
	return columns
}

// Sums reads one table once, if it has such columns.
func Sums(r *task.Runner, f *join.Finished, side spec.Side) ([]report.AmountSums, error) {
	columns := amountColumns(f, side)
	t := f.Tables[side]
	if columns == nil || f.Plan.Comparison != nil {
		return nil, nil
	}
	results := make([]sumResult, len(t.Splits))
	calls := make([]*task.Call, len(t.Splits))
	for i, split := range t.Splits {
		call := sumOp.Call(task.Numbered(report.Check, "add up amounts", split.Role, i), task.Scratch,
			sumArgs{f.Unmatched(side, split), columns}, &results[i])
		calls[i] = split.AsBefore(call, &results[i].Progress)
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	var all []report.AmountSums
	for i, own := range columns {
		var whole account
		for _, result := range results {
			whole.add(&result.Accounts[i])
		}
		all = append(all, whole.told(t.Named.Name(own.Index))...)
	}
	return all, nil
}

// account is one column's sums, by currency.
type account struct {
	// Unread counts the cells that are neither blank nor an amount.
	Read, Unread int64
	Sums         []currencySums
}

type currencySums struct {
	Currency value.Currency
	// Plain has the matched and the unmatched sum as a task hands them on.
	Plain   [2]string
	amounts [2]value.Amount
}

func (a *account) in(currency value.Currency) *[2]value.Amount {
	at := slices.IndexFunc(a.Sums, func(s currencySums) bool { return s.Currency == currency })
	if at < 0 {
		at = len(a.Sums)
		a.Sums = append(a.Sums, currencySums{Currency: currency})
	}
	return &a.Sums[at].amounts
}

func (a *account) add(more *account) {
	a.Read += more.Read
	a.Unread += more.Unread
	for _, sums := range more.Sums {
		amounts := a.in(sums.Currency)
		for i, plain := range sums.Plain {
			amounts[i] = amounts[i].Add(value.ParsePlain([]byte(plain)))
		}
	}
}

// told has nothing for a column of names, which shares the rule with the amounts beside it.
func (a *account) told(name string) (all []report.AmountSums) {
	if a.Read <= a.Unread {
		return nil
	}
	var currencies value.Currencies
	for _, sums := range a.Sums {
		if sums.Currency != 0 {
			currencies.Add(sums.Currency)
		}
	}
	currencies = currencies.Distinct()
	var merged account
	for _, sums := range a.Sums {
		var currency value.Currency
		if len(currencies) > 1 && sums.Currency != 0 {
			currency = currencies.Find(sums.Currency)
		}
		amounts := merged.in(currency)
		for i := range amounts {
			amounts[i] = amounts[i].Add(sums.amounts[i])
		}
	}
	for _, sums := range merged.Sums {
		places := max(sums.amounts[0].Places(), sums.amounts[1].Places())
		told := report.AmountSums{Column: name, Matched: string(sums.amounts[0].Round(places).Append(nil)),
			Unmatched: string(sums.amounts[1].Round(places).Append(nil))}
		if sums.Currency != 0 {
			told.Currency = sums.Currency.String()
		}
		all = append(all, told)
	}
	return all
}

type sumArgs struct {
	record.Choice
	Columns []column
}

type sumResult struct {
	record.SplitResult
	Accounts []account
}

var sumOp = task.Define("add-up-amounts", func(env *task.Env, args *sumArgs, result *sumResult) error {
	result.Accounts = make([]account, len(args.Columns))
	blanks := keys.Form{}.Normalizer(args.Plan.Inputs[args.Side].Key.BlankWords)
	var unquoter scan.Unquoter
	err := args.EachRow(env, &result.SplitResult, func(s *record.Reader, i int, isUnmatched bool) bool {
		which := 0
		if isUnmatched {
			which = 1
		}
		for k := range args.Columns {
			own, sums := &args.Columns[k], &result.Accounts[k]
			text := unquoter.Text(scan.CellAt(s.Buf, int(s.Rows[i].Start), int(s.Rows[i].End), cmp.Or(own.Form.Twin, own.Index)))
			switch money, outcome := value.ReadMoney(text, own.Form.Decimal); {
			case len(bytes.TrimSpace(text)) == 0 || blanks.IsBlankWord(text):
			case outcome != value.Read:
				sums.Unread++
			default:
				sums.Read++
				amounts := sums.in(money.Currency)
				amounts[which] = amounts[which].Add(money.Amount)
			}
		}
		return true
	})
	for _, sums := range result.Accounts {
		for i := range sums.Sums {
			own := &sums.Sums[i]
			own.Plain = [2]string{string(own.amounts[0].Append(nil)), string(own.amounts[1].Append(nil))}
		}
	}
	return err
})
