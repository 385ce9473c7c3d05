package fault

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"syscall"
)

// portableCauses are the causes that survive the way from a worker, by their names in JSON.
var portableCauses = []struct {
	name string
	err  error
}{
	{"not-exist", fs.ErrNotExist},
	{"exist", fs.ErrExist},
	{"permission", fs.ErrPermission},
	{"no-space", syscall.ENOSPC},
	{"short-write", io.ErrShortWrite},
	{"unexpected-eof", io.ErrUnexpectedEOF},
	{"canceled", context.Canceled},
	{"deadline", context.DeadlineExceeded},
}

// errorFields is Error without its methods, so that encoding it does not recurse.
type errorFields Error

type errorJSON struct {
	*errorFields
	Cause string `json:"cause,omitempty"`
}

// MarshalJSON adds the cause if it is a standard one, such as fs.ErrNotExist or fs.ErrPermission.
func (e *Error) MarshalJSON() ([]byte, error) {
	encoded := errorJSON{errorFields: (*errorFields)(e)}
	for _, cause := range portableCauses {
		if errors.Is(e, cause.err) {
			encoded.Cause = cause.name
			break
		}
	}
	return json.Marshal(encoded)
}

// UnmarshalJSON undoes MarshalJSON.
func (e *Error) UnmarshalJSON(data []byte) error {
	decoded := errorJSON{errorFields: (*errorFields)(e)}
	err := json.Unmarshal(data, &decoded)
	for _, cause := range portableCauses {
		if cause.name == decoded.Cause {
			e.cause = cause.err
		}
	}
	return err
}
