// `cargo xtask bench [FILTER]`: prints the tables of docs/figures.md. FILTER is part of an input's
// name, or `edits`, `frames` or `download`. Nothing here is a test.
import { type Page, chromium } from "@playwright/test";
import { launchOptions, serve } from "../site.ts";
import { timeCommand } from "./command-line.ts";
import { printDownload } from "./download.ts";
import { printGrowth } from "./edits.ts";
import { spyOnOrders, timeEngine } from "./engines.ts";
import { median, printHead, printRow } from "./figures.ts";
import { printFrames } from "./frames.ts";
import { type Input, inputs } from "./inputs.ts";
import { timePage } from "./page.ts";

/** Below this, passing the messages outweighs the engine, and a ratio would mean nothing. */
const COMPARABLE_MILLISECONDS = 10;
const COLUMNS = ["command line", "click to verdict", "key to verdict", "slowest step", "longest task", "engine, native", "engine, wasm", "wasm ÷ native"];

async function measure(page: Page, input: Input): Promise<number[]> {
  const { clicks, key, step, task } = await timePage(page, input);
  const { native, wasm } = await timeEngine(page, clicks.length);
  const ratio = native >= COMPARABLE_MILLISECONDS ? wasm / native : NaN;
  return [median(clicks.map(() => timeCommand(input))), median(clicks), key, step, task, native, wasm, ratio];
}

function printSummary(rows: { input: Input; figures: number[] }[]): void {
  printHead("examples not marked heavy: median / worst", ...COLUMNS);
  for (const bench of new Set(rows.map(({ input }) => input.bench))) {
    const own = rows.filter(({ input }) => input.bench === bench && !input.heavy);
    const column = (index: number): string => {
      const values = own.map(({ figures }) => figures[index] ?? NaN).filter((figure) => !isNaN(figure));
      return values.length ? [median(values), Math.max(...values)].map((figure) => Number(figure.toPrecision(2))).join(" / ") : "";
    };
    if (own.length) printRow([bench, ...COLUMNS.map((_, index) => column(index))]);
  }
}

const wanted = (name: string): boolean => name.includes(process.argv[2] ?? "");
const [site, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
const chosen = inputs.filter(({ id }) => wanted(id));
if (chosen.length) {
  const page = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
  // tsx wraps each named function in a call of this, those that run in the page too.
  await page.addInitScript("globalThis.__name = (named) => named");
  await spyOnOrders(page);
  await page.goto(site.url);
  printHead("input, ms", ...COLUMNS);
  const rows = [];
  for (const input of chosen) {
    const figures = await measure(page, input);
    printRow([input.id + (input.heavy ? " (heavy)" : ""), ...figures]);
    rows.push({ input, figures });
  }
  printSummary(rows);
  await page.close();
}
if (wanted("edits")) await printGrowth(browser, site.url, [...new Set(inputs.map(({ bench }) => bench))]);
if (wanted("frames")) await printFrames(browser, site.url);
if (wanted("download")) await printDownload(browser, site.url);
await browser.close();
site.close();
