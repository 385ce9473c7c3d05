// Types a text into the grid's search box at a quick typist's pace. The times are in milliseconds
// from the last key; the stall is the longest that the page's thread was held from the first key on.
async (text) => {
  const keyEvery = 120;
  const find = (id) => document.querySelector(`[data-testid="${id}"]`);

  let stall = 0;
  let lastTick = performance.now();
  const tick = () => {
    stall = Math.max(stall, performance.now() - lastTick);
    lastTick = performance.now();
  };
  const ticker = setInterval(tick, 4);

  let lastKey;
  for (let length = 1; length <= text.length; length++) {
    await new Promise((next) => setTimeout(next, keyEvery));
    lastKey = performance.now();
    find("search").value = text.slice(0, length);
    find("search").dispatchEvent(new Event("input", { bubbles: true }));
  }

  return new Promise((resolve, reject) => {
    let firstHits;
    new MutationObserver((_, observer) => {
      if (find("error")) reject(new Error(find("error").textContent));
      // Until the whole text is marked, the hits and the count may be those of a key ago.
      if (find("grid").querySelector("mark")?.textContent.toLowerCase() !== text) return;
      const elapsed = performance.now() - lastKey;
      firstHits ??= elapsed;
      const count = find("shown-rows").textContent.match(/^([\d,]+) of /);
      if (!count) return;
      observer.disconnect();
      clearInterval(ticker);
      tick();
      resolve({ firstHits, counted: elapsed, stall, count: Number(count[1].replaceAll(",", "")) });
    }).observe(document.body, { childList: true, characterData: true, subtree: true });
  });
}
