// Keeps the steps for a reload of this tab. A browser may forbid that, and then a reload starts afresh.

/** @param {string} text */
function mrjoinKeep(text) {
  try {
    sessionStorage.setItem("mrjoin " + new URL(".", location), text);
  } catch {}
}

/** @returns {string} */
function mrjoinKept() {
  try {
    return sessionStorage.getItem("mrjoin " + new URL(".", location)) ?? "";
  } catch {
    return "";
  }
}
