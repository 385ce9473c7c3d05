package book

import (
	"errors"
	"fmt"
	"io"

	"mrjoin/joincore/fault"
)

// Error is a fault that the user can mend. The caller adds the file's name.
type Error struct {
	Problem string // a clause, such as "the workbook is locked with a password"
	Advice  string // a full sentence that says what to do
}

func (e *Error) Error() string { return e.Problem + ". " + e.Advice }

// AsFault turns an Error into a fault of some kind. It returns any other error as it is.
func AsFault(err error, kind fault.Kind) error {
	if known, ok := errors.AsType[*Error](err); ok {
		return fault.New(kind, "%s", known.Problem).Because(err).Try(known.Advice)
	}
	return err
}

// Advice that several faults share.
const (
	SaveAsCSV  = "Save the sheet as CSV and use that file."
	SaveAsXLSX = "Open it in Excel and save it as an Excel Workbook (.xlsx) or as CSV."
)

// Refusals that several formats share.
var (
	ErrLocked = &Error{"the workbook is locked with a password",
		"Open it in Excel, remove the password or protection under File > Info > Protect Workbook, and save it again."}
	ErrOtherOffice = &Error{"the file is an Office document but not a workbook",
		"Copy its table into a spreadsheet and save that as .xlsx or as CSV."}
	ErrRowTooLarge = TooLarge("the text of one row", MaxRowBytes)
)

// Damaged takes what is wrong in a few words.
func Damaged(format string, args ...any) *Error {
	return &Error{
		Problem: "the workbook is damaged or incomplete (" + fmt.Sprintf(format, args...) + ")",
		Advice:  "Download or copy it again, or open it in Excel and save it as a new .xlsx file.",
	}
}

// TooLarge refuses what is past a limit in bytes.
func TooLarge(what string, limit uint64) *Error {
	size := fmt.Sprintf("%d MB", limit>>20)
	if limit >= 1<<30 {
		size = fmt.Sprintf("%d GB", limit>>30)
	}
	return &Error{Problem: what + " unpacks to more than the limit of " + size, Advice: SaveAsCSV}
}

// sourceError marks a failure of the caller's ReaderAt on its way through the
// zip, deflate and XML layers, whose own errors all mean damage.
type sourceError struct{ cause error }

func (e *sourceError) Error() string { return e.cause.Error() }

// source marks the errors of the caller's reader.
type source struct{ io.ReaderAt }

func (s source) ReadAt(p []byte, offset int64) (int, error) {
	n, err := s.ReaderAt.ReadAt(p, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		err = &sourceError{err}
	}
	return n, err
}

// Section returns a file whose failures Explain tells from damage. It also keeps the wild offsets of a damaged file away from r.
func Section(r io.ReaderAt, size int64) *io.SectionReader {
	return io.NewSectionReader(source{r}, 0, size)
}

// Explain turns an error met while reading part into the one the caller sees.
func Explain(part string, err error) error {
	if source, ok := errors.AsType[*sourceError](err); ok {
		return source.cause
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return Damaged("%s: %v", part, err)
}
