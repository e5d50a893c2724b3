// Looks for growth over a long sitting: edits each bench's first example again and again, and
// compares what the tab holds early on with what it holds at the end.
import type { Browser, CDPSession, Page } from "@playwright/test";
import { median, printHead, printRow } from "./figures.ts";

const EARLY = 50;
const EDITS = 500;

/** wasm-bindgen reads its memory's buffer all the time, which shows us a size that is otherwise private. */
const WATCH_MEMORY = `{
  const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Memory.prototype, "buffer");
  Object.defineProperty(WebAssembly.Memory.prototype, "buffer", { get() { return (globalThis.wasmBuffer = get.call(this)); } });
}`;

async function held(page: Page, browser: CDPSession): Promise<number[]> {
  await browser.send("HeapProfiler.collectGarbage");
  const size = "globalThis.wasmBuffer?.byteLength ?? 0";
  const wasm = await Promise.all([page.evaluate<number>(size), ...page.workers().map((worker) => worker.evaluate<number>(size))]);
  const [{ usedSize }, { nodes, jsEventListeners }] = [await browser.send("Runtime.getHeapUsage"), await browser.send("Memory.getDOMCounters")];
  return [wasm.reduce((sum, bytes) => sum + bytes) / 2 ** 20, usedSize / 2 ** 20, nodes, jsEventListeners];
}

/** Makes an edit that the next one undoes, so that the job itself stays the same size. */
async function edit(page: Page, bench: string, number: number): Promise<number> {
  // The page waits for a pause in typing by the wall clock, which we spare it.
  await page.evaluate(`Date.now = () => ${Date.now() + number * 1000}`);
  const began = performance.now();
  if (bench === "games") await page.locator(number % 2 ? '[aria-label="Undo"]' : '.document [data-point="c2"]').click();
  else await page.keyboard.press(number % 2 ? "Backspace" : "Space");
  await page.locator('.workbench:not(.stale) .banner[data-state="done"]').waitFor();
  return performance.now() - began;
}

export async function printGrowth(browser: Browser, url: string, benches: string[]): Promise<void> {
  printHead(`after ${EARLY} → ${EDITS} edits`, "wasm memory, MB", "JavaScript heap, MB", "DOM nodes", "listeners", "an edit, ms");
  for (const bench of benches) {
    const page = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
    await page.addInitScript(WATCH_MEMORY);
    page.on("worker", (worker) => void worker.evaluate(WATCH_MEMORY).catch(console.error));
    await page.goto(`${url}#/${bench === "games" ? "example/games/tic-tac-toe" : bench}`);
    await page.locator('.banner[data-state="done"]').waitFor();
    if (bench !== "games") await page.locator(".document .cm-content, .document input[type=text]").first().focus();
    const [session, times, samples] = [await page.context().newCDPSession(page), [] as number[], [] as number[][]];
    while (times.length < EDITS) {
      times.push(await edit(page, bench, times.length));
      if (![EARLY, EDITS].includes(times.length)) continue;
      await page.waitForTimeout(1000);
      samples.push([...(await held(page, session)), median(times.slice(-EARLY / 2))]);
    }
    const [early = [], late = []] = samples.map((sample) => sample.map((figure) => Number(figure.toFixed(1))));
    printRow([bench, ...early.map((figure, index) => `${figure} → ${late[index]}`)]);
    await page.close();
  }
}
