package estimate

import (
	"encoding/binary"

	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

type lookupArgs struct {
	reading
	// Set is the blob of the hashSet of the keys to find, and SetSize its size.
	Set     string
	SetSize int
}

func (a lookupArgs) Reads() []string { return []string{a.Blob, a.Set} }

type lookupResult struct {
	table.Progress
	Found words
}

var lookupOp = task.Define("rate-lookup", func(env *task.Env, args *lookupArgs, result *lookupResult) error {
	set := hashSet{make(words, args.SetSize)}
	if !env.ReadAt(set.words, args.Set, 0) {
		return env.Err()
	}
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	hashers := newHashers(args.Keys)
	isListed := make([]bool, set.len())
	for reader.Next() {
		for i := range hashers {
			for _, hash := range hashers[i].hash(reader, reader.Rows) {
				if slot, found := set.find(hash); found && !isListed[slot] {
					isListed[slot] = true
					result.Found = binary.LittleEndian.AppendUint64(result.Found, hash)
				}
			}
		}
	}
	result.Read = reader.Stats
	return reader.Err()
})

// lookUp reads the table for those of some hashes that its rows have.
func (s *side) lookUp(hashes words) (map[uint64]bool, error) {
	set := newHashSet(hashes)
	blob, err := s.Put("sought", set.words)
	if err != nil {
		return nil, err
	}
	isFound := map[uint64]bool{}
	splits := s.CutEvenly(&s.Budget)
	pass := table.Pass[lookupArgs, lookupResult]{Op: lookupOp, Phase: report.Prepare, Verb: "look up", Folder: task.Scratch,
		Args: func(split *table.Split) lookupArgs { return lookupArgs{s.reading(split), blob, len(set.words)} },
		Proved: func(_ *table.Split, result *lookupResult) error {
			for i := range result.Found.len() {
				isFound[result.Found.at(i)] = true
			}
			result.Found = nil
			return nil
		}}
	return isFound, pass.Run(s.Runner, splits, make([]lookupResult, len(splits)))
}
