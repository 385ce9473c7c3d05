// Reads its share of the inputs and writes its share of the output's size, doing nothing else.
const chunk = 4 << 20;

onmessage = async ({ data: { files, outputSize, share, shares } }) => {
  const file = await (await navigator.storage.getDirectory()).getFileHandle("copy" + share, { create: true });
  const handle = await file.createSyncAccessHandle();
  for (const input of files) {
    for (let at = share * chunk; at < input.size; at += shares * chunk) new FileReaderSync().readAsArrayBuffer(input.slice(at, at + chunk));
  }
  const bytes = new Uint8Array(chunk).fill(44);
  for (let left = outputSize / shares; left > 0; left -= chunk) handle.write(bytes.subarray(0, Math.min(left, chunk)));
  handle.close();
  postMessage(null);
};
