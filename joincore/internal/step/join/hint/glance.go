package hint

import (
	"slices"
	"strings"
	"unicode"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// A glance takes in about so much of each side.
const glanceRows, glanceBytes = 1000, 96 << 10

// glance is a few cells of both tables. They say what is worth a trial, and never what it finds.
type glance struct {
	// Missed has the cells of some unmatched keys, and Right the first rows.
	Missed, Right [][]string
}

// takeGlance leaves the glance empty where the keys' traits rule out all that it could show.
func (q *Question) takeGlance(r *task.Runner) error {
	const letters = keys.Lower | keys.Upper
	missed, right := q.Missed.Traits, q.RightTraits
	mayBeNames := missed.Has(letters) && !missed.Has(keys.Digit)
	if !mayBeNames && !(missed | right).Has(punctuation) && missed.Has(letters) == right.Has(letters) && !q.mostAreMissed() &&
		q.Options.Rules == nil && (q.Report.Plan.Condition == nil || promisingRules(missed, right) == nil) {
		return nil
	}
	sample, err := q.Missed.sample(r, min(glanceRows/float64(q.Missed.Keys), glanceBytes/float64(q.Missed.Bytes)))
	if err != nil {
		return err
	}
	return r.Run(glanceOp.Call(task.Named(report.Check, "glance at keys"), task.Scratch, glanceArgs{fromFirstRow(q.Tables[spec.Right]), sample}, &q.glance))
}

func (q *Question) mostAreMissed() bool { return q.Report.Left.Unmatched > q.Report.Left.Matched }

type glanceArgs struct {
	input.Args
	Sample []shuffle.Segment
}

func (a glanceArgs) Reads() []string { return append(shuffle.BlobsOf(a.Sample), a.Blob) }

var glanceOp = task.Define("glance", func(env *task.Env, args *glanceArgs, result *glance) error {
	var stream shuffle.Stream
	var miss shuffle.Record
	for stream.Reset(env.Files, args.Sample, env.Chunk); stream.Next(&miss); {
		result.Missed = append(result.Missed, scan.Strings(miss.ValueIn(stream.Buf)))
	}
	few.Sort(result.Missed, slices.Compare)
	var err error
	result.Right, err = firstRows(env, &args.Args, glanceRows, glanceBytes)
	return err
})

// cells is those of one column that are not blank, without outer spaces.
type cells []string

func cellsOf(rows [][]string, column int) cells { return FilledCells(rows, column) }

// pairAt returns both sides of one part of the key.
func (q *Question) pairAt(part int) (missed, right cells) {
	return cellsOf(q.glance.Missed, part), cellsOf(q.glance.Right, q.Tables[spec.Right].Key.AllColumns()[part])
}

// share is the part of the cells that pass a test. Of none, it is 0.
func (c cells) share(test func(string) bool) float64 {
	passed := 0
	for _, cell := range c {
		if test(cell) {
			passed++
		}
	}
	return float64(passed) / float64(max(len(c), 1))
}

func (c cells) mostly(test func(string) bool) bool { return c.share(test) > 0.5 }

func (c cells) nearlyAll(test func(string) bool) bool { return c.share(test) >= 0.9 }

func (c cells) traits() (traits keys.Traits) {
	normalizer := keys.NewNormalizer(nil)
	for _, cell := range c {
		traits |= normalizer.Traits([]byte(cell))
	}
	return traits
}

// arePunctuatedAlike reports whether all cells have the same marks and spaces, in the same order.
func (c cells) arePunctuatedAlike() bool {
	marks := func(cell string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return -1
			}
			return r
		}, cell)
	}
	return !slices.ContainsFunc(c, func(cell string) bool { return marks(cell) != marks(c[0]) })
}

func isAmount(cell string) bool {
	_, outcome := value.ReadAmount([]byte(cell), "")
	return outcome != value.Unreadable
}

func isInstant(cell string) bool {
	_, outcome := value.ReadInstant([]byte(cell), "")
	return outcome != value.Unreadable
}

func isValue(cell string) bool { return isAmount(cell) || isInstant(cell) }

func hasLetter(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) }

func count(cell string, test func(rune) bool) (n int) {
	for _, r := range cell {
		if test(r) {
			n++
		}
	}
	return n
}
