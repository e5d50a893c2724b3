// `cargo xtask bench [FILTER]`: prints the tables of docs/figures.md. FILTER is part of an input's
// name, or `edits`, or `download`. Nothing here is a test.
import { type Page, chromium } from "@playwright/test";
import { launchOptions, serve } from "../site.ts";
import { timeCommand } from "./command-line.ts";
import { printDownload } from "./download.ts";
import { printGrowth } from "./edits.ts";
import { spyOnOrders, timeEngine } from "./engines.ts";
import { median, printHead, printRow } from "./figures.ts";
import { type Input, inputs } from "./inputs.ts";
import { type PageTimes, timePage } from "./page.ts";

const REPEATS = 3;
/** An input slower than this is timed once. */
const SLOW_MILLISECONDS = 1000;
const COLUMNS = ["command line", "click to verdict", "key to verdict", "slowest step", "longest task", "engine, native", "engine, wasm", "wasm ÷ native"];

async function measure(page: Page, input: Input): Promise<number[]> {
  const runs: PageTimes[] = [];
  do runs.push(await timePage(page, input));
  while (runs.length < REPEATS && runs.every(({ click }) => click < SLOW_MILLISECONDS));
  const { native, wasm } = await timeEngine(page, runs.length);
  const inPage = (["click", "key", "step", "task"] as const).map((name) => median(runs.map((run) => run[name])));
  return [median(runs.map(() => timeCommand(input))), ...inPage, native, wasm, wasm / native];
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
if (wanted("download")) await printDownload(browser, site.url);
await browser.close();
site.close();
