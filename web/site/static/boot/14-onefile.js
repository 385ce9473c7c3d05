// Takes assets from the page itself, where package single has put them in base64.

/**
 * @param {string} file
 * @returns {Generator<Uint8Array>} pieces, so that the compiler can start on the first
 */
function* mrjoinEmbedded(file) {
  const pieceLength = 1 << 20;
  const element = document.getElementById(file);
  if (!element) throw new Error(`${file} is not in this file`);
  const base64 = element.textContent;
  for (let at = 0; at < base64.length; at += pieceLength) {
    const text = atob(base64.slice(at, at + pieceLength));
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    yield bytes;
  }
}

/**
 * @param {string} file
 * @returns {ReadableStream<Uint8Array>}
 */
function mrjoinEmbeddedStream(file) {
  const pieces = mrjoinEmbedded(file);
  return new ReadableStream({
    pull(stream) {
      const { value, done } = pieces.next();
      if (done) stream.close();
      else stream.enqueue(value);
    },
  });
}

/** @returns {string} the address of the licence notices */
function mrjoinLicences() {
  if (!mrjoinIsOneFile) return "licences.txt";
  return URL.createObjectURL(new Blob([...mrjoinEmbedded("licences.txt")], { type: "text/plain;charset=utf-8" }));
}
