//go:build !wasm

// Command animation records the first lesson's stage for the README.
package main

import (
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"

	"mrjoin/e2e/internal/browser"
)

// Delays are in hundredths of a second.
const (
	glideShots, glideDelay = 5, 5
	restDelay, endDelay    = 22, 300
)

func main() {
	script := &browser.Script{}
	defer script.Close()
	p, _ := browser.OpenSite(script)
	p.Resize(1366, 900)
	p.Prefer(false, false)
	p.Click(browser.ID("lesson"))
	p.Wait(browser.ID("stage-forward"))

	camera := camera{page: p, file: filepath.Join(script.TempDir(), "shot.png")}
	camera.shoot(endDelay / 3)
	for range browser.Eval[int](p, `+document.querySelector('[data-testid="stage-scrub"]').max`) {
		camera.step()
	}
	camera.delays[len(camera.delays)-1] = endDelay

	out, err := os.Create(filepath.Join(browser.Root(), "docs", "images", "stage.gif"))
	camera.must(err)
	camera.must(gif.EncodeAll(out, encode(camera.shots, camera.delays)))
	camera.must(out.Close())
}

// camera collects shots of the stage.
type camera struct {
	page   *browser.Page
	file   string
	shots  []*image.RGBA
	delays []int
}

func (c *camera) must(err error) {
	if err != nil {
		c.page.T.Fatalf("%v", err)
	}
}

// step goes one frame on. It stops the browser's transitions and winds them
// by hand, so that the film is the same on a slow machine.
func (c *camera) step() {
	c.page.Exec(`new Promise(done => {
		const position = document.querySelector('[data-testid="stage-position"]'), before = position.textContent;
		const look = () => position.textContent === before ? requestAnimationFrame(look) : setTimeout(() => {
			document.getAnimations().forEach(a => a.pause());
			done();
		}, 60);
		document.querySelector('[data-testid="stage-forward"]').click();
		look();
	})`)
	if browser.Eval[bool](c.page, `document.getAnimations().some(a => a.transitionProperty === "transform")`) {
		for shot := 1; shot < glideShots; shot++ {
			c.page.Exec(fmt.Sprintf(`(all => {
				const length = Math.max(...all.map(a => a.effect.getComputedTiming().endTime));
				all.forEach(a => a.currentTime = length * %d / %d);
			})(document.getAnimations())`, shot, glideShots+1))
			c.shoot(glideDelay)
		}
	}
	c.page.Exec(`document.getAnimations().forEach(a => a.finish())`)
	c.shoot(restDelay)
}

// shoot keeps the stage from its phases down to its sentence.
func (c *camera) shoot(delay int) {
	c.page.Screenshot(c.file)
	file, err := os.Open(c.file)
	c.must(err)
	defer file.Close()
	whole, err := png.Decode(file)
	c.must(err)
	edges := browser.Eval[[4]int](c.page, `((stage, sentence) => [stage.left, stage.top, stage.right, sentence.bottom].map(Math.round))(
		...[".stage", ".stage-sentence"].map(s => document.querySelector(s).getBoundingClientRect()))`)
	area := image.Rect(edges[0], edges[1], edges[2], edges[3]).Inset(-8)
	if len(c.shots) > 0 {
		area.Max = area.Min.Add(c.shots[0].Rect.Size())
	}
	shot := image.NewRGBA(area.Sub(area.Min))
	draw.Draw(shot, shot.Rect, whole, area.Min, draw.Src)
	c.shots, c.delays = append(c.shots, shot), append(c.delays, delay)
}
