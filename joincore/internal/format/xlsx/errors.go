package xlsx

import (
	"errors"
	"fmt"
)

// Error is a fault that the user can mend. The caller adds the file's name.
type Error struct {
	Problem string // a clause, such as "the workbook is locked with a password"
	Advice  string // a full sentence that says what to do
}

func (e *Error) Error() string { return e.Problem + ". " + e.Advice }

const saveAsCSV = "Save the sheet as CSV and use that file."

func damaged(format string, args ...any) *Error {
	return &Error{
		Problem: "the workbook is damaged or incomplete (" + fmt.Sprintf(format, args...) + ")",
		Advice:  "Download or copy it again, or open it in Excel and save it as a new .xlsx file.",
	}
}

func tooLarge(what string, limit uint64) *Error {
	size := fmt.Sprintf("%d MB", limit>>20)
	if limit >= 1<<30 {
		size = fmt.Sprintf("%d GB", limit>>30)
	}
	return &Error{Problem: what + " unpacks to more than the limit of " + size, Advice: saveAsCSV}
}

// sourceError marks a failure of the caller's ReaderAt on its way through the
// zip, deflate and XML layers, whose own errors all mean damage.
type sourceError struct{ cause error }

func (e *sourceError) Error() string { return e.cause.Error() }

// explain turns an error met while reading part into the one the caller sees.
func explain(part string, err error) error {
	if source, ok := errors.AsType[*sourceError](err); ok {
		return source.cause
	}
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return damaged("%s: %v", part, err)
}
