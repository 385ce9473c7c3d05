// Keeps the steps and the lessons for a reload of this tab. A browser may forbid that, and then a reload starts afresh.

/**
 * @param {string} what is "" for the steps
 * @param {string} text
 */
function mrjoinKeep(what, text) {
  try {
    sessionStorage.setItem("mrjoin " + new URL(".", location) + what, text);
  } catch {}
}

/**
 * @param {string} what
 * @returns {string}
 */
function mrjoinKept(what) {
  try {
    return sessionStorage.getItem("mrjoin " + new URL(".", location) + what) ?? "";
  } catch {
    return "";
  }
}
