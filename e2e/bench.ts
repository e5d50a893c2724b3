// `cargo xtask bench [FILTER]`: times every example and some large inputs, natively and in
// Chromium, and prints the download size. Nothing here is a test.
import { type Page, chromium } from "@playwright/test";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { examples } from "../static/build/content.ts";
import { fragment } from "./link.ts";
import { large } from "./large.ts";
import { launchOptions, serve } from "./site.ts";

const REPEATS = 3;
/** An input slower than this is timed once. */
const SLOW_MILLISECONDS = 2000;
const STEPS = 10;

const median = (values: number[]) => values.sort((one, other) => one - other)[values.length >> 1] ?? NaN;

type Request = Record<string, unknown>;

/** The command that asks the same question; the BDDs bench has none. */
function command(bench: string | undefined, request: Request): string[] | undefined {
  const options = (from: Request, ...names: string[]) =>
    names.filter((name) => name in from).map((name) => `--${name.replace("_", "-")}=${[from[name]].flat().join()}`);
  const setup: Request = { game: "mnk", width: 3, height: 3, ...(request["setup"] as object) };
  switch (bench) {
    case "loops":
    case "run":
      return [bench, "-", ...options(request, "data_model")];
    case "bugs":
      return ["bmc", "-", ...options(request, "data_model", "unwind"), ...(request["prove"] === false ? [] : ["--prove"])];
    case "models":
      return ["atl", "-"];
    case "games":
      return [
        "game",
        String(setup["game"]),
        `--size=${[setup["width"], setup["height"]].join("x")}`,
        ...options(setup, "k", "komi", "position", "to_move", "moves", "target", "region"),
        ...options({ engine: request["method"] ?? "auto" }, "engine"),
        ...(request["symmetry"] === false ? ["--no-symmetry"] : []),
      ];
  }
}

/** The whole process. Unlike the page, it prepares no steps to show. */
function natively(bench: string | undefined, request: Request): number {
  const [asked, began] = [command(bench, request), performance.now()];
  if (asked) spawnSync("target/release/stepcheck", [...asked, "--timeout=10"], { input: request["source"] as string | undefined });
  return asked ? performance.now() - began : NaN;
}

/** From the change of address to the painted verdict; the slowest step; the longest task. */
function inPage(page: Page, link: string) {
  return page.evaluate(async ([link, steps]) => {
    let longest = 0;
    const tasks = new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration))));
    tasks.observe({ type: "longtask" });
    location.hash = "#/about";
    await new Promise((resolve) => setTimeout(resolve, 150));
    const began = performance.now();
    location.hash = link;
    while (!document.querySelector("[data-verdict]")) await new Promise(requestAnimationFrame);
    const verdict = performance.now() - began;
    const word = document.querySelector("[data-verdict]")?.getAttribute("data-verdict");
    while (document.querySelector('[data-state="running"]')) await new Promise(requestAnimationFrame);
    let step = 0;
    for (let count = 0; count < steps; count++) {
      await new Promise((resolve) => setTimeout(resolve, 30));
      const pressed = performance.now();
      document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      await new Promise((resolve) => queueMicrotask(() => queueMicrotask(() => resolve(document.body.offsetHeight))));
      step = Math.max(step, performance.now() - pressed);
    }
    tasks.disconnect();
    return { verdict, word, step, longest };
  }, [link, STEPS] as const);
}

function sizes(): void {
  const kilobytes = (names: string[]) => Math.round(names.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`), { level: 9 }).length, 0) / 1024);
  const all = ["index.html", "offline.js", ...readdirSync("dist/assets").map((name) => `assets/${name}`)];
  const first = all.filter((name) => /index|\/(main|page_bg|en)-/.test(name));
  console.log(`\nGzipped: ${kilobytes(first)} KB before the page is usable, ${kilobytes(all)} KB in all`);
  for (const name of all) console.log(`  ${String(kilobytes([name])).padStart(5)} KB  ${name}`);
}

const [site, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
const page = await browser.newPage({ serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
await page.goto(site.url);
console.log("| input | verdict | command line, ms | page, ms | slowest step, ms | longest task, ms |\n|---|---|--:|--:|--:|--:|");
for (const { id, bench, request, heavy } of [...examples(), ...large].filter(({ id }) => id.includes(process.argv[2] ?? ""))) {
  const [link, runs] = [fragment({ bench, request }), []] as [string, Awaited<ReturnType<typeof inPage>>[]];
  do runs.push(await inPage(page, link));
  while (runs.length < REPEATS && runs.every(({ verdict }) => verdict < SLOW_MILLISECONDS));
  const native = median(runs.map(() => natively(bench, request)));
  const figures = [native, ...(["verdict", "step", "longest"] as const).map((name) => median(runs.map((run) => run[name])))];
  console.log(`| ${id}${heavy ? " (heavy)" : ""} | ${runs[0]?.word} | ${figures.map((figure) => (isNaN(figure) ? "" : figure.toFixed(0))).join(" | ")} |`);
}
await browser.close();
site.close();
sizes();
