package parquetfile

import (
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/storage"
)

// Describe reads a file's footer and its first rows.
func Describe(blob storage.Blob) (*codec.Description, error) {
	f, err := openFile(blob)
	if err != nil {
		return nil, err
	}
	d := &codec.Description{Warning: f.warning()}
	if len(f.leaves) == 0 {
		return d, nil // pandas writes such a file for an empty frame.
	}
	for _, c := range f.columns {
		t := c.describe(c.def > 0)
		t.Empties = t.Empties && !f.lacksEmptyValues(c.first)
		d.Names = append(d.Names, c.name)
		d.Types = append(d.Types, t)
	}
	var edge int64
	for _, group := range f.groups {
		edge += group.Rows
		d.Edges = append(d.Edges, edge)
	}
	var text []byte
	rows, count := f.rowsOf(codec.Selection{}), 0
	for ; int64(count) < min(f.rows, batchSize) && len(text) < 1<<20; count++ {
		text, err = rows.AppendRow(text, nil)
		if err != nil {
			return nil, err
		}
	}
	d.RowSize = len(text)/max(count, 1) + 1
	return d, checkInflated(float64(f.rows)*float64(d.RowSize), blob.Size())
}

// Open starts on some of a file's rows. Only the pages that hold those are read.
func Open(blob storage.Blob, selection codec.Selection) (scan.Source, error) {
	f, err := openFile(blob)
	if err != nil {
		return nil, err
	}
	return f.rowsOf(selection), nil
}

// rows implements scan.Source.
type rows struct {
	*file
	codec.Selection
	// cursors has one for each leaf, and flat one for each column that is a leaf. Those that are not read are nil.
	cursors, flat []*cursor
	budget        *budget
	// strides is how AppendReady puts a row together.
	strides []stride
	// group is the next row group, and left counts the rows still to come from the one before.
	group int
	left  int64
	// row is the number of the next one in the file.
	row int64
	// made counts the bytes of all rows so far.
	made    int64
	json    []byte
	numbers [batchSize]uint32
}

func (f *file) rowsOf(selection codec.Selection) *rows {
	r := &rows{file: f, Selection: selection, row: selection.First, budget: &budget{},
		cursors: make([]*cursor, len(f.leaves)), flat: make([]*cursor, len(f.columns))}
	if spent, ok := selection.Spent.(*rows); ok {
		r.budget.spare = spent.budget.large
	}
	r.Spent = nil
	for ; r.group < len(f.groups) && r.First >= f.groups[r.group].Rows; r.group++ {
		r.First -= f.groups[r.group].Rows
	}
	const aheadInAll, mostAhead = 16 << 20, 1 << 20
	shared := pages{blob: f.blob, budget: r.budget, window: &window{}, ahead: min(aheadInAll/int64(len(f.leaves)), mostAhead)}
	for i, c := range f.columns {
		if c.IsRangeIndex {
			continue
		}
		r.addCursors(&shared, c.name, c.node, c.isNested())
		if !c.isNested() {
			r.flat[i] = r.cursors[c.first]
		}
	}
	r.planStrides()
	return r
}

func (r *rows) addCursors(shared *pages, column string, n *node, isJSON bool) {
	for _, part := range n.parts {
		r.addCursors(shared, column, part, isJSON)
	}
	if n.isNested() {
		return
	}
	leaf := r.leaves[n.first]
	isBytes := leaf.Type.V == format.ByteArray || leaf.Type.V == format.FixedLenByteArray
	batch := batchOf(len(r.leaves))
	c := &cursor{pages: *shared, leaf: leaf, size: sizeOf(leaf.schemaElement),
		cells: make([]span, batch), defs: make([]uint32, batch), numbers: &r.numbers,
		speller: speller{column: column, dataType: &n.dataType, isJSON: isJSON, isText: n.Kind == stringKind && !isJSON, append: appenderOf(&n.dataType, isBytes)}}
	c.isNumber = !isJSON && hasUsualValues(&n.dataType, c.size, isBytes)
	if leaf.rep > 0 {
		c.reps = make([]uint32, batch)
	}
	if len(r.leaves) > wideFrom {
		c.isApart = c.size > 0
	} else {
		c.window = &window{}
	}
	r.cursors[n.first] = c
}

// narrow lets go of the columns that are not needed.
func (r *rows) narrow() {
	slices.Sort(r.Only)
	for i, c := range r.columns {
		if _, isNeeded := slices.BinarySearch(r.Only, i); !isNeeded {
			r.flat[i] = nil
			clear(r.cursors[c.first:c.end])
		}
	}
	r.Only = nil
	r.planStrides()
}

func (r *rows) startGroup() error {
	if r.group == len(r.groups) {
		return fault.InputChanged("")
	}
	group := &r.groups[r.group]
	for i, c := range r.cursors {
		if c == nil {
			continue
		}
		if err := c.start(&group.Chunks[i].Chunk, r.First); err != nil {
			return err
		}
	}
	r.group, r.left, r.First = r.group+1, group.Rows-r.First, 0
	return nil
}

func (r *rows) finishGroup() error {
	for _, c := range r.cursors {
		if c == nil {
			continue
		}
		if err := c.finish(); err != nil {
			return err
		}
	}
	return nil
}

// AppendRow implements scan.Source.
func (r *rows) AppendRow(dst []byte, emptyStrings *[]int) (_ []byte, err error) {
	r.Whole--
	if r.Whole < 0 && r.Only != nil {
		r.narrow()
	}
	if r.left == 0 {
		if err := r.startGroup(); err != nil {
			return nil, err
		}
	}
	start := len(dst)
	for i, c := range r.flat {
		if c == nil {
			dst, err = r.appendOther(dst, r.columns[i].node, start)
			if err != nil {
				return nil, err
			}
			continue
		}
		if c.at == c.count {
			if err := c.fill(); err != nil {
				return nil, err
			}
		}
		cell, at := c.cells[c.at], len(dst)
		size := int(cell.end - cell.start)
		if cap(dst)-at <= size+word.Slack {
			if at-start+size > scan.MaxRowSize {
				return nil, rowTooLong()
			}
			dst = word.Room(dst, size+1)
		}
		word.Copy(dst, at, c.text, int(cell.start), size)
		word.Store32(dst, at+size, ',')
		dst = dst[:at+size+1]
		if emptyStrings != nil && size == 0 && c.defs[c.at] == c.leaf.def {
			*emptyStrings = append(*emptyStrings, i)
		}
		c.at++
	}
	r.left, r.made = r.left-1, r.made+int64(len(dst)-start)
	r.row++
	if r.left == 0 {
		if err := r.finishGroup(); err != nil {
			return nil, err
		}
	}
	if r.made > ratioFrom {
		err = checkInflated(float64(r.made), r.blob.Size())
	}
	if len(dst)-start > scan.MaxRowSize {
		err = rowTooLong()
	}
	return dst[:len(dst)-1], err
}

// appendOther appends a cell that is nested, is not stored or is not read, and a comma. The row began at start.
func (r *rows) appendOther(dst []byte, n *node, start int) (_ []byte, err error) {
	if n.IsRangeIndex {
		return append(r.index.appendValue(dst, r.row), ','), nil
	}
	if r.cursors[n.first] == nil {
		return append(dst, ','), nil
	}
	r.json, err = r.appendJSON(r.json[:0], n)
	if err != nil {
		return nil, err
	}
	if len(dst)-start+len(r.json) > scan.MaxRowSize {
		return nil, rowTooLong()
	}
	if string(r.json) != "null" {
		dst = scan.AppendCell(dst, r.json, ',')
	}
	return append(dst, ','), nil
}

func rowTooLong() error {
	return fault.New(fault.Limit, "a row is longer than the limit of %s", human.Size(scan.MaxRowSize)).Try("Leave its longest column out of the file.")
}
