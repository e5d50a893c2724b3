import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";

const sheet = (page: Page, name: string, state = "") => page.locator(`.bugs-sheet-${name} > li${state} > .bugs-text`);
const inSource = (page: Page, state: string) => page.locator(`.document .cm-content span.${state}`);
const stage = (page: Page, name: string) => page.locator(".stages").getByRole("button", { name }).click();

// The first example, worked out on paper. Within two rounds x ends as 1, 2 or 4, so n is at most 4;
// n = 1, 2 and 4 are hit exactly, and n = 3 is the only input that fails.
const TEST = "x < n", BODY = "x = x * 2", CLAIM = "assert(x == n)";
const CONSTRAINTS = [
  "n#1 is free", "n#1 > 0", "x#1 == 1", "g1 == (x#1 < n#1)", "x#2 == x#1 * 2", "g2 == (x#2 < n#1)", "x#3 == x#2 * 2",
  "g3 == (x#3 < n#1)", "!(g1 && g2 && g3)", "x#4 == (g2 ? x#3 : x#2)", "x#5 == (g1 ? x#4 : x#1)",
];
const STEPS: [stage: string, caption: string | RegExp, lines: string[], source: string[]][] = [
  ["simplify", "First the program is simplified", [], []],
  ["simplify", "The loop on line 6 becomes a test and a goto", ["L1:", "if (x >= n) goto L2;", "x = x * 2;", "goto L1;"], [TEST, BODY]],
  ["unwind", "Round 1 of the loop on line 6", ["if (x < n) {", "round 1", "x = x * 2;"], [TEST, BODY]],
  ["unwind", "Round 2 of the loop on line 6", ["if (x < n) {", "round 2", "x = x * 2;"], [TEST, BODY]],
  ["unwind", "The bound is 2, so runs that would go further at line 6 are cut off", ["if (x < n) {", "assume(false);"], [TEST]],
  ["rename", "n#1 comes from outside", ["n#1 = nondet_uint()"], ["nondet_uint()"]],
  ["rename", "Line 3 stops some runs", ["assume(n#1 > 0)"], ["assume(n > 0)"]],
  ["rename", "so x#1 has this one value", ["x#1 = 1"], ["x = 1"]],
  ["rename", "so next#1 has this one value", ["next#1 = n#1 + 1"], ["next = n + 1"]],
  ["rename", "The guard g1", ["g1 = x#1 < n#1"], [TEST]],
  ["rename", "so x#2 has this one value", ["x#2 = x#1 * 2"], [BODY]],
  ["rename", "The guard g2", ["g2 = x#2 < n#1"], [TEST]],
  ["rename", "so x#3 has this one value", ["x#3 = x#2 * 2"], [BODY]],
  ["rename", "The guard g3", ["g3 = x#3 < n#1"], [TEST]],
  ["rename", "Runs that go past the bound are assumed away", ["assume(!(g1 && g2 && g3))"], [TEST]],
  ["rename", "2 merges pick", ["x#4 = g2 ? x#3 : x#2", "x#5 = g1 ? x#4 : x#1"], [TEST]],
  ["rename", "The assertion from line 8", ["assert(x#5 == n#1)"], [CLAIM]],
  ["slice", "Slicing strikes out 1 of the 13 lines", [], [CLAIM]],
  ["formula", "10 constraints", CONSTRAINTS, ["nondet_uint()", "assume(n > 0)", "x = 1", TEST, BODY]],
  ["formula", "The property is negated", ["x#5 != n#1"], [CLAIM]],
  ["cnf", "n#1[0] is the lowest bit of n#1", ["n#1 is free"], ["nondet_uint()"]],
  ["cnf", /\d+ variables and \d+ clauses/, ["x#5 != n#1"], [CLAIM]],
  ["solve", "a textbook CDCL solver searches", [], []],
  ["solve", "Satisfiable", [], []],
  ["counterexample", "fails on line 8", [], [CLAIM]],
];
const SHEET_OF: Record<string, string> = { simplify: "simplified", unwind: "unwound", rename: "renamed", slice: "renamed" };

test("the first example steps through all eight stages, and fits 1024x768", async ({ bench, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await bench.example("bugs/doubling");
  await bench.verdict("unsafe");
  await expect(bench.banner).toContainText("The assertion on line 8 can fail.");
  await expect(bench.banner).toContainText("n = 3");
  for (const [name, caption, lines, source] of STEPS) {
    await expect(bench.caption).toContainText(caption);
    await expect(bench.timeline).toHaveAttribute("data-stage", name);
    await expect(sheet(page, SHEET_OF[name] ?? "formula", ".current")).toHaveText(lines);
    await expect(inSource(page, "current")).toContainText(source);
    if (name === "slice") await expect(sheet(page, "renamed", ".struck")).toHaveText(["next#1 = n#1 + 1"]);
    if (caption === "Satisfiable") {
      await expect(page.locator(".bugs-value")).toHaveText(["3", "1", "true", "2", "true", "4", "false", "4", "4", "true"]);
    }
    const clipped = await page.locator(".pane-body:has(> .bugs-lines), .stages, .caption").evaluateAll((boxes) =>
      boxes.filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).length);
    expect(clipped, `${name}: ${String(caption)}`).toBe(0);
    // The steps of the search are tested with the SAT bench.
    await page.keyboard.press(String(caption).includes("CDCL") ? "End" : "ArrowRight");
  }
  await expect(sheet(page, "trace")).toHaveText(["n = 3", "x = 1", "x = 2", "x = 4", "The assertion fails."]);
  await expect(page.getByRole("button", { name: /^Next step/ })).toHaveAttribute("aria-disabled", "true");
});

test("hovering a line lights what it came from and what it became", async ({ bench, page }) => {
  await bench.example("bugs/doubling");
  await stage(page, "Rename");
  await page.keyboard.press("End");
  await bench.editor.locator(".cm-line", { hasText: BODY }).hover({ position: { x: 50, y: 8 } });
  await expect(sheet(page, "unwound", ".hover")).toHaveText(["x = x * 2;", "x = x * 2;"]);
  await expect(sheet(page, "renamed", ".hover")).toHaveText(["x#2 = x#1 * 2", "x#3 = x#2 * 2"]);
  await stage(page, "CNF");
  await sheet(page, "formula").getByText("g2 == (").hover();
  await expect(page.locator(".bugs-groups > .hover h4")).toContainText("g2 == (x#2 < n#1)");
  await expect(page.locator(".bugs-groups > .hover .bugs-clause").first()).toContainText("n#1[");
  await expect(inSource(page, "hover")).toHaveText([TEST]);
});

test("Your turn hides the next line and marks the answer", async ({ bench, page }) => {
  await bench.example("bugs/doubling");
  await stage(page, "Rename");
  await bench.next(4);
  await page.getByLabel("Your turn").check();
  await expect(sheet(page, "renamed").filter({ hasText: "x#2 = x#1 * 2" })).toBeHidden();
  await page.getByRole("button", { name: "x#1 = x#1 * 2" }).click();
  await expect(page.locator(".question")).toContainText("Not quite");
  await expect(page.locator(".choice.good")).toHaveText("x#2 = x#1 * 2");
});

test("a bounded answer is not a proof, and deepening finds the shortest bug", async ({ bench, page }) => {
  await bench.example("bugs/bounded");
  await expect(bench.banner).toContainText("No bug within 3 iterations. That is not a proof.");
  await expect(bench.banner).not.toHaveClass(/good/);
  await page.getByRole("combobox", { name: "Bound" }).selectOption("automatic");
  await bench.verdict("unsafe");
  await page.getByRole("button", { name: "Show the run" }).click();
  await expect(sheet(page, "trace").filter({ hasText: "mask" })).toHaveCount(1 + 8);
});

test("induction shows its base, its step and the invariant", async ({ bench, page }) => {
  await bench.example("bugs/induction");
  await page.getByRole("button", { name: "Show the proof" }).click();
  await expect(bench.pane("Base case")).toContainText(/left \+ done/);
  await bench.next();
  await expect(bench.caption).toContainText("The step holds");
  await page.getByLabel("Try to prove").uncheck();
  await bench.verdict("bounded");
});

test("one click assumes an exception away", async ({ bench, page }) => {
  await bench.example("bugs/midpoint");
  await expect(bench.banner).toContainText("If an input is extreme, line 3 overflows.");
  await page.getByRole("button", { name: "Assume not" }).click();
  await bench.verdict("safe");
  await expect(bench.banner).toContainText("Inputs are assumed to lie within");
});

test("the counterexample replays in the Run view, and the formula exports", async ({ bench, page }) => {
  await bench.example("bugs/off-by-one");
  await page.getByText("Checks, assumptions and exports").click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "DIMACS" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toMatch(/^p cnf \d+ \d+$/m);
  await page.getByRole("button", { name: "Show the run" }).click();
  await bench.pane("The failing run").getByRole("button", { name: "Replay" }).click();
  await expect(page.getByRole("dialog")).toContainText("Index 3 is outside an array of length 3.");
});

test("a long listing is drawn as it comes into view", async ({ bench, page }) => {
  const source = `int main(void) {\n${Array.from({ length: 400 }, (_, index) => `  int v${index} = ${index};\n`).join("")}  assert(v399 == 399);\n}\n`;
  await bench.open("bugs", { source });
  await expect(sheet(page, "simplified").nth(1)).toHaveText("v0 = 0;");
  expect(await sheet(page, "simplified").count()).toBeLessThan(200);
  await page.locator(".pane-body", { has: page.locator(".bugs-sheet-simplified") }).evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  await expect(sheet(page, "simplified").getByText("v399 = 399;")).toBeAttached();
});
