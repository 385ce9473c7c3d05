// Starts the page if it can run, and says why if it cannot or no longer does.
// This file keeps to ES5, so that a browser too old for the others can read it.
"use strict";

/** @typedef {keyof typeof mrjoinTroubles} Trouble */
var mrjoinTroubles = {
  old: {
    title: "This browser is too old for mrjoin",
    advice: "It needs Chrome or Edge 111, Firefox 121 or Safari 16.4, or a later version. Update this browser, or open the page in another.",
  },
  wasm: {
    title: "mrjoin needs WebAssembly",
    advice: "It is turned off in this browser, perhaps by Lockdown Mode or a strict security setting. Allow it for this site, or open the page in another browser.",
  },
  download: {
    title: "mrjoin could not be loaded",
    advice: "A part of the page did not arrive. Check your connection and reload the page. If that does not help, tell whoever runs this site.",
  },
  damaged: {
    title: "This copy of mrjoin is damaged",
    advice: "The file is cut short, or a program has changed it. Copy or download it again.",
  },
  unhosted: {
    title: "This copy of mrjoin needs a web server",
    advice: "It is a folder for a host. Run “mrjoin serve”, or open mrjoin.html, which is the whole app as one file: “mrjoin site --single mrjoin.html” writes it.",
  },
  compile: {
    title: "mrjoin could not start",
    advice: "The browser could not run its code. The download may be damaged, or memory may be short. Close other tabs and reload the page.",
  },
  workers: {
    title: "mrjoin could not start its workers",
    advice: "It joins tables in Web Workers, and none would run. Check your connection, allow this site in any extension that blocks scripts, and reload the page.",
  },
  crash: {
    title: "mrjoin has stopped",
    advice: "The page met a fault or ran out of memory. Your files are unchanged. Reload the page and choose them again.",
  },
};

/** A download that brings nothing for so many milliseconds has failed. */
var mrjoinPatience = 45000;
/** The address of any asset leads to the others. */
var mrjoinAssets = document.currentScript && document.currentScript.src;
/** In the page that is one file, the scripts have no address. */
var mrjoinIsOneFile = mrjoinAssets === "";
/** @type {Trouble} */
var mrjoinMissingPart = mrjoinIsOneFile ? "damaged" : "download";
var mrjoinStopped = false;

/**
 * Replaces the page with a message. Only the first counts, as later troubles follow from it.
 * @param {Trouble} trouble
 * @param {string} [detail]
 */
function mrjoinStop(trouble, detail) {
  if (mrjoinStopped) return;
  mrjoinStopped = true;
  /** @type {(parent: Element, tag: string, className: string, text?: string) => HTMLElement} */
  var add = function (parent, tag, className, text) {
    var element = parent.appendChild(document.createElement(tag));
    element.className = className;
    element.textContent = text || "";
    return element;
  };
  document.body.textContent = "";
  var card = add(add(document.body, "main", "loading"), "div", "card stopped");
  var message = add(card, "div", "stack tight");
  message.setAttribute("role", "alert");
  message.setAttribute("data-testid", "error");
  add(message, "h1", "", mrjoinTroubles[trouble].title);
  add(message, "p", "", mrjoinTroubles[trouble].advice);
  if (trouble === "old" || trouble === "unhosted") return;
  add(card, "button", "button primary", "Reload the page").onclick = mrjoinReloadAfresh;
  if (detail) add(card, "p", "stopped-detail", detail);
}

// A reload alone would take a wrong answer from the HTTP cache again, as assets may be cached for good.
function mrjoinReloadAfresh() {
  if (mrjoinIsOneFile) return location.reload();
  var stall = setTimeout(reload, 3000);
  function reload() {
    clearTimeout(stall);
    location.reload();
  }
  var downloads = ["style.css", "wasm_exec.js", "boot.js"].map(function (name) {
    return fetch(new URL(name, mrjoinAssets), { cache: "reload" }).then(function (response) {
      return response.blob();
    });
  });
  Promise.allSettled(downloads).then(reload);
}

// Each of these is the last that one of the three browser engines gained of what the page uses.
function mrjoinBrowserIsRecent() {
  return Boolean(window.CSS && CSS.supports) &&
    CSS.supports("color", "color-mix(in srgb, red, red)") &&
    CSS.supports("selector(:has(a))") &&
    matchMedia("(width >= 0px)").matches;
}

/** @returns {string} the first of the page's files that has not taken effect, or "" */
function mrjoinMissingFile() {
  if (!getComputedStyle(document.documentElement).getPropertyValue("--page")) return "style.css";
  if (!window.Go) return "wasm_exec.js";
  if (mrjoinIsOneFile && !document.getElementById("end-of-assets")) return "The end of the file";
  return window.mrjoinStart ? "" : "boot.js";
}

// index.html says that the page did not start, which holds unless this script runs.
document.addEventListener("readystatechange", function showLoading() {
  document.removeEventListener("readystatechange", showLoading);
  var notStarted = document.getElementById("not-started");
  if (!notStarted) return; // The file is cut short.
  notStarted.parentNode.removeChild(notStarted);
  document.getElementById("starting").removeAttribute("hidden");
});

var mrjoinScriptStall = setTimeout(function () {
  // One file is large, and may be on a slow drive.
  if (!mrjoinIsOneFile) mrjoinStop("download", mrjoinMissingFile() + " stopped arriving");
}, mrjoinPatience);

// By this event, the deferred scripts have run or failed.
document.addEventListener("DOMContentLoaded", function () {
  clearTimeout(mrjoinScriptStall);
  if (!mrjoinBrowserIsRecent()) mrjoinStop("old");
  else if (!window.WebAssembly) mrjoinStop("wasm");
  else if (location.protocol === "file:" && !mrjoinIsOneFile) mrjoinStop("unhosted");
  else if (mrjoinMissingFile()) mrjoinStop(mrjoinMissingPart, mrjoinMissingFile() + " is missing or damaged");
  else if (!mrjoinStopped) mrjoinStart();
});
