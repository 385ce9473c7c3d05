//go:build unix

package cli

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// waitsForPipe reports whether a goroutine is opening a file for function.
func waitsForPipe(function string) bool {
	stacks := make([]byte, 1<<20)
	stacks = stacks[:runtime.Stack(stacks, true)]
	for stack := range strings.SplitSeq(string(stacks), "\n\n") {
		if strings.Contains(stack, "os.OpenFile") && strings.Contains(stack, function) {
			return true
		}
	}
	return false
}

func TestInterruptionWhileNobodyIsAtAPipesOtherEnd(t *testing.T) {
	for line, opener := range map[string]string{
		"join l.csv pipe":                           "copyFile",
		"join l.csv r.csv --recipe pipe":            "readRecipe",
		"join l.csv r.csv -o out.csv --report pipe": "openStream",
		"spark l.csv r.csv -o pipe":                 "openStream",
	} {
		t.Run(line, func(t *testing.T) {
			inFolder(t, spilling)
			check(t, syscall.Mkfifo("pipe", 0o600))
			ctx, interrupt := context.WithCancel(t.Context())
			go func() {
				for !waitsForPipe(opener) && ctx.Err() == nil {
					runtime.Gosched()
				}
				interrupt()
			}()
			invoke(ctx, Host{}, strings.Fields(line)...).want(t, exitInterrupted, "interrupted")
			wantFolder(t, spilling)

			// Let the abandoned call return, so that the next case waits for its own.
			opened(t, "pipe", os.O_RDWR)
			for waitsForPipe(opener) {
				runtime.Gosched()
			}
		})
	}
}

func TestInterruptionWhileMessagesAreStalledToo(t *testing.T) {
	inFolder(t, spilling)
	ctx, interrupt := context.WithCancel(t.Context())
	pipe := stuckPipe{interrupt, t.Context().Done()}
	if status := Run(ctx, strings.Fields("join l.csv r.csv --on id --memory 1MB"), Host{Stdout: pipe, Stderr: pipe}); status != exitInterrupted {
		t.Errorf("exit %d", status)
	}
	wantFolder(t, spilling)
}

func limitOpenFiles(t *testing.T) {
	var was syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &was))
	check(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 128, Max: was.Max}))
	t.Cleanup(func() { check(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &was)) })
}

func gzipped(text string) (string, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text) // Close reports a failure.
	err := w.Close()
	return packed.String(), err
}

func TestManyFilesNeedFewHandlesAndLittleMemoryEach(t *testing.T) {
	const count, allocationPerFile = 600, 256 << 10
	for name, encode := range map[string]func(string) (string, error){
		"plain":  func(text string) (string, error) { return text, nil },
		"gzip":   gzipped,
		"UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
	} {
		t.Run(name, func(t *testing.T) {
			files, want := map[string]string{"r.csv": "id,name\nnone,Ann\n"}, "id,text,name\n"
			for i := range count {
				row := fmt.Sprintf("%d,%s", i, strings.Repeat("x", 2000))
				text, err := encode("id,text\n" + row + "\n")
				check(t, err)
				files[fmt.Sprintf("in/%04d", i)] = text
				want += row + ",\n"
			}
			inFolder(t, files)
			limitOpenFiles(t)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			got := joinLine(t, Host{}, "in r.csv --on id --how full --memory 1MB --left-unmatched unmatched.tsv")
			runtime.ReadMemStats(&after)
			if got.stdout != want+"none,,Ann\n" {
				t.Fatalf("the result is wrong, at %d bytes: %s", len(got.stdout), got.stderr)
			}
			// Finding the unmatched rows reads each file again.
			if each := (after.TotalAlloc - before.TotalAlloc) / (2 * count); each > allocationPerFile {
				t.Errorf("reading a file allocates %d bytes, want at most %d", each, allocationPerFile)
			}
		})
	}
}
