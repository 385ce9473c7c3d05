package into

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/xlsx"
	"mrjoin/joincore/internal/format/xmledit"
	"mrjoin/joincore/internal/format/xmlzip"
	"mrjoin/joincore/internal/shuffle"
)

// maxPartBytes bounds the inflated size of the sheet, which is held whole.
const maxPartBytes = 128 << 20

const saveAsXLSX = "Save it in Excel as an Excel Workbook (.xlsx)"

// original is the user's workbook, and the changes to its parts.
type original struct {
	*xlsx.Workbook
	file  *io.SectionReader
	parts xmlzip.Archive
	// tab is the sheet that was read, and tabPart names its part.
	tab     book.Sheet
	tabPart string
	// opened has some parts by their xmlzip.Key.
	opened map[string]*xmledit.Document
}

func openOriginal(a *codec.Addition, files *shuffle.Files) (*original, error) {
	blob, err := files.Open(a.Workbook)
	if err != nil {
		return nil, err
	}
	o := &original{file: book.Section(blob, blob.Size()), opened: map[string]*xmledit.Document{}}
	o.parts, err = xmlzip.Open(o.file)
	if err != nil || !o.parts.Has(contentTypesPart) {
		return nil, refuse(fault.Usage, saveAsXLSX, "the workbook is no xlsx file")
	}
	if o.Workbook, err = xlsx.Open(o.parts); err != nil {
		return nil, err
	}
	if err := o.checkType(); err != nil {
		return nil, err
	}
	if o.tab, err = o.Find(a.Tab); err != nil {
		return nil, err
	}
	if o.tabPart, err = o.PartOf(o.tab); err != nil {
		return nil, err
	}
	_, err = o.open(o.tabPart)
	return o, err
}

const contentTypesPart = "[Content_Types].xml"

// unfitTypes has a word from the content type of each part that cannot be in the copy.
var unfitTypes = []struct{ word, advice, problem string }{
	{"macroEnabled", saveAsXLSX, "the workbook is one for macros, which an xlsx file cannot hold"},
	{"template.main", saveAsXLSX, "the workbook is a template"},
	{"digital-signature-xmlsignature", "Remove the signature", "the workbook has a digital signature, which added columns would break"},
}

func (o *original) checkType() error {
	types, err := o.open(contentTypesPart)
	if err != nil {
		return err
	}
	for _, part := range types.Root.All("Override") {
		for _, unfit := range unfitTypes {
			isOwn := !strings.Contains(part.Get("PartName"), "/embeddings/")
			if isOwn && strings.Contains(part.Get("ContentType"), unfit.word) {
				return refuse(fault.Usage, unfit.advice, "%s", unfit.problem)
			}
		}
	}
	return nil
}

// open returns a part, whose changes go into the copy.
func (o *original) open(name string) (*xmledit.Document, error) {
	if known := o.opened[xmlzip.Key(name)]; known != nil {
		return known, nil
	}
	part, err := o.parts.Find(name, "the part "+name, book.MaxSheetBytes)
	if err != nil {
		return nil, err
	}
	if size := int64(part.UncompressedSize64); size > maxPartBytes {
		return nil, refuse(fault.Limit, "", "the workbook's part %s unpacks to %s, and columns can be added up to %s",
			name, human.Size(size), human.Size(maxPartBytes))
	}
	inflated, err := part.Open()
	if err != nil {
		return nil, book.Explain(name, err)
	}
	defer inflated.Close()
	text := bytes.NewBuffer(make([]byte, 0, part.UncompressedSize64+bytes.MinRead))
	if _, err := text.ReadFrom(inflated); err != nil {
		return nil, book.Explain(name, err)
	}
	document := xmledit.New(text.Bytes())
	isUTF16 := slices.Contains(text.Bytes()[:min(text.Len(), 4)], 0)
	if isUTF16 || !document.Root.Exists() {
		return nil, refuse(fault.Input, saveAsXLSX, "the workbook's part %s is no XML in UTF-8", name)
	}
	o.opened[xmlzip.Key(name)] = document
	return document, nil
}

// openRelated returns the parts of one kind that belong to another.
func (o *original) openRelated(owner, kind string) ([]*xmledit.Document, error) {
	names, err := o.Related(owner, kind)
	documents := make([]*xmledit.Document, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		documents[i], err = o.open(names[i])
	}
	return documents, err
}

// writeCopy does not even inflate the parts that stay as they are.
func (o *original) writeCopy(w io.Writer) error {
	// Only this directory has the parts in their order. Its faults were met on opening.
	directory, err := zip.NewReader(o.file, o.file.Size())
	if directory == nil {
		return book.Explain("zip directory", err)
	}
	out := zip.NewWriter(w)
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
	for _, part := range directory.File {
		if err := o.writePart(out, part); err != nil {
			return err
		}
	}
	return out.Close()
}

func (o *original) writePart(out *zip.Writer, part *zip.File) error {
	// A folder is no part, and Copy refuses one that is deflated.
	if strings.HasSuffix(part.Name, "/") {
		return nil
	}
	document := o.opened[xmlzip.Key(part.Name)]
	if document == nil || !document.IsChanged() {
		return out.Copy(part)
	}
	w, err := out.Create(part.Name)
	if err != nil {
		return err
	}
	return document.Write(w)
}
