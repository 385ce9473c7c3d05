package lines

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"mrjoin/cmd/internal/segments"
)

func TestAProgramLosesOnlyItsLines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "program.wasm")
	build := exec.Command("go", "build", "-o", path, "./testdata/program")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	built := build.Run()
	module, read := os.ReadFile(path)
	module, joined := segments.Join(module)
	root, found := exec.Command("go", "env", "GOROOT").Output()
	if err := cmp.Or(built, read, joined, found); err != nil {
		t.Fatal(err)
	}
	if !Blank(module) || Blank([]byte("\x00asm")) {
		t.Fatal("the table is not found just where it is; has Go's linker changed?")
	}
	written := os.WriteFile(path, module, 0o666)
	got, ran := exec.Command(filepath.Join(string(bytes.TrimSpace(root)), "lib", "wasm", "go_js_wasm_exec"), path).CombinedOutput()
	if want := "bottom\n10001 main.main 0\n"; string(got) != want {
		t.Errorf("got %q (%v), want %q", got, cmp.Or(written, ran), want)
	}
}
