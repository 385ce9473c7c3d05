// Finishes a redraw: see ui.Style, ui.Value and ui.Checked.
function mrjoinSettle() {
  for (const element of document.querySelectorAll("[data-style]")) {
    if (element.mrjoinStyle !== element.dataset.style) element.style.cssText = element.mrjoinStyle = element.dataset.style;
  }
  for (const element of document.querySelectorAll("[style]:not([data-style])")) {
    if (element.mrjoinStyle) element.style.cssText = element.mrjoinStyle = "";
  }
  // An overdue frame can run inside the user's event, before its handler has read what was entered.
  if (["click", "input", "change"].includes(window.event?.type)) return void setTimeout(mrjoinSettle);
  for (const control of document.querySelectorAll("[data-value]")) {
    const wanted = control.dataset.value.slice(1, -1);
    const typing = control === document.activeElement && control.mrjoinValue === wanted && control.tagName !== "SELECT";
    if (!typing && control.value !== wanted) control.value = wanted;
    control.mrjoinValue = wanted;
  }
  for (const box of document.querySelectorAll("[data-checked]")) box.checked = box.dataset.checked === "true";
}
