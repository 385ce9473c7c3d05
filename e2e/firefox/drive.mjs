// usage: node drive.mjs FIREFOX normal|private ADDRESS LEFT RIGHT DOWNLOADS
// Joins two files with each strategy, saves both results, checks an exercise, and prints whether the window had OPFS.
import { readdirSync, statSync } from "node:fs";
import puppeteer from "puppeteer-core";

const [executablePath, mode, address, left, right, downloads] = process.argv.slice(2);
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  extraPrefsFirefox: {
    "browser.privatebrowsing.autostart": mode === "private",
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
  },
});
const [page] = await browser.pages();
try {
  const find = (id) => page.waitForSelector(`[data-testid="${id}"]:enabled`, { timeout: 120_000 });
  const show = (view) => page.locator(`.bar .tab::-p-text(${view})`).click();
  await page.goto(address);
  await (await find("left-file")).uploadFile(left);
  await (await find("right-file")).uploadFile(right);
  for (const [i, strategy] of ["Map-side", "Reduce-side"].entries()) {
    await find("run");
    await show("How it ran");
    await page.waitForSelector("label::-p-text(Strategy)");
    await page.evaluate((wanted) => {
      const list = [...document.querySelectorAll("label")].find((label) => label.textContent.startsWith("Strategy")).control;
      list.value = [...list.options].find((option) => option.text.startsWith(wanted)).value;
      list.dispatchEvent(new Event("change"));
    }, strategy);
    await page.waitForSelector(`::-p-text(Join ${strategy.toLowerCase()})`);
    // Once there is a result, a change runs by itself.
    if (i === 0) await (await find("run")).click();
    await find("download");
    await show("How it ran");
    await page.waitForFunction((wanted) => document.querySelector('[data-testid="plan"]')?.textContent.includes(wanted), { timeout: 120_000 }, strategy);
    await (await find("download")).click();
    const saved = () => readdirSync(downloads).filter((name) => name.endsWith(".csv") && statSync(`${downloads}/${name}`).size > 0);
    for (let waited = 0; saved().length <= i || readdirSync(downloads).length > saved().length; waited += 100) {
      if (waited > 60_000) throw new Error("the download did not finish");
      await new Promise((done) => setTimeout(done, 100));
    }
  }
  await page.goto(address + "#lesson=write&step=2&v=2");
  await (await find("code-check")).click();
  await page.waitForSelector("::-p-text(Not yet.)");
  await (await find("code-answer")).click();
  await (await find("code-check")).click();
  await page.waitForSelector("::-p-text(Passed.)");
  console.log(await page.evaluate(() => navigator.storage.getDirectory().then(() => "OPFS", () => "no OPFS")));
} catch (error) {
  console.error(await page.evaluate(() => document.body.innerText));
  throw error;
} finally {
  await browser.close();
}
