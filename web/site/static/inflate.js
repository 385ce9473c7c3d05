// Reads a gzipped asset. This file is a part of both boot.js and sw.js.
"use strict";

/** @param {string} text is the start of a host's answer, which for a missing file may be a web page with status 200 */
const mrjoinIsWebPage = (text) => /^\s*<(!doctype html|html)/i.test(text);

/**
 * Goes by the first bytes, as the host or the browser may have inflated the file already, and headers may be wrong.
 * @param {ReadableStream<Uint8Array>} stream
 * @returns {Promise<ReadableStream<Uint8Array>>} a stream that fails if the gzip is cut or damaged
 */
async function mrjoinInflate(stream) {
  const [sample, whole] = stream.tee();
  const start = await mrjoinStartOf(sample);
  if (start.startsWith("\x1f\x8b")) return whole.pipeThrough(new DecompressionStream("gzip"));
  if (mrjoinIsWebPage(start)) throw new Error("the host sent a web page instead");
  return whole;
}

/**
 * @param {ReadableStream<Uint8Array>} stream
 * @returns {Promise<string>} the first bytes, one in each character
 */
async function mrjoinStartOf(stream) {
  const wanted = 100;
  const reader = stream.getReader();
  let start = "";
  while (start.length < wanted) {
    const { value, done } = await reader.read();
    if (done) break;
    start += String.fromCharCode(...value.subarray(0, wanted));
  }
  reader.cancel().catch(() => {}); // It settles only when the other branch ends.
  return start;
}
