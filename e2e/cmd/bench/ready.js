// Sets readyAt to the milliseconds from the start of the navigation until the page is drawn and a worker can take tasks.
{
  const drawn = new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('[data-testid="lesson"]')) return;
      observer.disconnect();
      requestAnimationFrame(done);
    });
    observer.observe(document, { childList: true, subtree: true });
  });
  const started = new Promise((done) => {
    window.Worker = class extends Worker {
      constructor(address) {
        super(address);
        this.addEventListener("message", ({ data }) => data.started && done());
      }
    };
  });
  Promise.all([drawn, started]).then(() => (window.readyAt = performance.now()));
}
