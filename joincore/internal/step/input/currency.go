package input

import (
	"cmp"
	"maps"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// agreeOnCurrencies has two forms tell amounts apart by their currency, where two different ones could meet.
// It reports whether amounts without a currency are among them, which keys alone cannot let go with any.
func agreeOnCurrencies(forms [2]*keys.Form, seen [2]*Evidence) (hasBare bool) {
	left, right := &seen[spec.Left].Amounts, &seen[spec.Right].Amounts
	both := mayClash(left.Currencies, right.Currencies)
	if both == nil || !forms[spec.Left].Has(spec.Amount) {
		return false
	}
	for _, form := range forms {
		form.Currencies = both
	}
	return left.HasBare || right.HasBare
}

// mayClash returns the currencies of two columns, if an amount of one could meet one of the other in another currency.
func mayClash(left, right value.Currencies) value.Currencies {
	both := slices.Clone(left)
	both.Add(right...)
	both = both.Distinct()
	if left == nil || right == nil || len(both) == 1 {
		return nil
	}
	return both
}

// showCurrencies asks for twins where currencies may clash that only number formats show. The left column is first.
func showCurrencies(columns []unsettled) error {
	var right value.Currencies
	for _, u := range columns[1:] {
		right = append(right, u.seen.Amounts.Currencies...)
	}
	if !columns[0].form.Has(spec.Amount) || mayClash(columns[0].seen.Amounts.Currencies, right) == nil {
		return nil
	}
	for _, u := range columns {
		if err := notation.ShowCurrencies(u.Named, u.Column); err != nil {
			return err
		}
	}
	return nil
}

// settleConditionCurrencies makes the currency one more equal part of a condition's key.
func settleConditionCurrencies(left, right []unsettled) error {
	columns := slices.Concat(left, right)
	if err := showCurrencies(columns); err != nil {
		return err
	}
	seen := [2]*Evidence{{}, {}}
	for side, own := range [2][]unsettled{left, right} {
		for _, u := range own {
			seen[side].Add(u.seen.Evidence)
		}
	}
	hasBare := agreeOnCurrencies([2]*keys.Form{left[0].form, right[0].form}, seen)
	all := left[0].form.Currencies
	for _, u := range columns {
		u.form.Currencies = all
	}
	if all == nil || !hasBare && len(left[0].Key.Columns) > 0 {
		return nil
	}
	return fault.New(fault.Value, "the columns %s and %s have amounts in %s and in %s, which %s cannot weigh against each other",
		human.Quote(left[0].name()), human.Quote(right[0].name()), all[0], all[1], left[0].Key.Tail.Kind).
		Try("Keep one currency with a test on each table, or convert the amounts first.")
}

// mostBareAmounts bounds what every task of the join is sent.
const mostBareAmounts = 100_000

// settleCurrencies lets each amount without a currency meet the equal amounts in any: those then go without theirs.
func settleCurrencies(r *task.Runner, pair [2]unsettled) error {
	if !agreeOnCurrencies(formsOf(pair)) {
		return nil
	}
	var found [2]spellings
	bare := map[string]bool{}
	for side, u := range pair {
		found[side] = spellings{}
		u.form.AnyCurrency = map[string]bool{}
		if err := u.findSpellings(r, nil, found[side]); err != nil {
			return err
		}
		for amount := range found[side] {
			bare[amount] = true
		}
	}
	for side := 0; side < len(pair) && len(bare) > 0; side++ {
		if err := pair[side].findSpellings(r, bare, found[side]); err != nil {
			return err
		}
	}
	for _, amount := range slices.Sorted(maps.Keys(bare)) {
		if err := letBareMeetAny(pair, amount, [2][]value.Currency{found[spec.Left][amount], found[spec.Right][amount]}); err != nil {
			return err
		}
	}
	return nil
}

const currenciesAdvice = "Give each amount its currency, or keep one currency with a test on each table."

// letBareMeetAny is for one amount, and the currencies in which each table has it. It fails if no keys can tell who meets whom.
func letBareMeetAny(pair [2]unsettled, amount string, in [2][]value.Currency) error {
	// kept returns the currency that stays in the key.
	kept := func(side int, currency value.Currency) value.Currency {
		if slices.Contains(in[1-side], 0) || slices.Contains(in[side], 0) && slices.Contains(in[1-side], currency) {
			return 0
		}
		return currency
	}
	for _, left := range in[0] {
		for _, right := range in[1] {
			if (kept(0, left) == kept(1, right)) != (left == 0 || right == 0 || left == right) {
				return fault.New(fault.Value, "the amount %s stands in the columns %s and %s in several currencies and also without any, "+
					"so it is unclear which rows belong together",
					amount, human.Quote(pair[0].name()), human.Quote(pair[1].name())).Try(currenciesAdvice)
			}
		}
	}
	for side, u := range pair {
		for _, currency := range in[side] {
			if currency != 0 && kept(side, currency) == 0 {
				u.form.AnyCurrency[amount+" "+currency.String()] = true
			}
		}
	}
	return nil
}

// spellings has the currencies in which some amounts stand. No currency is listed too, as 0.
type spellings map[string][]value.Currency

func (s spellings) add(amount string, currency value.Currency) {
	if !slices.Contains(s[amount], currency) {
		s[amount] = append(s[amount], currency)
	}
}

// findSpellings adds those of some amounts or, for nil, the amounts that have no currency.
func (u *unsettled) findSpellings(r *task.Runner, amounts map[string]bool, found spellings) error {
	splits := u.CutEvenly(&r.Budget)
	pass := table.Pass[spellingArgs, spellingResult]{Op: spellingOp, Phase: report.Prepare, Verb: "survey", Folder: task.Scratch,
		Args: func(s *table.Split) spellingArgs { return spellingArgs{u.ForKeys(s.Input), u.Column, u.form, amounts} },
		Proved: func(_ *table.Split, result *spellingResult) error {
			for amount, currencies := range result.Found {
				for _, currency := range currencies {
					found.add(amount, currency)
				}
			}
			if amounts != nil || len(found) <= mostBareAmounts {
				return nil
			}
			return fault.New(fault.Limit, "the column %s has over %s different amounts without a currency, among amounts in several",
				human.Quote(u.name()), human.Number(mostBareAmounts)).In(u.Label).Try(currenciesAdvice)
		}}
	return pass.Run(r, splits, make([]spellingResult, len(splits)))
}

type spellingArgs struct {
	Args
	Column  int
	Form    *keys.Form
	Amounts map[string]bool
}

type spellingResult struct {
	table.Progress
	Found spellings
}

var spellingOp = task.Define("survey-currencies", func(env *task.Env, args *spellingArgs, result *spellingResult) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	result.Found = spellings{}
	var unquoter scan.Unquoter
	var amount []byte
	for reader.Next() {
		for _, row := range reader.Rows {
			text := unquoter.Text(scan.CellAt(reader.Buf, int(row.Start), int(row.End), cmp.Or(args.Form.Twin, args.Column)))
			money, outcome := value.ReadMoney(text, args.Form.Decimal)
			amount = money.AppendShortest(amount[:0])
			isSought := args.Amounts[string(amount)] || args.Amounts == nil && money.Currency == 0 && len(result.Found) <= mostBareAmounts
			if outcome == value.Read && isSought {
				result.Found.add(string(amount), args.Form.Currencies.Find(money.Currency))
			}
		}
	}
	result.Read = reader.Stats
	return reader.Err()
})
