// Steps through BDDs of thousands of nodes and through long SAT searches, and times the page's own thread.
import type { Browser, Page } from "@playwright/test";
import { fragment } from "../link.ts";
import { median, printHead, printRow } from "./figures.ts";

const GAMES = {
  "tic-tac-toe": {},
  "3x3 Go": { setup: { game: "go", komi: 8.5 } },
  "4,3,3": { setup: { width: 4, height: 3 } },
};

function threeSat(variables: number, clauses: number): string {
  let state = 1;
  const below = (bound: number): number => (state = (state * 48271) % 2147483647) % bound;
  const literal = (): number => (1 + below(variables)) * (below(2) ? 1 : -1);
  return Array.from({ length: clauses }, () => `${literal()} ${literal()} ${literal()} 0`).join("\n");
}

const SEARCHES = {
  "9 pigeons, DPLL": { source: "pigeons 9 8", method: "dpll" },
  "9 pigeons, CDCL with every switch": { source: "pigeons 9 8", watched_literals: true, activity: true, restarts: true },
  "random 3-SAT, 200 variables": { source: threeSat(200, 860) },
};

export async function printFrames(browser: Browser, url: string): Promise<void> {
  printHead("stepping a BDD, ms", "most nodes", "longest task, median step", "longest task, worst step");
  for (const [name, request] of Object.entries(GAMES)) {
    const page = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
    await page.goto(url + fragment({ bench: "games", request: { ...request, method: "bdd" } }));
    await page.waitForSelector('.banner[data-state="done"]', { timeout: 300_000 });
    await page.waitForSelector(".diagram");
    const steps = Number(await page.locator(".timeline").getAttribute("data-steps"));
    const [tasks, nodes] = [[], []] as [number[], number[]];
    for (let step = 1; step < steps; step++) {
      tasks.push(await timeStep(browser, page, 700));
      nodes.push(Number(await page.locator(".diagram").getAttribute("data-nodes")));
    }
    printRow([name, Math.max(...nodes), median(tasks), Math.max(...tasks)]);
    await page.close();
  }
  printHead("stepping a search from step 100,000, ms", "steps", "longest task, median step", "longest task, worst step");
  for (const [name, request] of Object.entries(SEARCHES)) {
    const page = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
    await page.goto(url + fragment({ bench: "sat", request, view: { stage: "search", step: 100_000 } }));
    await page.waitForSelector('.banner[data-state="done"]', { timeout: 300_000 });
    const tasks = [];
    while (tasks.length < 60) tasks.push(await timeStep(browser, page, 200));
    printRow([name, Number(await page.locator(".timeline").getAttribute("data-steps")), median(tasks), Math.max(...tasks)]);
    await page.close();
  }
}

async function timeStep(browser: Browser, page: Page, wait: number): Promise<number> {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await page.keyboard.press("ArrowRight");
  await page.waitForTimeout(wait);
  return longestTask(await browser.stopTracing());
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Processor time, in microseconds. */
  tdur?: number;
  args?: { name?: string };
}

/** Of the page's main thread, which runs the script, style, layout and paint. */
function longestTask(trace: Buffer): number {
  const { traceEvents } = JSON.parse(trace.toString()) as { traceEvents: TraceEvent[] };
  const thread = ({ pid, tid }: TraceEvent) => `${pid} ${tid}`;
  const main = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(thread));
  return Math.max(...traceEvents.filter((event) => event.name === "RunTask" && main.has(thread(event))).map(({ tdur }) => tdur ?? 0)) / 1000;
}
