package spec

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// FileReading says how one file of a table is read, in place of the table's Reading.
type FileReading struct {
	// File is its path below the table's folder, with slashes.
	File    string  `json:"file"`
	Reading Reading `json:"reading,omitzero"`
}

// FileReadings returns LeftFiles or RightFiles.
func (o *Options) FileReadings(side Side) *[]FileReading {
	return [2]*[]FileReading{&o.LeftFiles, &o.RightFiles}[side]
}

// readingParts has an option for each field of a Reading. They work on Options.Left, and go by their ForBoth.
var readingParts = readingOptions(Left)

// fileOptions has the option for each side's FileReadings.
var fileOptions = [2]Option{fileOption(Left), fileOption(Right)}

// fileOption takes texts such as "feb.csv:encoding=gbk". Each says one way in which a file differs
// from its table, so they are set after the table's Reading, and spelled against it.
func fileOption(side Side) Option {
	return Option{Name: side.String() + "-file", IsList: true, Scope: OneFile, Side: side,
		Usage: "read one file of the " + side.String() + " table differently, as `FILE:OPTION=VALUE`, such as feb.csv:encoding=gbk; repeat for more",
		set: func(o *Options, texts []string) (err error) {
			*o.FileReadings(side), err = parseFileReadings(texts, *o.Reading(side))
			return err
		},
		get: func(o *Options) (texts []string) {
			for _, entry := range *o.FileReadings(side) {
				texts = append(texts, entry.differences(*o.Reading(side))...)
			}
			return texts
		},
		copy:  func(to, from *Options) { *to.FileReadings(side) = *from.FileReadings(side) },
		check: func(o *Options) *fault.Error { return checkFileReadings(*o.FileReadings(side)) },
	}
}

// parseFileReadings starts each file from the table's reading. An empty text takes back those before it.
func parseFileReadings(texts []string, table Reading) ([]FileReading, error) {
	var entries []FileReading
	places := map[string]int{}
	for _, text := range texts {
		if text == "" {
			entries = nil
			clear(places)
			continue
		}
		file, rest, found := cutUnescaped(text, ":")
		if !found {
			return nil, notAFileChoice(text)
		}
		if _, known := places[file]; !known {
			places[file] = len(entries)
			entries = append(entries, FileReading{file, table})
		}
		if err := entries[places[file]].Reading.change(rest[1:]); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// FileChoice returns the file and the option that a text such as "feb.csv:encoding=gbk" names.
func FileChoice(text string) (file, option string) {
	file, rest, _ := cutUnescaped(text, ":")
	option, _, _ = strings.Cut(strings.TrimPrefix(rest, ":"), "=")
	return file, option
}

// change takes "OPTION=VALUE", a switch's bare name, or "". An empty value leaves the matter to be found in the file.
func (r *Reading) change(text string) (err error) {
	if text == "" {
		return nil
	}
	name, value, hasValue := strings.Cut(text, "=")
	at := slices.IndexFunc(readingParts, func(part Option) bool { return part.ForBoth == name })
	if at < 0 || !hasValue && !readingParts[at].IsSwitch {
		return notAFileChoice(text)
	}
	part := &readingParts[at]
	changed := Options{Left: *r}
	switch {
	case !hasValue:
		err = part.Set(&changed, "true")
	case value == "":
		part.copy(&changed, &Options{})
	default:
		err = part.Set(&changed, value)
	}
	if err != nil {
		return fault.New(fault.Usage, "%s is not a value for the option %q", human.Quote(value), name).Because(err)
	}
	*r = changed.Left
	return nil
}

func notAFileChoice(text string) *fault.Error {
	var names []string
	for _, part := range readingParts {
		names = append(names, part.ForBoth)
	}
	return fault.New(fault.Usage, "%s does not say how a file is read", human.Quote(text)).
		Try(`Write FILE:OPTION=VALUE, with \: for a colon in the file's name. The options are: ` + strings.Join(names, ", ") + ".")
}

// differences spells an entry as parseFileReadings reads it.
func (f FileReading) differences(table Reading) []string {
	var texts []string
	for _, part := range readingParts {
		own := part.Get(&Options{Left: f.Reading})
		if !slices.Equal(own, part.Get(&Options{Left: table})) {
			texts = append(texts, spellFileChoice(f.File, &part, cmp.Or(own...)))
		}
	}
	if texts == nil {
		return []string{spellFile(f.File)}
	}
	return texts
}

func spellFile(file string) string { return escape(file, ":") + endingSlashes(file) + ":" }

// spellFileChoice takes an option on how a table is read, of either side.
func spellFileChoice(file string, part *Option, value string) string {
	if part.IsSwitch && value == "true" {
		return spellFile(file) + part.ForBoth
	}
	return spellFile(file) + part.ForBoth + "=" + value
}

func checkFileReadings(entries []FileReading) *fault.Error {
	seen := map[string]bool{}
	for _, entry := range entries {
		switch {
		case entry.File == "":
			return fault.New(fault.Usage, "a reading for one file does not name the file").Try("Give its path below the table's folder.")
		case seen[entry.File]:
			return fault.New(fault.Usage, "the file %s has two readings", human.Quote(entry.File)).Try("Give it one.")
		}
		seen[entry.File] = true
		if err := validText("file")(entry.File); err != nil {
			return err
		}
		for _, part := range readingParts {
			if err := part.check(&Options{Left: entry.Reading}); err != nil {
				return err.In(entry.File)
			}
		}
	}
	return nil
}
