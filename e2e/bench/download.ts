// What a first visit downloads, gzipped.
import type { Browser } from "@playwright/test";
import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { printHead, printRow } from "./figures.ts";

const kilobytes = (names: string[]): number => names.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`), { level: 9 }).length, 0) / 1024;

/** The files that were asked for before `selector` appeared. */
async function fetchedBefore(browser: Browser, address: string, selector: string): Promise<string[]> {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.addInitScript((selector) => {
    const appeared = new Promise((resolve) => {
      new MutationObserver(() => document.querySelector(selector) && resolve(performance.now())).observe(document, { subtree: true, childList: true, attributes: true });
    });
    Object.assign(globalThis, { appeared });
  }, selector);
  await page.goto(address);
  const appeared = await page.evaluate<number>("appeared");
  await page.waitForTimeout(500);
  const addresses = await page.evaluate((appeared) => performance.getEntriesByType("resource").filter(({ startTime }) => startTime < appeared).map(({ name }) => name), appeared);
  await page.close();
  return ["index.html", ...new Set(addresses.flatMap((address) => /assets\/.*/.exec(address) ?? []))];
}

export async function printDownload(browser: Browser, url: string): Promise<void> {
  const all = ["index.html", "offline.js", ...readdirSync("dist/assets").map((name) => `assets/${name}`)];
  printHead("download", "KB, gzipped");
  printRow(["until the home page works", kilobytes(await fetchedBefore(browser, url, ".card"))]);
  for (const bench of ["loops", "games"]) {
    printRow([`until the first verdict on ${bench}`, kilobytes(await fetchedBefore(browser, `${url}#/${bench}`, "[data-verdict]"))]);
  }
  printRow(["in all", kilobytes(all)]);
  for (const name of all) printRow([`… ${name}`, kilobytes([name])]);
}
