// Runs inside the page, as WebKit's WebDriver opens only private windows, which have no OPFS.
// It drops two files, joins them with each strategy, checks an exercise, and posts what it saw to the test.
"use strict";

/** @type {(name: string, body: BodyInit) => Promise<Response>} */
const tell = (name, body) => fetch(`/test/said/${name}`, { method: "POST", body });

/** @param {string} id */
const find = (id) => document.querySelector(`[data-testid="${id}"]:not(:disabled)`);

/**
 * @template T
 * @param {() => T} look
 * @returns {Promise<T>} its first truthy value
 */
async function until(look) {
  for (const giveUp = Date.now() + 120_000; Date.now() < giveUp && !find("error"); ) {
    if (look()) return look();
    await new Promise((again) => setTimeout(again, 50));
  }
  throw new Error(`gave up waiting for ${look}`);
}

/** @param {string} view the label of its tab */
async function show(view) {
  const tab = () => [...document.querySelectorAll(".bar .tab:enabled")].find((button) => button.textContent === view);
  (await until(tab)).click();
  await until(() => tab().hasAttribute("aria-current"));
}

/** @returns {Promise<string[]>} */
async function tabFolders() {
  const root = await navigator.storage.getDirectory();
  const names = [];
  for await (const name of (await root.getDirectoryHandle("mrjoin")).keys()) names.push(name);
  return names;
}

async function dropTables() {
  const dataTransfer = new DataTransfer();
  for (const name of ["left.csv", "right.csv"]) dataTransfer.items.add(new File([await (await fetch(`/test/${name}`)).blob()], name));
  const zone = await until(() => find("left-zone"));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}

/**
 * @param {string} strategy
 * @returns {Promise<Blob>} the download
 */
async function join(strategy) {
  await until(() => find("run"));
  await show("How it ran");
  const list = [...document.querySelectorAll("label")].find((label) => label.textContent.startsWith("Strategy")).control;
  list.value = [...list.options].find((option) => option.text.startsWith(strategy)).value;
  list.dispatchEvent(new Event("change"));
  await until(() => document.body.textContent.includes(`Join ${strategy.toLowerCase()}`));
  // Once there is a result, a change runs by itself.
  if (!find("plan")) (await until(() => find("run"))).click();
  await until(() => find("download"));
  await show("How it ran");
  await until(() => find("plan")?.textContent.includes(strategy) && find("download"));
  // A real download would open a dialog.
  let download;
  URL.createObjectURL = (blob) => ((download = blob), "#");
  find("download").click();
  return until(() => download);
}

async function checkExercise() {
  location.hash = "lesson=write&step=2&v=2";
  (await until(() => find("code-check"))).click();
  await until(() => find("verdict")?.textContent.includes("Not yet."));
  find("code-answer").click();
  await until(() => find("code").value.includes("[None]"));
  find("code-check").click();
  await until(() => find("verdict")?.textContent.includes("Passed."));
}

async function drive() {
  await dropTables();
  for (const strategy of ["Map-side", "Reduce-side"]) await tell(strategy, await join(strategy));
  await checkExercise();
  return `joined, with ${(await tabFolders()).length} folder in OPFS`;
}

drive()
  .catch((error) => `${error}\npage: ${document.body.innerText}`)
  .then((outcome) => tell("outcome", outcome));
