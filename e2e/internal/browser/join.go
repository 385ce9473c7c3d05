//go:build !wasm

package browser

import "time"

// Load picks the two files, and waits until the join can start.
func (p *Page) Load(left, right string) {
	p.T.Helper()
	p.Choose(ID("left-file"), left)
	p.Choose(ID("right-file"), right)
	p.Wait(ID("run"))
}

// Plan sets one of the choices under "Strategy, mappers and reducers", and goes to the view of the tables.
func (p *Page) Plan(label, value string) {
	p.T.Helper()
	p.Show(HowItRan)
	p.Set("main", label, value)
	p.Show(Tables)
}

// Join clicks Join, and returns the time until the page offers the download.
func (p *Page) Join() time.Duration {
	p.T.Helper()
	return p.TimeToDownload(ID("run"))
}

// TimeToDownload clicks a button, and returns the time until the page offers the download of new rows.
func (p *Page) TimeToDownload(button string) time.Duration {
	p.T.Helper()
	p.Wait(button)
	return time.Duration(Eval[float64](p, `new Promise((resolve, reject) => {
		const find = (id) => document.querySelector('[data-testid="' + id + '"]');
		const began = performance.now();
		const names = () => document.querySelector(".grid thead")?.textContent;
		const oldNames = names();
		let old = find("download");
		new MutationObserver((_, observer) => {
			if (!find("download") || names() !== oldNames) old = null;
			const failure = find("error");
			if (!failure && (old || !find("download"))) return;
			observer.disconnect();
			failure ? reject(new Error(failure.textContent)) : resolve(performance.now() - began);
		}).observe(document.body, {childList: true, subtree: true});
		document.querySelector(`+Quote(button)+`).click();
	})`) * float64(time.Millisecond))
}

// Save clicks a button by its test id, and returns the path of the download.
func (p *Page) Save(id string) string {
	p.T.Helper()
	return p.Download(func() { p.Click(ID(id)) })
}

// PickFormat picks a format, by the command's name for it, under "Save as".
func (p *Page) PickFormat(format string) {
	p.T.Helper()
	p.Wait(ID("download"))
	p.Press("Save as")
	p.Click(ID("download-" + format))
}

// SaveAs is PickFormat, and returns the path of the download.
func (p *Page) SaveAs(format string) string {
	p.T.Helper()
	return p.Download(func() { p.PickFormat(format) })
}
