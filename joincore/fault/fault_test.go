package fault_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"syscall"
	"testing"

	"mrjoin/joincore/fault"
)

func TestEveryWayOfWrappingKeepsTheCause(t *testing.T) {
	cause := errors.New("the cause")
	for _, err := range []error{fault.From(cause), fault.StorageFull(cause), fault.New(fault.Input, "%d: %v", 1, cause), fault.InputChanged("a").Because(cause)} {
		if !errors.Is(err, cause) {
			t.Errorf("%q has lost its cause", err)
		}
	}
}

func TestStandardCausesSurviveJSON(t *testing.T) {
	for cause, want := range map[error]error{syscall.ENOENT: fs.ErrNotExist, syscall.EACCES: fs.ErrPermission, syscall.ENOSPC: syscall.ENOSPC, errors.New("odd"): nil} {
		sent := fault.StorageFull(&fs.PathError{Op: "open", Path: "a", Err: cause}).In("a.csv").At(3).With("--flag")
		data, err := json.Marshal(sent)
		if err != nil {
			t.Fatal(err)
		}
		var got *fault.Error
		if err := json.Unmarshal(data, &got); err != nil {
			t.Fatal(err)
		}
		if got.Error() != sent.Error() || got.Kind != sent.Kind || !errors.Is(got.Unwrap(), want) {
			t.Errorf("%s came back as %q with the cause %v, want %v", data, got, got.Unwrap(), want)
		}
	}
}
