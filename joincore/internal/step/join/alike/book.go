package alike

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// VerdictSet is verdicts whose columns have been found among the key's.
type VerdictSet struct {
	Parts    []int
	Verdicts []spec.Verdict
}

// PlanVerdicts finds the part of the key that each column of some pairs stands for.
func PlanVerdicts(all []spec.Pairs, specs [2]keys.Spec, named [2]*table.Columns) (sets []VerdictSet, _ *fault.Error) {
	for _, pairs := range all {
		set := VerdictSet{Verdicts: pairs.Verdicts}
		for _, columns := range pairs.Columns {
			part := partOf(columns, specs, named)
			if part < 0 {
				return nil, notInKey(columns, specs, named)
			}
			set.Parts = append(set.Parts, part)
		}
		sets = append(sets, set)
	}
	return sets, nil
}

func partOf(columns spec.KeyPair, specs [2]keys.Spec, named [2]*table.Columns) int {
	left, noLeft := named[spec.Left].Find(columns.Left)
	right, noRight := named[spec.Right].Find(columns.Right)
	for part := range specs[spec.Left].Columns {
		if noLeft == nil && noRight == nil && specs[spec.Left].Columns[part] == left && specs[spec.Right].Columns[part] == right {
			return part
		}
	}
	return -1
}

func notInKey(columns spec.KeyPair, specs [2]keys.Spec, named [2]*table.Columns) *fault.Error {
	var headers []string
	for _, side := range spec.Sides {
		for _, column := range specs[side].Columns {
			headers = append(headers, side.String()+"."+named[side].Ref(column))
		}
	}
	return fault.New(fault.Column, "the list of pairs is for the columns %s and %s, which are no pair of this key", human.Quote(columns.Left), human.Quote(columns.Right)).
		Try("For this key, its header takes " + human.List(headers) + ".")
}

// Book looks verdicts up by the compared forms of keys, which it takes part by part. It is not safe for concurrent use.
type Book struct {
	normalizers [2][]*keys.Normalizer
	// similarFrom is the first part that need only be similar.
	similarFrom int
	// chapters has those with the most parts first, as they overrule the others. Each is followed by its folded one.
	chapters []*chapter
}

// chapter is all verdicts on the same parts. Its keys are made of just those.
type chapter struct {
	parts []int
	// foldedFrom is the first part that is compared as Folded gives it.
	foldedFrom int
	// yes has the right cells for a left key, and no the pairs that are forbidden.
	yes map[string][]string
	no  map[[2]string]bool
	// judged has the left keys with any verdict, and targets the right keys that got a yes.
	judged, targets map[string]bool
}

// NewBook returns an empty book for a join's keys.
func NewBook(specs [2]keys.Spec) *Book {
	b := &Book{similarFrom: len(specs[spec.Left].Columns) - specs[spec.Left].Loose}
	for side, s := range specs {
		for _, form := range s.Forms {
			b.normalizers[side] = append(b.normalizers[side], form.Normalizer(s.BlankWords))
		}
	}
	return b
}

// cachedBook spares a worker reading the verdicts for each of its tasks.
type cachedBook struct {
	blob string
	book *Book
	sets []VerdictSet
	// records has those of each side once they are asked for.
	records [2]*JudgedRecords
}

func (c *cachedBook) recordsOf(side spec.Side) *JudgedRecords {
	if c.records[side] == nil {
		c.records[side] = NewJudgedRecords(c.book, c.sets, side)
	}
	return c.records[side]
}

func (s *shared) verdicts(env *task.Env) (*cachedBook, error) {
	cached := task.Cached[cachedBook](env.Own)
	if cached.book != nil && cached.blob == s.Verdicts && s.Verdicts != "" {
		return cached, nil
	}
	var sets []VerdictSet
	if s.Verdicts != "" {
		data, err := readBlob(env, s.Verdicts)
		if err == nil {
			err = json.Unmarshal(data, &sets)
		}
		if err != nil {
			return nil, err
		}
	}
	*cached = cachedBook{blob: s.Verdicts, book: NewBook(s.Keys), sets: sets}
	cached.book.Add(sets)
	return cached, nil
}

func readBlob(env *task.Env, name string) ([]byte, error) {
	blob, err := env.Open(name)
	if err != nil {
		return nil, err
	}
	data := make([]byte, blob.Size())
	_, err = io.ReadFull(io.NewSectionReader(blob, 0, blob.Size()), data)
	return data, err
}

// Add takes in verdicts, which overrule the earlier ones.
func (b *Book) Add(sets []VerdictSet) {
	for _, set := range sets {
		parts := slices.Compact(slices.Sorted(slices.Values(set.Parts)))
		exact := b.chapterFor(parts, b.parts())
		folded := b.chapterFor(parts, b.similarFrom)
		for _, verdict := range set.Verdicts {
			left := b.Forms(spec.Left, b.Spread(set.Parts, verdict.Left))
			cells := b.Spread(set.Parts, verdict.Right)
			right := b.Forms(spec.Right, cells)
			b.note(exact, left, cells, verdict.Yes)
			// A verdict on two spellings that fold alike is about that very difference.
			if folded != exact && (folded.keyOf(left) != folded.keyOf(right) || exact.keyOf(left) == exact.keyOf(right)) {
				b.note(folded, left, cells, verdict.Yes)
			}
		}
	}
}

func (b *Book) note(c *chapter, leftForms, rightCells []string, yes bool) {
	left, right := c.keyOf(leftForms), c.keyOf(b.Forms(spec.Right, rightCells))
	c.judged[left] = true
	c.no[[2]string{left, right}] = !yes
	if yes {
		c.yes[left] = rightCells
		c.targets[right] = true
	} else if earlier := c.yes[left]; earlier != nil && c.keyOf(b.Forms(spec.Right, earlier)) == right {
		delete(c.yes, left)
	}
}

func (b *Book) parts() int { return len(b.normalizers[spec.Left]) }

func (b *Book) chapterFor(parts []int, foldedFrom int) *chapter {
	isThis := func(c *chapter) bool { return slices.Equal(c.parts, parts) && c.foldedFrom == foldedFrom }
	if i := slices.IndexFunc(b.chapters, isThis); i >= 0 {
		return b.chapters[i]
	}
	c := &chapter{parts, foldedFrom, map[string][]string{}, map[[2]string]bool{}, map[string]bool{}, map[string]bool{}}
	b.chapters = append(b.chapters, c)
	few.Sort(b.chapters, func(a, b *chapter) int { return len(b.parts) - len(a.parts) })
	return c
}

// Spread makes a whole key of the cells for some parts.
func (b *Book) Spread(parts []int, cells []string) []string {
	whole := make([]string, b.parts())
	for i, part := range parts {
		whole[part] = cells[i]
	}
	return whole
}

// Forms returns the compared form of each of a key's cells.
func (b *Book) Forms(side spec.Side, cells []string) []string {
	forms := make([]string, len(cells))
	for part, cell := range cells {
		forms[part] = string(b.normalizers[side][part].Append(nil, []byte(cell)))
	}
	return forms
}

func (c *chapter) keyOf(forms []string) string {
	if len(c.parts) == len(forms) && c.foldedFrom == len(forms) {
		return keys.JoinParts(forms)
	}
	own := make([]string, len(c.parts))
	for i, part := range c.parts {
		own[i] = forms[part]
		if part >= c.foldedFrom {
			own[i] = Folded(own[i])
		}
	}
	return keys.JoinParts(own)
}

// Folded is the same for a text in any letter case, whatever its spaces and the points and commas that end its words.
func Folded(text string) string {
	words := strings.Fields(strings.ToLower(strings.ToUpper(text)))
	for i, word := range words {
		words[i] = strings.TrimRight(word, ".,")
	}
	return strings.Join(words, " ")
}

func isEqualFolded(one, other string) bool { return Folded(one) == Folded(other) }

// verdictOn returns the verdict on a pair, if there is one.
func (b *Book) verdictOn(left, right []string) (yes, isGiven bool) {
	for _, c := range b.chapters {
		pair := [2]string{c.keyOf(left), c.keyOf(right)}
		if cells := c.yes[pair[0]]; c.no[pair] || cells != nil && c.keyOf(b.Forms(spec.Right, cells)) == pair[1] {
			return !c.no[pair], true
		}
	}
	return false, false
}

// target is the right key that a yes gives a left one.
type target struct {
	// The parts that the verdict does not name are the left key's own in forms, and blank in cells.
	forms, cells []string
	// isWhole says that it names them all.
	isWhole bool
}

// targetOf is nil unless a yes names all similar parts, as only then is the whole right key known.
func (b *Book) targetOf(left []string) *target {
	for _, c := range b.chapters {
		cells := c.yes[c.keyOf(left)]
		firstSimilar, _ := slices.BinarySearch(c.parts, b.similarFrom)
		if cells == nil || len(c.parts)-firstSimilar < len(left)-b.similarFrom {
			continue
		}
		t := &target{slices.Clone(left), cells, len(c.parts) == len(left)}
		named := b.Forms(spec.Right, cells)
		for _, part := range c.parts {
			t.forms[part] = named[part]
		}
		if yes, _ := b.verdictOn(left, t.forms); yes {
			return t
		}
	}
	return nil
}

func (b *Book) isTarget(right []string) bool {
	return slices.ContainsFunc(b.chapters, func(c *chapter) bool { return c.targets[c.keyOf(right)] })
}

// Mark notes the verdicts in a proposal whose key has the given forms.
func (b *Book) Mark(p *report.Proposal, left []string) {
	p.Confirmed = nil
	hasVerdicts := slices.ContainsFunc(b.chapters, func(c *chapter) bool { return c.judged[c.keyOf(left)] })
	var t *target
	if hasVerdicts {
		t = b.targetOf(left)
	}
	for i := range p.Partners {
		partner := &p.Partners[i]
		partner.IsConfirmed, partner.IsRefused = false, false
		if !hasVerdicts {
			continue
		}
		right := b.Forms(spec.Right, partner.Cells)
		yes, isGiven := b.verdictOn(left, right)
		partner.IsRefused = isGiven && !yes
		if yes && p.Confirmed == nil && (t == nil || slices.EqualFunc(t.forms, right, isEqualFolded)) {
			partner.IsConfirmed = true
			p.Confirmed = partner.Cells
		}
	}
	if t != nil && p.Confirmed == nil {
		p.Confirmed = slices.Clone(t.cells)
		for part := range b.similarFrom {
			if t.forms[part] == left[part] {
				p.Confirmed[part] = p.Cells[part]
			}
		}
	}
}
