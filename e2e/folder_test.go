//go:build !wasm

package e2e

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"mrjoin/e2e/internal/browser"
)

// folderOf returns a new folder with these files, by their paths in it.
func folderOf(t *testing.T, contents map[string]string) string {
	t.Helper()
	dir, files := t.TempDir(), fstest.MapFS{}
	for path, content := range contents {
		files[path] = &fstest.MapFile{Data: []byte(content)}
	}
	noError(t, os.CopyFS(dir, files))
	return dir
}

func TestAFolderWithSubfoldersReadsAsInTheCommand(t *testing.T) {
	t.Parallel()
	const litter = "not,a,part\n"
	dir := folderOf(t, map[string]string{
		"sales/b.csv": "id,v\n4,d\n", "sales/a/z.csv": "id,v\n3\n", "sales/a/deep/y.csv": "id,v\n2,b\n", "sales/a.csv": "id,v\n1,a\n",
		"sales/a/Thumbs.db": litter, "sales/a/.git/config": litter, "sales/_temporary/part-0": litter,
		"names.csv": "id,w\n2,two\n",
	})
	sales := filepath.Join(dir, "sales")
	for name, give := range map[string]func(*browser.Page){
		"dropped": func(p *browser.Page) { p.Drop(browser.ID("left-zone"), sales) },
		"picked":  func(p *browser.Page) { p.UseFileDialog("A folder", sales) },
	} {
		t.Run(name, func(t *testing.T) {
			p, _ := browser.OpenSite(t)
			give(p)
			p.WaitText(browser.ID("left-subfolders"), `sales includes 2 files from 2 subfolders: "a", "a/deep".`)
			p.Choose(browser.ID("right-file"), filepath.Join(dir, "names.csv"))
			p.Join()
			wantIn(t, p.Text(browser.ID("warnings")), "sales/a/z.csv, line 2: a short row")
			wantFile(t, downloadAsTheCommandWrites(t, p, dir, "sales-joined.csv"), "id,v,w\n1,a,\n2,b,two\n3,,\n4,d,\n")
		})
	}
}

func TestThePageSaysWhatItLeavesOutOfAFolder(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, map[string]string{
		"sales/_day=a/jan.csv": "id,v\n1,a\n", "sales/_day=a/jan.json": `[{"id":1,"v":"a"}]`, "sales/_feb.csv": "id,v\n2,b\n",
		"sales/_old/x.csv": "id,v\n3,c\n", "sales/_SUCCESS": "",
		"lake/0.csv": "id,v\n1,a\n", "lake/_delta_log/0.json": "{}",
		"names.csv": "id,w\n1,one\n",
	})
	for name, give := range map[string]func(*browser.Page, string){
		"dropped": func(p *browser.Page, folder string) { p.Drop(browser.ID("left-zone"), filepath.Join(dir, folder)) },
		"picked":  func(p *browser.Page, folder string) { p.UseFileDialog("A folder", filepath.Join(dir, folder)) },
	} {
		t.Run(name, func(t *testing.T) {
			p, _ := browser.OpenSite(t)
			give(p, "sales")
			p.WaitText(browser.ID("left-files-left-out"), `left out "_feb.csv", "_old", as`)
			wantIn(t, p.Text(browser.ID("left-files-left-out")), "jan.json")
			p.Choose(browser.ID("right-file"), filepath.Join(dir, "names.csv"))
			p.Join()
			wantFile(t, downloadAsTheCommandWrites(t, p, dir, "sales-joined.csv"), "id,v,_day,w\n1,a,a,one\n")
		})
		t.Run(name+" Delta", func(t *testing.T) {
			p, _ := browser.OpenSite(t)
			give(p, "lake")
			p.WaitText(browser.ID("left-preview"), "a Delta table")
		})
	}
}
