package cli

import (
	"os"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// stage is what stands between one "then" and the next.
type stage struct {
	options spec.Options
	bracket []*stage
	// left is the stage with the choices on how its left table is read: the first of its chain, if that table is named here.
	left *stage
	// after is the word that its flags follow. It is "" for a recipe's stage that no word leads to.
	after      string
	isOfRecipe bool
}

// reader returns the stage and the side that have the choices on how one of its tables is read. That is nil if it names no such table.
func (s *stage) reader(side spec.Side) (*stage, spec.Side) {
	switch {
	case side == spec.Left:
		return s.left, spec.Left
	case s.bracket != nil:
		return s.bracket[0], spec.Left
	case s.options.NoJoin:
		return nil, side
	}
	return s, side
}

// layout is what the words of a command line say, apart from its flags.
type layout struct {
	paths []string
	chain []*stage
	// owners has, for each count of words, the stage of a flag that follows so many.
	owners []*stage
	// passes likewise has the pass of its join, from 0.
	passes map[int]int

	words []string
	// isFlagged has the counts of words that a flag follows.
	isFlagged map[int]bool
	at        int
}

func newLayout(words []string, isFlagged map[int]bool) *layout {
	return &layout{words: words, isFlagged: isFlagged, owners: make([]*stage, len(words)+1), passes: map[int]int{}}
}

// firstStage says whether a command's job starts with a join.
type firstStage int

const (
	withJoin firstStage = iota
	alone
	eitherWay
)

// read takes the words of a job without a recipe.
func (l *layout) read(kind firstStage) (err error) {
	l.chain, err = l.readChain(kind)
	if err != nil {
		return err
	}
	return l.end()
}

func (l *layout) readChain(kind firstStage) (chain []*stage, err error) {
	first := &stage{}
	first.left = first
	l.claim(first)
	chain, err = l.readTable(first)
	if err != nil {
		return nil, err
	}
	// A job in brackets on the left is just the stages before this one.
	if chain != nil {
		first.left = chain[0]
	}
	hasTable := l.at < len(l.words) && l.words[l.at] != spec.Then
	if kind == withJoin && !hasTable && l.at+1 < len(l.words) && !l.isFlagged[l.at+1] && l.words[l.at+1] != spec.Then {
		return nil, fault.New(fault.Usage, "a join starts with two tables, with no %q between them", spec.Then).
			Try("Leave that word out. To work on the first table before it is joined, start with mrjoin prepare.")
	}
	first.options.NoJoin = kind == alone || kind == eitherWay && !hasTable
	if !first.options.NoJoin {
		if first.bracket, err = l.readTable(first); err != nil {
			return nil, err
		}
		l.readPasses(first)
	}
	return l.readThens(append(chain, first))
}

func (l *layout) readThens(chain []*stage) (_ []*stage, err error) {
	for l.take(spec.Then) {
		next := &stage{after: "its " + human.Quote(spec.Then)}
		l.claim(next)
		// Without a flag in between, a second "then" is the name of a file.
		hasFlags := l.isFlagged[l.at]
		next.options.NoJoin = l.at == len(l.words) || l.words[l.at] == spec.CloseBracket || l.words[l.at] == spec.Then && hasFlags
		switch {
		case next.options.NoJoin && !hasFlags:
			return nil, fault.New(fault.Usage, "no table follows the last %q, nor any flag", spec.Then).
				Try("Name the table to join with the result so far, or say what to do with it.")
		case !next.options.NoJoin:
			if next.bracket, err = l.readTable(next); err != nil {
				return nil, err
			}
			l.readPasses(next)
		}
		chain = append(chain, next)
	}
	return chain, nil
}

// readPasses takes each "or" that a flag follows. Without one, it may be the name of a file.
func (l *layout) readPasses(join *stage) {
	for pass := 1; l.isFlagged[l.at+1] && len(l.paths) > 1 && l.take(spec.Or); pass++ {
		l.claim(join)
		l.passes[l.at] = pass
		join.options.Pass(pass)
	}
}

// readTable takes a path, or returns the stages of a job in brackets.
func (l *layout) readTable(of *stage) (bracket []*stage, err error) {
	switch {
	case l.at == len(l.words) || l.words[l.at] == spec.CloseBracket:
		return nil, fault.New(fault.Usage, "a table is missing").Try("A join takes two. For one table alone, use mrjoin prepare.")
	case !l.take(spec.OpenBracket):
		l.takePath(of)
		return nil, nil
	}
	if bracket, err = l.readChain(alone); err != nil {
		return nil, err
	}
	if l.at == len(l.words) {
		return nil, fault.New(fault.Usage, "a %q is never closed", spec.OpenBracket).Try("End it with a ] that has a space before it.")
	}
	if !l.take(spec.CloseBracket) {
		return nil, l.end()
	}
	of.after = "its " + spec.CloseBracket
	l.claim(of)
	return bracket, nil
}

func (l *layout) takePath(of *stage) {
	path := l.words[l.at]
	l.at++
	l.paths = append(l.paths, path)
	of.after = spec.ShellQuote(path)
	l.claim(of)
}

func (l *layout) take(word string) bool {
	if l.at == len(l.words) || l.words[l.at] != word {
		return false
	}
	l.at++
	return true
}

func (l *layout) claim(owner *stage) { l.owners[l.at] = owner }

// end refuses a word that is left over.
func (l *layout) end() error {
	switch {
	case l.at == len(l.words):
		return nil
	case l.words[l.at] == spec.Or:
		return fault.New(fault.Usage, "%q starts a further pass of a join, but no flag follows it", spec.Or).
			Try("Name that pass's key, as in: or --on phone=tel.")
	case l.words[l.at] == spec.CloseBracket:
		return fault.New(fault.Usage, "a %q closes nothing", spec.CloseBracket).Try("Open it with a [ that has a space after it.")
	}
	return fault.New(fault.Usage, "%s is a table too many", human.Quote(l.words[l.at])).Try(l.adviceOnExtraWord())
}

func (l *layout) adviceOnExtraWord() string {
	word, before := l.words[l.at], l.words[max(l.at-1, 0)]
	switch {
	case before == "join" || before == "prepare":
		return "Leave out the word " + human.Quote(before) + ": it stands only at the start."
	case word == "desc" || word == "asc":
		return "Write the direction of a sort as COLUMN:desc."
	case l.isFlagged[l.at] && !exists(word):
		return "If it belongs to the flag before it, leave out the space after a comma, or put quotes around the whole value."
	}
	return `To join it with the result so far, put the word "then" before it. To stack files, name their folder or a quoted pattern.`
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// readUnder takes the words that go with a recipe: its tables, listed plainly, and then any further stages.
func (l *layout) readUnder(recipe spec.Options) (err error) {
	l.chain = stagesOf(recipe)
	// A flag belongs to the join that takes the table before it. The first table goes with the second.
	joins := joinsOf(l.chain)
	first := l.chain[0]
	if joins != nil {
		first = joins[0]
	}
	l.claim(first)
	for _, owner := range append([]*stage{first}, joins...) {
		if len(l.paths) >= len(spec.Sides) && l.at+1 < len(l.words) && l.words[l.at+1] != spec.CloseBracket && l.take(spec.Then) {
			l.claim(owner)
		}
		if l.at == len(l.words) || l.words[l.at] == spec.Then && l.isFlagged[l.at+1] {
			break
		}
		if l.words[l.at] == spec.OpenBracket {
			return fault.New(fault.Usage, "a recipe has its own steps for each table").Try("List its tables plainly, without brackets.")
		}
		l.takePath(owner)
		l.readPasses(owner)
	}
	if l.chain, err = l.readThens(l.chain); err != nil {
		return err
	}
	return l.end()
}

func stagesOf(first spec.Options) (chain []*stage) {
	hasJoined := false
	for _, options := range first.Chain() {
		s := &stage{options: *options, isOfRecipe: true}
		s.options.Then = nil
		if options.Bracket != nil {
			s.bracket = stagesOf(*options.Bracket)
		}
		chain = append(chain, s)
		if !hasJoined {
			s.left = chain[0]
		}
		hasJoined = hasJoined || !options.NoJoin
	}
	return chain
}

// joinsOf lists the stages that join, in the order of the tables that their right sides start with.
func joinsOf(chain []*stage) (joins []*stage) {
	for _, s := range chain {
		if !s.options.NoJoin {
			joins = slices.Concat(joins, []*stage{s}, joinsOf(s.bracket))
		}
	}
	return joins
}

// numbered lists the stages of a chain as spec.Options.Stages does.
func numbered(chain []*stage) (stages []*stage) {
	for _, s := range chain {
		stages = slices.Concat(stages, numbered(s.bracket), []*stage{s})
	}
	return stages
}

// optionsOf puts the choices of a chain's stages together.
func optionsOf(chain []*stage) spec.Options {
	all := make([]spec.Options, len(chain))
	for i, s := range chain {
		all[i] = s.options
		if s.bracket != nil {
			all[i].Bracket = new(optionsOf(s.bracket))
		}
	}
	first := all[0]
	if len(all) > 1 {
		first.Then = all[1:]
	}
	return first
}
