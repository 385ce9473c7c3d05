package spec

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Limits on the plan.
const (
	MaxMappers  = 64
	MaxReducers = 1024
	MinMemory   = 1 << 20
	// maxSize keeps sums of sizes from overflowing.
	maxSize = 1 << 50
)

// Choices lists the values of each flag that takes one of a few.
var Choices = map[string][]string{
	"how":        {"left", "inner", "right", "full", "semi", "anti"},
	"strategy":   {"auto", "map", "reduce"},
	"order":      {"input", "key"},
	"match":      {"all", "first", "last"},
	"keys":       {"exact", "ignore-case", "collapse-space", "number", "date"},
	"date-order": {"dmy", "mdy"},
	"expect":     {"1:1", "m:1", "1:m"},
	"bad-rows":   {"stop", "skip"},
	"skew":       {"auto", "spread", "keep"},
	"format":     {"csv", "tsv", "excel-csv", "xlsx", "hadoop"},
}

type setting struct{ flag, value string }

// settings lists the options that take one of a few values.
func (o *Options) settings() []setting {
	return []setting{
		{"how", string(o.How)}, {"match", string(o.Match)}, {"date-order", string(o.DateOrder)},
		{"expect", string(o.Expect)}, {"bad-rows", string(o.BadRows)}, {"order", string(o.Order)},
		{"format", string(o.Format)}, {"strategy", string(o.Strategy)}, {"skew", string(o.Skew)},
	}
}

// Resolved checks the options and fills in the defaults that need no data.
func (o Options) Resolved() (Options, error) {
	if err := o.checkValues(); err != nil {
		return o, err
	}
	if err := o.checkCombination(); err != nil {
		return o, err
	}
	o.How, o.Match = cmp.Or(o.How, LeftJoin), cmp.Or(o.Match, MatchAll)
	o.Strategy, o.Skew = cmp.Or(o.Strategy, Auto), cmp.Or(o.Skew, SkewAuto)
	o.BadRows, o.Format = cmp.Or(o.BadRows, StopAtBadRow), cmp.Or(o.Format, CSV)
	if o.Format == Hadoop && o.Strategy != MapSide {
		o.Order = KeyOrder
	}
	if o.Order == "" || o.Strategy == MapSide {
		o.Order = InputOrder
	}
	if o.Null == nil {
		o.Null = new("")
		if o.Format == Hadoop {
			*o.Null = "null"
		}
	}
	return o, nil
}

func (o *Options) checkValues() error {
	settings := o.settings()
	for _, rule := range o.Keys {
		settings = append(settings, setting{"keys", cmp.Or(string(rule), " ")})
	}
	for _, s := range settings {
		if s.value != "" && !slices.Contains(Choices[s.flag], s.value) {
			return fault.New(fault.Usage, "%s is not a choice for --%s", human.Quote(s.value), s.flag).
				Try("Choose from: " + strings.Join(Choices[s.flag], ", ") + ".")
		}
	}
	for _, side := range Sides {
		reading := o.Reading(side)
		if _, err := reading.SeparatorText(); err != nil {
			return err
		}
		if reading.Skip != nil && *reading.Skip < 0 {
			return fault.New(fault.Usage, "the number of lines to skip cannot be negative")
		}
	}
	switch {
	case o.Mappers < 0 || o.Mappers > MaxMappers:
		return fault.New(fault.Usage, "the number of mappers must be from 1 to %d", MaxMappers)
	case o.Reducers < 0 || o.Reducers > MaxReducers:
		return fault.New(fault.Usage, "the number of reducers must be from 1 to %d", MaxReducers)
	case o.SplitSize < 0 || o.SplitSize > maxSize:
		return fault.New(fault.Usage, "the split size must be from 1 byte to %s", human.Size(maxSize))
	case o.Memory != 0 && o.Memory < MinMemory || o.Memory > maxSize:
		return fault.New(fault.Usage, "the memory budget must be from %s to %s", human.Size(MinMemory), human.Size(maxSize))
	case o.Null != nil && !utf8.ValidString(*o.Null):
		return fault.New(fault.Usage, "the text for missing cells is not valid UTF-8")
	}
	return nil
}

func (o *Options) checkCombination() error {
	switch {
	case o.Strategy == MapSide && o.How.KeepsUnmatched(Right):
		return fault.New(fault.Usage, "a map-side join cannot do a %s join: each mapper sees only its own left rows, "+
			"so none knows which right rows stay unmatched", o.How).
			Try("The reduce-side join can.").With("--strategy reduce")
	case o.Strategy == MapSide && o.Order == KeyOrder && o.Format != Hadoop:
		return fault.New(fault.Usage, "a map-side join has no shuffle, so it cannot order rows by key").
			Try("The reduce-side join can.").With("--strategy reduce")
	case o.Format == Hadoop && o.Order == InputOrder && o.Strategy != MapSide:
		return fault.New(fault.Usage, "Hadoop's reducers write in key order").
			Try("Only its map-side join keeps the input order.").With("--strategy map")
	case o.Skew == SkewSpread && o.Strategy != MapSide && (o.Order == KeyOrder || o.Format == Hadoop):
		return fault.New(fault.Usage, "key order keeps each key on one reducer, so hot keys cannot be spread").
			Try("Keep the input order to spread them.")
	case slices.Contains(o.Keys, Exact) && slices.ContainsFunc(o.Keys, func(r Rule) bool { return r != Exact }):
		return fault.New(fault.Usage, "the key rule exact cannot be combined with another").Try("Choose one or the other.")
	}
	return nil
}

var separatorNames = map[string]string{
	"comma": ",", "semicolon": ";", "tab": "\t", `\t`: "\t", "bar": "|", "pipe": "|", "space": " ",
}

// SeparatorText returns the separator as it stands in a file, or "" if none is named.
func (r *Reading) SeparatorText() (string, error) {
	text := cmp.Or(separatorNames[strings.ToLower(r.Separator)], r.Separator)
	if utf8.RuneCountInString(text) > 1 || !utf8.ValidString(text) || strings.ContainsAny(text, "\"\r\n\x00") {
		return "", fault.New(fault.Usage, "%s cannot separate cells", human.Quote(text)).
			Try("Name one character other than a quote or a line end, or one of: comma, semicolon, tab, bar, space.")
	}
	return text, nil
}
