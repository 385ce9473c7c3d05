package spec

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// The kinds of option, by the type of their field. Each makes a row of AllOptions.

func asText[T ~string](text string) (T, error) { return T(text), nil }

func spellText[T ~string](value T) string { return string(value) }

func convert[To, From ~string](values []From) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = To(value)
	}
	return converted
}

func spellEach[T fmt.Stringer](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.String()
	}
	return texts
}

func oneOf[T ~string](name string, values []T) func(T) *fault.Error {
	return func(value T) *fault.Error {
		if slices.Contains(values, value) {
			return nil
		}
		return fault.New(fault.Usage, "%s is not a choice for the option %q", human.Quote(string(value)), name).
			Try("Choose from: " + strings.Join(convert[string](values), ", ") + ".")
	}
}

func validText(name string) func(string) *fault.Error {
	return func(text string) *fault.Error {
		if utf8.ValidString(text) {
			return nil
		}
		return fault.New(fault.Usage, "the text for the option %q is not valid UTF-8", name)
	}
}

func choice[T ~string](name, usage string, field func(*Options) *T, values ...T) Option {
	option := single(name, usage, field, asText, spellText, oneOf(name, values))
	option.Values = convert[string](values)
	return option
}

func toggle(name, usage string, field func(*Options) *bool) Option {
	option := single(name, usage, field, strconv.ParseBool, strconv.FormatBool, nil)
	option.IsSwitch = true
	return option
}

func text(name, usage string, field func(*Options) *string) Option {
	return single(name, usage, field, asText, spellText, validText(name))
}

// optionalText tells the empty text from no choice.
func optionalText(name, usage string, field func(*Options) **string) Option {
	return single(name, usage, field, func(text string) (*string, error) { return &text, nil }, func(text *string) string { return *text },
		func(text *string) *fault.Error { return validText(name)(*text) })
}

func separator(name, usage string, field func(*Options) *string) Option {
	check := func(text string) *fault.Error {
		if _, err := (&Reading{Separator: text}).SeparatorText(); err != nil {
			return fault.From(err)
		}
		return nil
	}
	return single(name, usage, field, asText, strings.NewReplacer("\t", "tab", "\x01", `\x01`).Replace, check)
}

func lineCount(name, usage string, field func(*Options) **int) Option {
	parse := func(text string) (*int, error) {
		lines, err := strconv.Atoi(text)
		return &lines, err
	}
	check := func(lines *int) *fault.Error {
		if *lines < 0 {
			return fault.New(fault.Usage, "the number of lines to skip cannot be negative")
		}
		return nil
	}
	return single(name, usage, field, parse, func(lines *int) string { return strconv.Itoa(*lines) }, check)
}

func count(name, usage string, field func(*Options) *int, most int) Option {
	parse := func(text string) (int, error) {
		if n, err := strconv.Atoi(text); err == nil && n > 0 {
			return n, nil
		}
		return 0, fault.New(fault.Usage, "it must be a whole number from 1")
	}
	check := func(n int) *fault.Error {
		if n < 0 || n > most {
			return fault.New(fault.Usage, "the number of %s must be from 1 to %d", name, most)
		}
		return nil
	}
	return single(name, usage, field, parse, strconv.Itoa, check)
}

func size(name, usage string, field func(*Options) *int64, what string, least int64) Option {
	check := func(bytes int64) *fault.Error {
		if bytes < least || bytes > maxSize {
			return fault.New(fault.Usage, "%s must be from %s to %s", what, human.Size(least), human.Size(maxSize))
		}
		return nil
	}
	return single(name, usage, field, ParseSize, FormatSize, check)
}

// list makes an option whose values are spelled together, with commas between them.
func list[T any](name, usage string, field func(*Options) *[]T, parse func(string) []T, spell func([]T) string) Option {
	parseAll := func(text string) ([]T, error) {
		if text == "" {
			return nil, nil
		}
		return parse(text), nil
	}
	return several(name, usage, field, parseAll, func(values []T) []string { return []string{spell(values)} }, nil)
}

func rules(name, usage string, field func(*Options) *[]Rule) Option {
	option := several(name, usage, field, func(text string) ([]Rule, error) { return parseRules(text), nil },
		func(rules []Rule) []string { return []string{JoinRules(rules)} }, func(rule Rule) *fault.Error { return rule.check(name) })
	option.Values = convert[string](namedRules)
	return option
}

// checkable is a value that has a spelling of its own.
type checkable interface {
	fmt.Stringer
	check() *fault.Error
}

// repeated makes an option that is given once for each of its values.
func repeated[T checkable](name, usage string, field func(*Options) *[]T, parse func(string) (T, error)) Option {
	parseOne := func(text string) ([]T, error) {
		if text == "" {
			return nil, nil
		}
		value, err := parse(text)
		return []T{value}, err
	}
	check := func(value T) *fault.Error { return cmp.Or(validText(name)(value.String()), value.check()) }
	return several(name, usage, field, parseOne, spellEach, check)
}

// keyPairs is like repeated, but the empty text names a column: one without a name.
func keyPairs(name, usage string, field func(*Options) *[]KeyPair) Option {
	return several(name, usage, field, func(text string) ([]KeyPair, error) { return []KeyPair{ParseKeyPair(text)}, nil }, spellEach, nil)
}
