import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";

const lit = (page: Page, kind: string) => page.locator(`.document .cm-content .mark.${kind}`).allTextContents();
const blocks = (page: Page, selector: string) => page.locator(".pane").first().locator(`${selector} .tag text`).allTextContents();

/** The size on screen of the smallest text in any node; 0 if a drawing must be scrolled. */
const smallestType = (page: Page) => page.locator(".viewport").evaluateAll((viewports) => Math.min(...viewports.flatMap((viewport) => {
  if (viewport.scrollWidth > viewport.clientWidth + 1 || viewport.scrollHeight > viewport.clientHeight + 1) return [0];
  const texts = [...viewport.querySelectorAll<SVGTextElement>(".node > text")];
  return texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM()?.a ?? 0));
})));

// Worked out from the program's text:
//   B1 scanf; n < 100?   B2 step = 10   B3 n > 0?   B4 n -= step   B5 puts
// Each step: its caption, the blocks on its path, and the tests that clash.
const solution: [RegExp, string, string[]?][] = [
  [/main is cut into 5 blocks/, ""],
  [/back edge from B4 to B3 makes a simple loop/, "B3 B4"],
  [/2 test paths go past the loop/, "B1 B3 B5"],
  [/2 test paths go round once/, "B1 B3 B4 B5"],
  [/2 test paths go round twice/, "B1 B3 B4 B5"],
  [/n < 100 as true: feasible, so go on/, "B1 B2 B3"],
  [/n > 0 as true: feasible, and round 1 begins/, "B1 B2 B3 B4"],
  [/n > 0 as true: feasible, and round 2 begins/, "B1 B2 B3 B4"],
  [/n > 0 as true: still feasible, but the bound is 2 rounds/, "B1 B2 B3 B4"],
  [/n > 0 as false: feasible, and the path leaves after 2 rounds/, "B1 B2 B3 B4 B5"],
  [/n > 0 as false: feasible, and the path leaves after 1 round/, "B1 B2 B3 B4 B5"],
  [/n > 0 as false: feasible, and the path leaves after 0 rounds/, "B1 B2 B3 B5"],
  [/n < 100 as false: feasible, so go on/, "B1 B3"],
  [/n > 0 as true: feasible, and with n₀ = \d{3,} the loop is back in a state/, "B1 B3 B4"],
  [/n > 0 as true: feasible, and with n₀ = \d{3,} the loop is back in a state/, "B1 B3 B4"],
  [/n > 0 as true: still feasible/, "B1 B3 B4"],
  [/n > 0 as false: infeasible, since n₀ <= 0 clashes with/, "B1 B3 B4", ["n > 0"]],
  [/n > 0 as false: infeasible, since n₀ <= 0 clashes with/, "B1 B3 B4", ["n > 0"]],
  [/n > 0 as false: infeasible, since n₀ <= 0 clashes with n₀ >= 100/, "B1 B3", ["n < 100", "n > 0"]],
  [/B5 cannot affect how often the loop goes round/, ""],
  [/class for n₀ < 100 && n₀ > 0 has 3 paths/, "B1 B2 B3 B4"],
  [/class for n₀ < 100 && n₀ <= 0 has one path/, "B1 B2 B3 B5"],
  [/class for n₀ >= 100 && n₀ > 0 has one path/, "B1 B3 B4"],
  [/For n₀ >= 100, the loop keeps going round and every way out is infeasible/, "B1 B3 B4"],
];

test("the first example goes through all five stages as worked out, legibly on a projector", async ({ bench, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await bench.example("loops/first");
  for (const [caption, path, clashing] of solution) {
    await expect(bench.caption).toHaveText(caption);
    expect((await blocks(page, ".node.path")).join(" ")).toBe(path);
    const clashes = (await lit(page, "bad")).join("");
    for (const test of clashing ?? []) expect(clashes).toContain(test);
    if (!clashing) expect(clashes).toBe("");
    await expect.poll(() => smallestType(page)).toBeGreaterThanOrEqual(12);
    if (caption !== solution.at(-1)?.[0]) await bench.next();
  }
  await expect(page.locator(".chip.matched")).toHaveText(["B3", "B4", "B3", "B4", "B3"]);
});

test("gcd by subtraction never ends, until it is repaired", async ({ bench, page }) => {
  await bench.example("loops/gcd");
  await bench.verdict("diverges/diverges");
  await expect(bench.banner).toContainText(/Never ends for input (0 \d+|\d+ 0)/);
  await page.getByRole("button", { name: "Next suspect" }).click();
  await expect(bench.caption).toContainText("back in a state it was in before");
  await bench.banner.getByRole("button", { name: "Replay" }).click();
  await expect(page.getByRole("dialog")).toContainText("gcd");
  await page.keyboard.press("Escape");
  await bench.type("int gcd(int m, int n) {\n  if (m < 1 || n < 1) return 0;\n  while (m != n) if (m > n) m -= n; else n -= m;\n  return m;\n}");
  await bench.verdict("terminates/terminates");
});

test("a link shows the same step in a new profile", async ({ bench, page, browser }) => {
  await bench.example("loops/gcd");
  await bench.next(9);
  await expect(page).toHaveURL(/#v1\./);
  const other = await (await browser.newContext()).newPage();
  await expect(async () => {
    await other.goto(page.url());
    await expect(other.locator(".caption")).toHaveText(await bench.caption.innerText());
  }).toPass();
  await other.context().close();
});

test("a path of one's own is walked by clicking edges", async ({ bench, page }) => {
  await bench.example("loops/first");
  await page.locator(".stages button").nth(2).click();
  const ways = bench.pane("Control-flow graph").locator(".edge text", { hasText: "F" });
  await ways.first().click();
  await expect(bench.caption).toHaveText(/Your own path.*n < 100 as false/);
  await ways.last().click();
  await expect(bench.caption).toHaveText(/Your own path.*clashes with n₀ >= 100/);
  await bench.next();
  await expect(bench.caption).toHaveText(/^Take n > 0 as true/);
});

test("breadth first charts its frontier", async ({ bench, page }) => {
  await bench.example("loops/first");
  await page.getByRole("button", { name: "Breadth first" }).click();
  await page.locator(".stages button").nth(2).click();
  await expect(bench.pane("Branches waiting").locator(".series")).toHaveCount(2);
  await bench.next();
  await expect(bench.caption).toHaveText(/n < 100 as false/);
});

test("the student's own recurrent set gets a counterexample, then a proof", async ({ bench, page }) => {
  await bench.example("loops/miss");
  await bench.banner.getByRole("button", { name: /Machine/ }).click();
  for (const [condition, outcome] of [["socks > 0", /Not a proof.*is in your set/], ["socks % 2 != 0", /Proved/]] as const) {
    await page.getByLabel("Condition").fill(condition);
    await page.keyboard.press("Enter");
    await expect(page.locator(".loops-judgement")).toHaveText(outcome);
  }
});

test("one click rules out an extreme input", async ({ bench, page }) => {
  await bench.example("loops/machine-only");
  await expect(bench.banner).toContainText("2147483647");
  await page.getByRole("button", { name: "Rule that out" }).click();
  await bench.verdict("terminates/terminates");
});

test("a mistake is named, and the text is left as it is", async ({ bench }) => {
  await bench.example("loops/first");
  await bench.type("int main(void) { while (count) }");
  await expect(bench.banner).toHaveAttribute("data-state", "refused");
  await expect(bench.editor).toHaveText("int main(void) { while (count) }");
});

test("a list is ranked by its length, which the proof explains", async ({ bench, page }) => {
  await bench.example("loops/list");
  await bench.banner.getByRole("button", { name: /Machine/ }).click();
  await expect(page.locator(".loops-card").last()).toContainText(/length\(p\) is a ranking function.*the most links that can be followed/);
});

test("a tree of hundreds of paths is drawn a part at a time", async ({ bench, page }) => {
  const source = "void f(int n) {\n  while (n > 0) { if (nondet_int()) putchar(42); n--; }\n}";
  await bench.open("loops", { source, max_times: 8 }, { stage: "feasibility" });
  await expect(bench.pane("Branches 1–60")).toBeVisible();
  await page.locator(".slider input").fill("1200");
  await expect(bench.pane("Branches 1,201–1,260").locator(".node.current")).toHaveCount(1);
  expect(await page.locator(".node").count()).toBeLessThan(120);
});

test("a condition stands as written and over the inputs, beside the store", async ({ bench, page }) => {
  await bench.open("loops", { source: "void f(int floor, int target) {\n  while (floor != target) floor -= 2;\n}" }, { stage: "feasibility", step: 1 });
  await expect(page.locator(".loops-parts tr.current td")).toHaveText(["2", "floor != target", "floor₀ - 2 != target₀"]);
  await expect(page.locator(".loops-store .changed")).toHaveText("floor = floor₀ - 4");
  await expect(bench.pane("Tree of paths").locator(".edge.path text")).toHaveText(["floor != target", "floor != target"]);
});

test("the verdict names the loop, the editor goes there, and the input is shown whole", async ({ bench, page }) => {
  await bench.example("loops/nested");
  await page.locator(".options select").first().selectOption({ index: 1 });
  await bench.type(`int main(void) {\n  int n;\n  for (int i = 0; i < 3; i++);\n  for (int i = 0; i < 3; i++);${"\n".repeat(60)}  scanf("%d", &n);\n  while (n == 7);\n${"\n".repeat(60)}}`);
  await expect(bench.banner).toContainText("The loop on line 65 sticks");
  await expect(page.locator(".document .mark.current").first()).toBeInViewport();
  await expect(page.locator(".options select").first().locator("option:checked")).toContainText("line 65");
  await bench.banner.getByRole("button", { name: /Machine/ }).click();
  await expect(page.locator(".typed-input pre")).toHaveText("7");
});
