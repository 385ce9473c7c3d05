package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format"
	"mrjoin/joincore/internal/format/jsonfile"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// A file of JSON that is one object may be a part with one row, or a wrapper around its rows. Only the whole table tells.

func documentsOf(files []*Opened) []*jsonfile.Document {
	var documents []*jsonfile.Document
	for _, file := range files {
		documents = append(documents, file.JSON)
	}
	return documents
}

// settleJSON makes rows of the objects that are like the table's other rows, and reports what is still in doubt.
func settleJSON(files []*Opened) error {
	documents := documentsOf(files)
	example := jsonfile.ExampleAmong(documents)
	for _, file := range files {
		file.File.Example = example
		if file.JSON.Settle(example) {
			file.Names = nil
		}
	}
	jsonfile.CompareChoices(documents)
	inDoubt := slices.DeleteFunc(slices.Clone(files), func(file *Opened) bool { return file.JSON == nil || file.JSON.Doubt == nil })
	for _, file := range files {
		file.showChoices()
	}
	if len(inDoubt) == 0 {
		return nil
	}
	first := inDoubt[0]
	question := fault.From(first.File.blame(first.File.question(first.JSON)))
	if len(inDoubt) > 1 && !slices.Contains(documents, nil) {
		for i, remedy := range question.Remedies {
			remedy.File = ""
			question.Remedies[i] = first.File.Member.AimAtAll(remedy)
		}
	}
	if array := commonArray(documents); array != "" && first.File.ZippedTables <= 1 {
		remedy := first.File.Member.AimAtAll(fault.Set("Take every file’s rows from "+human.Quote(array), "sheet", array).For(first.File.Role))
		question.Advice += " Other files of its table have theirs in " + human.Quote(array) + "."
		question.Remedies = []fault.Remedy{remedy}
	}
	return question
}

// commonArray returns the array that was taken in most of the documents, if all have it, even if only empty.
func commonArray(documents []*jsonfile.Document) (common string) {
	counts := map[string]int{}
	for _, d := range documents {
		if d != nil && d.Array != "" {
			counts[d.Array]++
			if counts[d.Array] > counts[common] {
				common = d.Array
			}
		}
	}
	lacksIt := func(d *jsonfile.Document) bool {
		return d == nil || !slices.Contains(d.Choices, common) && !slices.Contains(d.Empties, common)
	}
	if slices.ContainsFunc(documents, lacksIt) {
		return ""
	}
	return common
}

// showChoices offers the arrays of JSON as a workbook does its sheets.
func (t *Text) showChoices() {
	if t.JSON != nil {
		t.Sheets = t.JSON.Choices
		t.Sheet = t.JSON.Array
	}
}

// question is the fault of a document that is in doubt.
func (f *File) question(d *jsonfile.Document) error {
	if f.ZippedTables <= 1 {
		return d.Question()
	}
	// In such a zip file, the choice picks a file.
	return fault.New(fault.Input, "%s", d.Doubt.Problem).Try("Unzip the files into a folder, and choose there among " + human.List(d.Choices) + ".")
}

// findExample looks at the heads of some files, a few at a time, until they show their table's rows or that they are all wrappers.
func findExample(files []File, look func([]*Opened) error) (*jsonfile.Example, error) {
	for batch := range slices.Chunk(files, sampledHeads) {
		var heads []*Opened
		for _, file := range batch {
			heads = append(heads, &Opened{File: file})
		}
		if err := look(heads); err != nil {
			return nil, err
		}
		documents := documentsOf(heads)
		isOpen := func(d *jsonfile.Document) bool { return d.MayBeRow() && !d.Only.IsAnswer }
		if example := jsonfile.ExampleAmong(documents); example != nil || !slices.ContainsFunc(documents, isOpen) {
			return example, nil
		}
	}
	return nil, nil
}

// mayBeParts returns those of several files whose names allow JSON. Only their heads are worth reading twice.
func mayBeParts(files []File) []File {
	if len(files) < 2 || files[0].Example != nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(files), func(file File) bool {
		known := format.WithExtension(path.Ext(strings.TrimSuffix(strings.ToLower(file.Name), ".gz")))
		return known != nil && known.Objects == nil && !strings.EqualFold(path.Ext(file.Name), ".txt")
	})
}

// learnExample does for a table of which only heads are read what settleJSON does for a run.
func (g *Given) learnExample(r *task.Runner) error {
	example, err := findExample(mayBeParts(g.Files), func(heads []*Opened) error {
		var calls []*task.Call
		for _, head := range heads {
			call := headOp.Call(task.Named(report.Prepare, "open "+g.Side.String()), task.Scratch, head.File, &head.Text)
			call.Done = func(*fault.Error) ([]*task.Call, error) { return nil, nil }
			calls = append(calls, call)
		}
		return r.Run(calls...)
	})
	setExample(g.Files, example)
	return err
}

// withExample is learnExample for the files in a zip file.
func withExample(env *task.Env, entries []File) []File {
	example, _ := findExample(mayBeParts(entries), func(heads []*Opened) error {
		for _, head := range heads {
			// Its faults come up when it is read itself.
			_ = head.File.readHead(env, true, &head.Text, func([]string) bool { return false })
		}
		return nil
	})
	setExample(entries, example)
	return entries
}

func setExample(files []File, example *jsonfile.Example) {
	for i := range files {
		files[i].Example = cmp.Or(example, files[i].Example)
	}
}
