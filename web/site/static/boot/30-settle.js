// Finishes a redraw: see ui.Style, ui.Select and ui.Checked.
function mrjoinSettle() {
  for (const element of document.querySelectorAll("[data-style]")) {
    if (element.mrjoinStyle !== element.dataset.style) element.style.cssText = element.mrjoinStyle = element.dataset.style;
  }
  for (const element of document.querySelectorAll("[style]:not([data-style])")) {
    if (element.mrjoinStyle) element.style.cssText = element.mrjoinStyle = "";
  }
  // An overdue frame can run inside the user's event, before its handler has read what was chosen.
  if (["click", "input", "change"].includes(window.event?.type)) return void setTimeout(mrjoinSettle);
  for (const list of document.querySelectorAll("[data-chosen]")) {
    if (list.selectedIndex !== Number(list.dataset.chosen)) list.selectedIndex = Number(list.dataset.chosen);
  }
  for (const box of document.querySelectorAll("[data-checked]")) box.checked = box.dataset.checked === "true";
}
