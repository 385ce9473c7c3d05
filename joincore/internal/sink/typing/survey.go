package typing

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/numfmt"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
)

// Seen is what the cells of a column say about how a workbook can hold them.
type Seen struct {
	// Letters measures the longest cell, and Digits the longest whole part of a number.
	Letters, Digits int
	// Amounts and Dates are about the cells from text. Placeholder is the first of those that is a word for no value.
	Amounts, Dates Verdicts
	Placeholder    string `json:",omitempty"`
}

// Verdicts has a bit for each numfmt.Verdict that some cell got.
type Verdicts uint8

// Has reports whether any cell got the verdict.
func (v Verdicts) Has(verdict numfmt.Verdict) bool { return v&(1<<verdict) != 0 }

// TextAs returns what the values from text all are, and the verdicts on them as that.
func (s *Seen) TextAs() (codec.Spelling, Verdicts) {
	mayBeIDs := s.Amounts.Has(numfmt.Doubtful) && !s.Amounts.Has(numfmt.Sure) && !s.Amounts.Has(numfmt.Unsettled)
	switch {
	case s.Amounts != 0 && !s.Amounts.Has(numfmt.Refused) && !mayBeIDs:
		return codec.Decimal, s.Amounts
	case s.Dates != 0 && !s.Dates.Has(numfmt.Refused):
		return codec.Day, s.Dates
	}
	return codec.Words, 0
}

func (s *Seen) add(later Seen) {
	s.Letters = max(s.Letters, later.Letters)
	s.Digits = max(s.Digits, later.Digits)
	s.Amounts |= later.Amounts
	s.Dates |= later.Dates
	s.Placeholder = cmp.Or(s.Placeholder, later.Placeholder)
}

// Survey has an entry for each kept column of a sheet with Cells. The words in noValue count as blank.
func Survey(r *task.Runner, sheet codec.Sheet, noValue []string) ([]Seen, error) {
	blobs := sheet.Blobs
	found := make([][]Seen, len(blobs))
	var calls []*task.Call
	for i, blob := range blobs {
		sheet.Blobs = []string{blob}
		calls = append(calls, surveyOp.Call(task.Named(report.Export, "survey"), task.Scratch, surveyArgs{sheet, noValue}, &found[i]))
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	all := make([]Seen, len(sheet.Keep))
	for _, part := range found {
		for column, seen := range part {
			all[column].add(seen)
		}
	}
	return all, nil
}

type surveyArgs struct {
	Sheet   codec.Sheet
	NoValue []string
}

func (a surveyArgs) Reads() []string { return a.Sheet.Blobs }

var surveyOp = task.Define("survey-cells", func(env *task.Env, args *surveyArgs, all *[]Seen) error {
	*all = make([]Seen, len(args.Sheet.Keep))
	typed := numfmt.Typed{OnlyJudges: true}
	return args.Sheet.EachTagged(env.Files, env.Reader, func(cells, tags [][]byte) error {
		for i, text := range cells {
			seen, column := &(*all)[i], &args.Sheet.Cells[i]
			seen.measure(text)
			if len(text) == 0 || column.Untagged.From != codec.FromText || seen.isWords() {
				continue
			}
			if source, _ := column.Of(text, tags); source.From == codec.FromText {
				seen.judge(&typed, bytes.TrimSpace(text), args.NoValue)
			}
		}
		return nil
	})
})

func (s *Seen) measure(text []byte) {
	if len(text) > s.Letters {
		s.Letters = max(s.Letters, utf8.RuneCount(text))
	}
	if len(text) > s.Digits {
		const mostDigits = 40
		whole, _ := value.CutDigits(bytes.TrimPrefix(text, []byte("-")))
		s.Digits = max(s.Digits, min(len(whole), mostDigits))
	}
}

func (s *Seen) isWords() bool { return s.Amounts.Has(numfmt.Refused) && s.Dates.Has(numfmt.Refused) }

func (s *Seen) judge(typed *numfmt.Typed, text []byte, noValue []string) {
	if len(text) == 0 || slices.ContainsFunc(noValue, func(word string) bool { return word == string(text) }) {
		return
	}
	asAmount, asDate := numfmt.Refused, numfmt.Refused
	if !s.Amounts.Has(numfmt.Refused) {
		asAmount = typed.ReadAmount(text, "")
	}
	if !s.Dates.Has(numfmt.Refused) {
		asDate = typed.ReadDate(text, "")
	}
	if asAmount == numfmt.Refused && asDate == numfmt.Refused && keys.HoldsPlaceholder(text) {
		s.Placeholder = cmp.Or(s.Placeholder, string(text))
		return
	}
	s.Amounts |= 1 << asAmount
	s.Dates |= 1 << asDate
}
