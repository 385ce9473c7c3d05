package jumps

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestAStraightenedProgramDoesTheSame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "program.wasm")
	build := exec.Command("go", "build", "-o", path, "./testdata/program")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output(t, build)
	module, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	straight, rewritten, err := Straighten(module)
	if err != nil || rewritten < 1000 {
		t.Fatalf("rewrote %d functions (%v); has Go's code generator changed?", rewritten, err)
	}
	if err := os.WriteFile(path, straight, 0o666); err != nil {
		t.Fatal(err)
	}
	node := filepath.Join(output(t, exec.Command("go", "env", "GOROOT")), "lib", "wasm", "go_js_wasm_exec")
	if got, want := output(t, exec.Command(node, path)), output(t, exec.Command("go", "run", "./testdata/program")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, cut := range []int{4, len(module) / 3} {
		if _, _, err := Straighten(module[:cut]); err == nil {
			t.Errorf("the first %d bytes pass for a module", cut)
		}
	}
}
