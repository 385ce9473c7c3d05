package source

import (
	"hash/fnv"
	"strconv"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// digest is equal for files that have the same rows, in any order of rows and of columns.
type digest struct {
	Rows int64
	Sum  uint64
}

type digestArgs struct {
	table.Input
	// Names is nil for a file without a header.
	Names []string
}

type digestResult struct {
	table.Progress
	Digest digest
}

// digestRows reads each file of some pairs once.
func digestRows(r *task.Runner, role fault.Table, pairs [][2]*Opened) (map[*Opened]*digest, error) {
	all := &table.Table{Columns: &table.Columns{Role: role}}
	digests := map[*Opened]*digest{}
	digestOf := map[*table.File]*digest{}
	namesOf := map[*table.File][]string{}
	var files []*Opened
	for _, pair := range pairs {
		files = append(files, pair[:]...)
	}
	for _, file := range files {
		if digests[file] != nil {
			continue
		}
		digests[file] = &digest{}
		for _, piece := range file.allPieces() {
			// A column without a name may have cells further down.
			piece.Layout.Columns += piece.Layout.Unnamed
			piece.Layout.Unnamed = 0
			digestOf[&piece.File] = digests[file]
			for _, place := range piece.places[:min(len(piece.places), len(file.Names))] {
				namesOf[&piece.File] = append(namesOf[&piece.File], strings.ToLower(strings.TrimSpace(file.Names[place])))
			}
			all.Files = append(all.Files, &piece.File)
			all.Size += piece.Size
		}
	}
	splits := all.CutEvenly(&r.Budget)
	pass := table.Pass[digestArgs, digestResult]{Op: digestOp, Phase: report.Prepare, Verb: "compare", Folder: task.Scratch,
		Args: func(s *table.Split) digestArgs { return digestArgs{s.Input, namesOf[s.File]} },
		Proved: func(s *table.Split, result *digestResult) error {
			digestOf[s.File].Rows += result.Digest.Rows
			digestOf[s.File].Sum += result.Digest.Sum
			return nil
		}}
	return digests, pass.Run(r, splits, make([]digestResult, len(splits)))
}

var digestOp = task.Define("digest-rows", func(env *task.Env, args *digestArgs, result *digestResult) error {
	reader, err := args.Open(env, true)
	if err != nil {
		return err
	}
	for ; reader.Next() || len(reader.Bad) > 0; reader.Bad = reader.Bad[:0] {
		for _, row := range reader.Rows {
			result.Digest.Sum += hashRow(args.Names, scan.Strings(reader.Bytes(row)))
		}
		// A row with an extra cell counts too, so that none is lost with its file.
		result.Digest.Rows += int64(len(reader.Rows) + len(reader.Bad))
	}
	result.Read = reader.Stats
	return reader.Err()
})

// hashRow passes over blank cells, which JSON may lack altogether.
func hashRow(names, cells []string) uint64 {
	var sum uint64
	for column, cell := range cells {
		name := strconv.Itoa(column)
		if column < len(names) {
			name = names[column]
		}
		if cell != "" {
			sum += hashText(name + "\x00" + plainValue(cell))
		}
	}
	return hashText(strconv.FormatUint(sum, 36))
}

func hashText(text string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(text)) // A hash takes all that it gets.
	// FNV's hashes of similar texts differ by similar amounts, which could cancel out in a sum.
	sum := hash.Sum64()
	return (sum ^ sum>>32) * 0x9e3779b97f4a7c15
}

// plainValue takes out what formats spell in their own ways: 10.50, TRUE, and a date's midnight.
func plainValue(cell string) string {
	whole, fraction, hasPoint := strings.Cut(cell, ".")
	switch {
	case hasPoint && strings.Trim(whole, "-0123456789") == "" && strings.Trim(fraction, "0123456789") == "":
		return strings.TrimSuffix(whole+"."+strings.TrimRight(fraction, "0"), ".")
	case strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false"):
		return strings.ToLower(cell)
	}
	return strings.TrimSuffix(cell, " 00:00:00")
}
