//go:build !wasm

package e2e

import (
	"testing"
	"time"

	"mrjoin/e2e/internal/browser"
)

// stallOnce makes a stream fall silent after a few bytes, in each worker's first task that probes a
// large file. The files of the page's warming are smaller. Every new worker does the same, so
// replacing a hung one cannot save the job.
const stallOnce = `{
	const stream = Blob.prototype.stream;
	let op, stalled = false;
	addEventListener("message", ({data}) => (op = data.body && JSON.parse(new TextDecoder().decode(data.body)).Op));
	Blob.prototype.stream = function () {
		if (stalled || op !== "probe" || this.size < 2e6) return stream.call(this);
		stalled = true;
		new BroadcastChannel("stalls").postMessage("");
		return new ReadableStream({start: async (out) => out.enqueue(new Uint8Array(await this.slice(0, 1000).arrayBuffer()))});
	};
}`

func TestAStalledStreamDoesNotHangTheJob(t *testing.T) {
	t.Parallel()
	p := openWithWorkerPatch(t, stallOnce)
	// The page gives a silent worker up after 45 seconds, and the job must not need that.
	p.Patience = 40 * time.Second
	p.Exec(`window.stalls = 0; window.stallNews = new BroadcastChannel("stalls"); stallNews.onmessage = () => stalls++; void 0`)
	p.Load(generate(t, medium))
	joinsRight(t, p, medium)
	if browser.Eval[int](p, "stalls") == 0 {
		t.Error("no stream stalled")
	}
}
