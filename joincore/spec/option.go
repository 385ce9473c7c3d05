package spec

import (
	"mrjoin/joincore/fault"
)

// Scope is what an option holds for.
type Scope int

// The scopes.
const (
	OneStage Scope = iota
	OneTable
	WholeJob
	// OneFile is for single files of a table. Its texts say how they differ from the rest, so set it after the options for that table.
	OneFile
)

// Option is a row of AllOptions: one choice, and how it is spelled as text.
type Option struct {
	// Name is the flag without its dashes.
	Name string
	// Usage is its help. A word in backquotes stands for the value.
	Usage string
	// Values lists them all, if there are only a few.
	Values []string
	// IsSwitch says that it is "true" or "false", and IsList that it takes several texts.
	IsSwitch, IsList bool
	Scope            Scope
	// ForPass says that each pass of a join has its own.
	ForPass bool
	// Side is the table of an option for one table or file, and ForBoth the name that sets it for both.
	Side    Side
	ForBoth string

	set   func(o *Options, texts []string) error
	get   func(o *Options) []string
	copy  func(to, from *Options)
	check func(o *Options) *fault.Error
}

// Set replaces the option's value in o. Unless it is a list, the last text counts.
// An empty text clears a list, or one of a few values.
func (option *Option) Set(o *Options, texts ...string) error { return option.set(o, texts) }

// Get returns the texts that Set takes to make o's choice. It is nil if none was made.
func (option *Option) Get(o *Options) []string { return option.get(o) }

// Copy makes the choice in to that was made in from.
func (option *Option) Copy(to, from *Options) { option.copy(to, from) }

// IsCleared reports whether a text takes any choice back.
func (option *Option) IsCleared(text string) bool {
	var o Options
	return option.Set(&o, text) == nil && option.Get(&o) == nil
}

// Words is the flag that gives the option a text.
func (option *Option) Words(text string) []string {
	switch {
	case !option.IsSwitch:
		return []string{"--" + option.Name, text}
	case text == "true":
		return []string{"--" + option.Name}
	}
	return []string{"--" + option.Name + "=" + text}
}

func (option Option) forJob() Option {
	option.Scope = WholeJob
	return option
}

func (option Option) forPass() Option {
	option.ForPass = true
	return option
}

// single makes an option of one value. Its zero value is no choice.
func single[T comparable](name, usage string, field func(*Options) *T, parse func(string) (T, error), spell func(T) string, check func(T) *fault.Error) Option {
	var none T
	return Option{Name: name, Usage: usage,
		set: func(o *Options, texts []string) error {
			value, err := parse(texts[len(texts)-1])
			*field(o) = value
			return err
		},
		get: func(o *Options) []string {
			if *field(o) == none {
				return nil
			}
			return []string{spell(*field(o))}
		},
		copy: func(to, from *Options) { *field(to) = *field(from) },
		check: func(o *Options) *fault.Error {
			if *field(o) == none || check == nil {
				return nil
			}
			return check(*field(o))
		},
	}
}

// several makes an option of many values. Each text may hold some of them.
func several[T any](name, usage string, field func(*Options) *[]T, parse func(string) ([]T, error), spell func([]T) []string, check func(T) *fault.Error) Option {
	return Option{Name: name, Usage: usage, IsList: true,
		set: func(o *Options, texts []string) error {
			var all []T
			for _, text := range texts {
				values, err := parse(text)
				if err != nil {
					return err
				}
				all = append(all, values...)
			}
			*field(o) = all
			return nil
		},
		get: func(o *Options) []string {
			if len(*field(o)) == 0 {
				return nil
			}
			return spell(*field(o))
		},
		copy: func(to, from *Options) { *field(to) = *field(from) },
		check: func(o *Options) *fault.Error {
			for i := 0; check != nil && i < len(*field(o)); i++ {
				if err := check((*field(o))[i]); err != nil {
					return err
				}
			}
			return nil
		},
	}
}
