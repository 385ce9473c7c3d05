package goal

import (
	"slices"
	"strings"
	"unicode"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// The words of headers that say what a column holds.
var (
	nameWords = strings.Fields(`name fullname company firm organisation organization business customer client supplier vendor payee payer
		member contact employee student donor firma kunde lieferant nom nombre naam nome`)
	placeWords      = strings.Fields("address street city town county state country region ort stadt adresse ville")
	givenNameWords  = strings.Fields("first firstname given forename fname vorname prénom prenom voornaam")
	familyNameWords = strings.Fields("last lastname family surname lname nachname nom apellido apellidos achternaam")
)

// nameField is a column that may hold names, or a given name and a family name together.
type nameField struct {
	column
	// parts has the two columns that it is made of, if it is none of the table's own.
	parts []string
	// promise is what its header says for it.
	promise float64
	// words has those of each different cell, and known all of them.
	words [][]string
	known map[string]bool
}

func matchNames(p *plan.Plan, samples []sample) Proposal {
	join := p.Joins()[0]
	var left, right *nameField
	best := -1.0
	rights := nameFields(samples[spec.Right])
	for _, l := range nameFields(samples[spec.Left]) {
		for _, r := range rights {
			if score := l.overlap(r)*max(l.variety(), r.variety()) + l.promise + r.promise; score > best {
				left, right, best = l, r, score
			}
		}
	}
	if left == nil {
		return Proposal{Edit: join.Choose(func(*spec.Options) {}), InDoubt: true,
			Says: "One of the tables seems to have no column of names. Choose the columns below, with “is similar to” between them."}
	}
	proposal := Proposal{InDoubt: left.overlap(right) < 0.1,
		Says: "Each " + left.inWords() + " gets the likeliest " + right.inWords() + ". You can review the doubtful ones after the join."}
	if proposal.InDoubt {
		proposal.Says += " Their first rows have few words in common, so please check the columns."
	}
	proposal.Edit = join.Choose(func(o *spec.Options) {
		o.Similar = []spec.KeyPair{{Left: left.ref, Right: right.ref}}
		o.LeftCombine = left.combinations()
		o.RightCombine = right.combinations()
	})
	return proposal
}

func nameFields(s sample) (fields []*nameField) {
	worded := lists.Only(s, holdsWords)
	given := slices.IndexFunc(worded, func(c column) bool { return saysAny(c.ref, givenNameWords) })
	family := slices.IndexFunc(worded, func(c column) bool { return saysAny(c.ref, familyNameWords) })
	if given >= 0 && family >= 0 && given != family {
		first, last := worded[given], worded[family]
		cells := lists.Map(lists.Indexes(len(first.cells)), func(row int) string { return strings.TrimSpace(first.cells[row] + " " + last.cells[row]) })
		whole := newNameField(column{s.freeName("Full name"), cells})
		whole.parts = []string{first.ref, last.ref}
		fields = append(fields, whole)
		worded = lists.Only(worded, func(c column) bool { return !slices.Contains(whole.parts, c.ref) })
	}
	return append(fields, lists.Map(worded, newNameField)...)
}

// holdsWords is false for codes, numbers, dates and mail addresses.
func holdsWords(c column) bool {
	isWords := func(cell string) bool {
		balance := 0
		for _, r := range cell {
			if unicode.IsLetter(r) {
				balance++
			} else if unicode.IsDigit(r) {
				balance--
			}
		}
		return balance > 1 && !strings.Contains(cell, "@")
	}
	return share(len(lists.Only(c.cells, isWords)), len(c.filled())) >= 0.7
}

func newNameField(c column) *nameField {
	const headerWeight = 0.3
	f := &nameField{column: c, words: lists.Map(lists.Distinct(c.filled()), words)}
	f.known = setOf(slices.Concat(f.words...))
	if saysAny(c.ref, placeWords) {
		f.promise = -headerWeight
	} else if saysAny(c.ref, nameWords) {
		f.promise = headerWeight
	}
	return f
}

// overlap is the share of the different cells that have a longer word of the other field.
func (f *nameField) overlap(other *nameField) float64 {
	isKnown := func(word string) bool { return len(word) > 2 && other.known[word] }
	sharing := lists.Only(f.words, func(cell []string) bool { return slices.ContainsFunc(cell, isKnown) })
	return share(len(sharing), len(f.words))
}

// variety is 1 if no cell repeats.
func (f *nameField) variety() float64 { return share(len(f.words), len(f.cells)) }

func (f *nameField) combinations() []spec.Combination {
	if f.parts == nil {
		return nil
	}
	return []spec.Combination{{Name: f.ref, Columns: f.parts}}
}

func (f *nameField) inWords() string {
	if f.parts == nil {
		return human.Quote(f.ref)
	}
	return lists.InWords(f.parts, " with ", human.Quote)
}
