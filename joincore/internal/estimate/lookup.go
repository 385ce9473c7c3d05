package estimate

import (
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// maxRows bounds the partners of a sample and the rows that they make, as the page's thread holds them.
const maxRows = 300_000

// The words of a partner's record. Those of the source's carried keys follow.
const (
	soughtWord = iota
	passesWord
	carriedWords
)

type lookupArgs struct {
	table.Input
	Reading *reading
	// Set is the blob of the hashSet of the keys to find, and SetSize its size.
	Set     string
	SetSize int
	Match   spec.Match
}

func (a lookupArgs) Reads() []string { return []string{a.Blob, a.Set} }

type lookupResult struct {
	table.Progress
	Records words
}

var lookupOp = task.Define("rate-lookup", func(env *task.Env, args *lookupArgs, result *lookupResult) error {
	set := hashSet{make(words, args.SetSize)}
	if !env.ReadAt(set.words, args.Set, 0) {
		return env.Err()
	}
	reader, err := args.Reading.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	sought, carried, later := newHashers(args.Reading.Sought), newHashers(args.Reading.Carried), filter.NewChecker(args.Reading.Later)
	width := carriedWords + len(carried)
	// ends has, for each slot of the set, where its latest record ends.
	ends := make([]int32, set.len())
	note := func(slot, row int) {
		if ends[slot] == 0 || args.Match == spec.MatchAll {
			result.Records = result.Records.grown(width)
			ends[slot] = int32(result.Records.len())
		}
		record := result.Records[(int(ends[slot])-width)*wordSize:]
		record.set(soughtWord, set.at(slot))
		record.set(passesWord, 0)
		if later.Passes(reader.Buf, int(reader.Rows[row].Start), int(reader.Rows[row].End)) {
			record.set(passesWord, 1)
		}
		record.setHashes(carriedWords, carried, reader, row)
	}
	for reader.Next() {
		for i := range sought {
			for row, hash := range sought[i].hash(reader, reader.Rows) {
				slot, found := set.find(hash)
				isWanted := found && (ends[slot] == 0 || args.Match != spec.MatchFirst)
				if isWanted && result.Records.len() <= maxRows*width {
					note(slot, row)
				}
			}
		}
	}
	result.Read = reader.Stats
	return reader.Err()
})

// partners are the rows of a source that have some keys.
type partners struct {
	// records has width words for each, and of lists them by the hash that was sought.
	records words
	width   int
	of      map[uint64][]int32
}

// lookUp reads the source for the rows that have some hashes. match says which are wanted of those that share one.
func (s *source) lookUp(hashes []uint64, match spec.Match) (*partners, error) {
	set := newHashSet(hashes)
	blob, err := s.Put("sought", set.words)
	if err != nil {
		return nil, err
	}
	found, splits := &partners{width: carriedWords + len(s.Carried), of: map[uint64][]int32{}}, s.splits()
	pass := table.Pass[lookupArgs, lookupResult]{Op: lookupOp, Phase: report.Prepare, Verb: "look up", Folder: task.Scratch,
		Args: func(split *table.Split) lookupArgs {
			return lookupArgs{split.Needing(s.columns()...), &s.reading, blob, len(set.words), match}
		},
		Proved: func(_ *table.Split, result *lookupResult) error {
			found.add(result.Records, match)
			result.Records = nil
			if found.records.len() > maxRows*found.width {
				return errUnknown
			}
			return nil
		}}
	return found, pass.Run(s.Runner, splits, make([]lookupResult, len(splits)))
}

// add takes in the records of the next split.
func (p *partners) add(records words, match spec.Match) {
	size := p.width * wordSize
	for ; len(records) > 0; records = records[size:] {
		hash := records.at(soughtWord)
		switch known := p.of[hash]; {
		case known == nil || match == spec.MatchAll:
			p.of[hash] = append(known, int32(len(p.records)/size))
			p.records = append(p.records, records[:size]...)
		case match == spec.MatchLast:
			copy(p.records[int(known[0])*size:], records[:size])
		}
	}
}

func (p *partners) word(partner int32, word int) uint64 {
	return p.records.at(int(partner)*p.width + word)
}
