package duplicates

import (
	"strconv"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

type groupArgs struct {
	Scored   []shuffle.Segment
	Key      keys.Spec
	Verdicts []alike.VerdictSet
	Least    spec.Chance
	Splits   int
}

// Reads implements task.Args.
func (a groupArgs) Reads() []string { return shuffle.BlobsOf(a.Scored) }

type groupResult struct {
	// Aliases give a key the number of its group, unless it is a lone row.
	Aliases []shuffle.Segment
	Members table.Part
	Counts  report.Duplicates
	Judged  alike.RecordsSeen
}

var groupOp = task.Define("make-groups", func(env *task.Env, args *groupArgs, result *groupResult) error {
	env.DropCaches()
	verdicts := newRegister(args.Key, args.Verdicts)
	judged := alike.NewJudgedRecords(verdicts.book, args.Verdicts, spec.Left, spec.Right)
	isNamed := map[int64]bool{}
	var links []link
	var rows int64
	for key := range alike.EachScored(env, args.Scored, len(args.Key.Columns)) {
		rows = max(rows, key.Row+1)
		judged.See(key.Cells, &result.Judged)
		if verdicts.see(key.Cells, uint32(key.Row)) {
			isNamed[key.Row] = true
		}
		for _, choice := range key.Choices {
			if spec.Chance(choice.Chance) >= report.WorthALook {
				links = append(links, link{uint32(key.Row), choice.Row, int16(choice.Chance), choice.IsDoubted})
			}
		}
	}
	if env.Err() != nil {
		return env.Err()
	}
	groups := newGraph(links, int(rows)).divide(verdicts.ties(), args.Least)
	result.Counts = report.Duplicates{Confidence: float64(args.Least) / float64(spec.Certain), OverruledPairs: groups.overruled}
	args.write(env, groups, isNamed, result)
	return nil
})

func (a *groupArgs) write(env *task.Env, groups *partition, isNamed map[int64]bool, result *groupResult) {
	aliases := alike.NewAliasWriter(env, env.Out, max(a.Splits, 1))
	var members table.Writer
	members.Reset(env.Create(env.Kept+"members"), env.Chunk)
	var line []byte
	for key := range alike.EachScored(env, a.Scored, len(a.Key.Columns)) {
		row := uint32(key.Row)
		if key.Rows > 1 || groups.sizes[groups.leader(row)] > 1 {
			aliases.Replace(&key, strconv.FormatInt(int64(groups.first(row))+1, 10))
			result.Counts.Rows += key.Rows
			if groups.first(row) == row {
				result.Counts.Groups++
			}
		}
		links := groups.linksOf(row)
		for _, l := range links {
			if l.to < row && groups.isUnsure(l) {
				result.Counts.UnsurePairs++
			}
		}
		if key.Rows > 1 || len(links) > 0 || isNamed[key.Row] {
			line = appendMember(line[:0], &key.Sighting, links)
			members.Add(line)
		}
	}
	result.Aliases = aliases.Finish()
	result.Members = members.Finish()
}

func (p *partition) isUnsure(l link) bool {
	a, b := p.leader(l.from), p.leader(l.to)
	return a != b && !p.areKeptApart(a, b)
}

type labelArgs struct {
	input.Args
	Aliases  []shuffle.Segment
	FirstRow int64
	// Hidden counts the last columns, before which the new ones go.
	Hidden      int
	NumbersRows bool
}

// Reads implements task.Args.
func (a labelArgs) Reads() []string { return append(shuffle.BlobsOf(a.Aliases), a.Input.Reads()...) }

type labelResult struct {
	table.Progress
	Part table.Part
}

var labelOp = task.Define("number-groups", func(env *task.Env, args *labelArgs, result *labelResult) error {
	groups := alike.LoadAliases(env, args.Aliases)
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	var spans [scan.BatchSize]keys.Span
	var line []byte
	number := args.FirstRow
	for reader.Next() {
		reader.Buf = reader.Keys.Keys(reader.Buf, reader.Rows, spans[:])
		for i, row := range reader.Rows {
			number++
			shown, hidden := cutLast(reader.Bytes(row), args.Hidden)
			line = append(append(line[:0], shown...), ',')
			if args.NumbersRows {
				line = append(strconv.AppendInt(line, number, 10), ',')
			}
			if group := groups[string(reader.Buf[spans[i].Start:spans[i].End])]; group != nil {
				line = append(line, group.Key...)
			} else {
				line = strconv.AppendInt(line, number, 10)
			}
			line = append(line, hidden...)
			out.Add(line)
		}
	}
	result.Read = reader.Stats
	result.Part = out.Finish()
	return reader.Err()
})

// cutLast parts a plain row before the comma that so many cells follow.
func cutLast(row []byte, cells int) (before, after []byte) {
	at := len(row)
	for isQuoted := false; cells > 0; {
		at--
		if row[at] == '"' {
			isQuoted = !isQuoted
		} else if row[at] == ',' && !isQuoted {
			cells--
		}
	}
	return row[:at], row[at:]
}
