// Keeps the steps and the lessons for a reload of this tab, and a learner's work for good. A browser may forbid either.

// Other copies of the site may share the origin. Where all files on a disk share theirs, work outlasts a move of the file.
const mrjoinPrefix = "mrjoin " + (location.protocol === "file:" ? "file" : new URL(".", location));

/**
 * @template T
 * @param {() => T} use
 * @param {T} [otherwise] is for storage that is forbidden or full
 * @returns {T}
 */
function mrjoinAttempt(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} what is "" for the steps
 * @param {string} text
 */
function mrjoinKeep(what, text) {
  mrjoinAttempt(() => sessionStorage.setItem(mrjoinPrefix + what, text));
}

/**
 * @param {string} what
 * @returns {string}
 */
function mrjoinKept(what) {
  return mrjoinAttempt(() => sessionStorage.getItem(mrjoinPrefix + what) ?? "", "");
}

// See host.Storage.
window.mrjoinLasting = {
  /** @type {(name: string) => string} */
  get: (name) => mrjoinAttempt(() => localStorage.getItem(`${mrjoinPrefix} ${name}`) ?? "", ""),
  /** @type {(name: string, text: string) => boolean} */
  set: (name, text) =>
    mrjoinAttempt(() => {
      if (text) localStorage.setItem(`${mrjoinPrefix} ${name}`, text);
      else localStorage.removeItem(`${mrjoinPrefix} ${name}`);
      return true;
    }, false),
  /** @type {() => string[]} */
  names: () => mrjoinAttempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(mrjoinPrefix + " ")).map((key) => key.slice(mrjoinPrefix.length + 1)),
};
