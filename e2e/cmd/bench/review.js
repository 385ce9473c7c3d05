// Presses a key of the review, and gives the milliseconds until the counts of its groups are drawn anew.
async (key) => {
  const counts = () => document.querySelector('[data-testid="groups"]').textContent;
  const before = counts();
  const began = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  while (counts() === before) await new Promise(requestAnimationFrame);
  return performance.now() - began;
}
