package expr

import (
	"bytes"
	"slices"
	"time"
	"unicode/utf8"

	"mrjoin/joincore/internal/expr/syntax"
)

// application works out a function of values that have its types, or are blank.
type application func(out *Value, args []*Value)

// function is one that needs all its arguments.
type function struct {
	// takes has the type of each argument. The last holds for any further ones. Compile decides it for those that have none.
	takes []Type
	gives Type
	// at makes the application for one place in a formula.
	at func(*Term) application
}

// anything is the type of an argument that is taken as it is.
const anything Type = 0

func always(apply application) func(*Term) application {
	return func(*Term) application { return apply }
}

// unlessBlank gives a blank if any argument is one, so that a missing price never becomes 0.
func unlessBlank(apply application) application {
	return func(out *Value, args []*Value) {
		for _, arg := range args {
			if arg.Type == 0 {
				out.setBlank()
				return
			}
		}
		apply(out, args)
	}
}

var (
	numbers      = []Type{Number}
	dates        = []Type{Date}
	truths       = []Type{Truth}
	texts        = []Type{Text}
	textAndCount = []Type{Text, Number}
)

var functions = map[string]function{
	"+":           {at: always(add)},
	"-":           {at: always(subtract)},
	"*":           {numbers, Number, always(multiply)},
	"/":           {numbers, Number, always(unlessBlank(divide))},
	syntax.Negate: {numbers, Number, always(unlessBlank(negate))},
	"ROUND":       {numbers, Number, always(round)},
	"ABS":         {numbers, Number, always(unlessBlank(absolute))},
	"VALUE":       {numbers, Number, always(func(out *Value, args []*Value) { out.copyOf(args[0]) })},
	"MIN":         {at: always(extreme(-1))},
	"MAX":         {at: always(extreme(1))},

	"=":       {at: comparing(0)},
	"<>":      {at: comparing(-1, 1, unordered)},
	"<":       {at: comparing(-1)},
	"<=":      {at: comparing(-1, 0)},
	">":       {at: comparing(1)},
	">=":      {at: comparing(0, 1)},
	"AND":     {truths, Truth, always(func(out *Value, args []*Value) { out.setTruth(!slices.ContainsFunc(args, fails)) })},
	"OR":      {truths, Truth, always(func(out *Value, args []*Value) { out.setTruth(slices.ContainsFunc(args, holds)) })},
	"NOT":     {truths, Truth, always(func(out *Value, args []*Value) { out.setTruth(fails(args[0])) })},
	"ISBLANK": {[]Type{anything}, Truth, always(func(out *Value, args []*Value) { out.setTruth(args[0].isBlank()) })},

	"&":            {texts, Text, always(concatenate)},
	"LEFT":         {textAndCount, Text, always(unlessBlank(left))},
	"RIGHT":        {textAndCount, Text, always(unlessBlank(right))},
	"MID":          {textAndCount, Text, always(unlessBlank(middle))},
	"LEN":          {texts, Number, always(func(out *Value, args []*Value) { out.setWhole(utf8.RuneCount(args[0].textOrNone())) })},
	"UPPER":        {texts, Text, always(changingCase('a', bytes.ToUpper))},
	"LOWER":        {texts, Text, always(changingCase('A', bytes.ToLower))},
	"TRIM":         {texts, Text, always(trim)},
	"SUBSTITUTE":   {[]Type{Text, Text, Text, Number}, Text, always(substitute)},
	"TEXTBEFORE":   {[]Type{Text, Text, Number}, Text, always(unlessBlank(textBefore))},
	"TEXTAFTER":    {[]Type{Text, Text, Number}, Text, always(unlessBlank(textAfter))},
	"REGEXEXTRACT": {texts, Text, extracting},
	"TEXT":         {at: formatting},

	"YEAR":      {dates, Number, always(datePart(time.Time.Year))},
	"MONTH":     {dates, Number, always(datePart(func(t time.Time) int { return int(t.Month()) }))},
	"DAY":       {dates, Number, always(datePart(time.Time.Day))},
	"DATE":      {numbers, Date, always(unlessBlank(makeDate))},
	"DAYS":      {dates, Number, always(unlessBlank(calendarDays))},
	AddDays:     {at: always(addDays)},
	DaysBetween: {at: always(unlessBlank(daysBetween))},
}

func holds(v *Value) bool { return v.Type == Truth && v.isTrue }

func fails(v *Value) bool { return !holds(v) }

// copyOf takes a number, a date or a blank.
func (v *Value) copyOf(other *Value) {
	v.Type = other.Type
	v.amount = other.amount
	v.currency = other.currency
	v.moment = other.moment
}
