import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";
import { lookThrough } from "./legibility.ts";

const stage = (page: Page, name: string) => page.locator(".stages").getByRole("button", { name }).click();
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const clauses = (page: Page, state = "") => page.locator(`.sat-clauses > li${state} > .sat-literals`);
const nodes = (page: Page, state: string) => page.locator(`.pane.main .node${state}:not(.hidden) > text`);
/** Each level of the trail, without its reasons. */
const trail = (page: Page) => page.locator(".sat-trail div").evaluateAll((levels) =>
  levels.map((level) => [...level.querySelectorAll("span")].map((chip) => chip.firstChild?.textContent).join(" ")).join(" / "));

// The first example, worked out on paper. a, b and c are decided, and c forces d, e, f and g, which
// makes c5 = ¬f ∨ ¬g false. Every path from c to the conflict passes d, so d is the first UIP. The
// only other cause is a, of level 1.
const STEPS: [caption: string, trail: string, current: string[], cut: string[]][] = [
  ["A textbook CDCL solver starts", "", [], []],
  ["free variable: a. This opens decision level 1", "a", [], []],
  ["free variable: b. This opens decision level 2", "a / b", [], []],
  ["free variable: c. This opens decision level 3", "a / b / c", [], []],
  ["c1 is a unit clause", "a / b / c d", ["¬c ∨ d"], []],
  ["c2 is a unit clause", "a / b / c d e", ["¬a ∨ ¬d ∨ e"], []],
  ["c3 is a unit clause", "a / b / c d e f", ["¬d ∨ f"], []],
  ["c4 is a unit clause", "a / b / c d e f g", ["¬e ∨ ¬f ∨ g"], []],
  ["every literal of c5 is false. 2 of them belong to level 3", "a / b / c d e f g", ["¬f ∨ ¬g"], ["f @3", "g @3"]],
  ["Resolve with c4, which forced g. 2 literals", "a / b / c d e f g", ["¬e ∨ ¬f ∨ g"], ["e @3", "f @3"]],
  ["Resolve with c3, which forced f. 2 literals", "a / b / c d e f g", ["¬d ∨ f"], ["d @3", "e @3"]],
  ["d is the first UIP", "a / b / c d e f g", ["¬a ∨ ¬d ∨ e"], ["a @1", "d @3"]],
  ["Learn c7: ¬d ∨ ¬a", "a / b / c d e f g", ["¬d ∨ ¬a"], ["a @1", "d @3"]],
  ["Backjump to level 1", "a", ["¬d ∨ ¬a"], []],
  ["c7 is a unit clause", "a ¬d", ["¬d ∨ ¬a"], []],
  ["c1 is a unit clause", "a ¬d ¬c", ["¬c ∨ d"], []],
];

test("a conflict is stepped to its learnt clause, legibly in Present", async ({ bench, page }) => {
  await bench.example("sat/conflict");
  await button(page, "Present").click();
  for (const [caption, levels, current, cut] of STEPS) {
    await expect(bench.caption).toContainText(caption);
    expect(await trail(page)).toBe(levels);
    await expect(clauses(page, ".current")).toHaveText(current);
    await expect(nodes(page, ".warn")).toHaveText(cut);
    const scrolls = await page.locator(".pane-body, .viewport, .sat-resolution").evaluateAll((boxes) =>
      boxes.filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1).length);
    expect(scrolls, caption).toBe(0);
    await bench.next();
  }
  const every = Array.from({ length: 21 }, (_, step) => step / 20);
  expect(await page.evaluate(lookThrough, [16, every] as const)).toEqual([]);
});

test("Your turn asks for the unit, the learnt clause and the level", async ({ bench, page }) => {
  await bench.example("sat/conflict");
  await page.getByRole("switch", { name: "Your turn" }).check();
  for (const [step, answer, mark] of [[3, "A clause forces d", "good"], [4, "Nothing, so it decides", "bad"], [8, "¬a ∨ ¬d", "good"], [12, "1", "good"]] as const) {
    await page.locator(".slider input").fill(String(step));
    if (step < 8) await expect(page.locator(".sat-clauses").getByText("unit").first()).toBeHidden();
    await page.locator(".question").getByRole("button", { name: answer, exact: true }).click();
    await expect(page.locator(".question .badge")).toHaveClass(new RegExp(mark));
  }
});

test("the student takes the decisions, and a reload keeps them", async ({ bench, page }) => {
  await bench.open("sat", { source: "p | q\n!p | r\n!q | !r | s" });
  await page.getByLabel("You decide…").selectOption("¬p");
  await expect(bench.caption).toContainText("decide ¬p, as listed");
  await button(page, "Next decision").click();
  await page.getByLabel("You decide…").selectOption("¬s");
  await expect(bench.banner).toContainText("p = 0, q = 1, r = 0, s = 0");
  await expect.poll(() => trail(page)).toBe("¬p q / ¬s");
  await page.reload();
  await expect(page.getByLabel("Decisions")).toHaveValue("¬p, ¬s");
  await page.getByLabel("Decisions").fill("p, zz");
  await expect(page.getByRole("alert")).toContainText("zz is no literal");
});

test("a puzzle shows the assignment, and a click on it decides", async ({ bench, page }) => {
  await bench.open("sat", { source: "queens 4" }, { stage: "search" });
  await page.locator('[data-variable="r1c3"]').click();
  await expect(bench.caption).toContainText("decide r1c3");
  await page.keyboard.press("End");
  // The only solution with a queen on that square.
  const queens = () => page.locator(".sat-square.true").evaluateAll((squares) => squares.map((square) => square.getAttribute("data-variable")));
  await expect.poll(queens).toEqual(["r1c3", "r2c1", "r3c4", "r4c2"]);
  await expect(bench.banner).toContainText("1 decision, 0 conflicts");
});

test("a formula becomes clauses gate by gate, beside the size of distributing", async ({ bench, page }) => {
  await bench.open("sat", { source: "a & !b | c & d | e & f" });
  await bench.next();
  await expect(bench.caption).toContainText("3 clauses say that t1 ↔ (a ∧ ¬b)");
  await expect(clauses(page)).toHaveText(["¬t1 ∨ a", "¬t1 ∨ ¬b", "t1 ∨ ¬a ∨ b"]);
  await expect(page.locator(".cm-content span.current")).toHaveText("a & !b");
  await expect(page.locator(".bars dd")).toHaveText(["14", "8"]);
});

test("a refutation ends in the empty clause, with its core lit in the input", async ({ bench, page }) => {
  for (const method of ["dpll", "cdcl"]) {
    await bench.open("sat", { method, source: "p | q\nr | s\np | !q\n!p | q\n!p | !q" }, { stage: "end" });
    await bench.verdict("unsat");
    await expect(page.locator(".cm-content span.bad")).toHaveText(["p | q", "p | !q", "!p | q", "!p | !q"]);
    await page.keyboard.press("End");
    await expect(nodes(page, ".current")).toHaveText(["□"]);
  }
});

test("watches move, activity grows, restarts come, and Compare sets DPLL beside CDCL", async ({ bench, page }) => {
  await bench.open("sat", { source: "!a | !b | c", watched_literals: true }, { stage: "search", step: 2 });
  await expect(page.locator(".watched")).toHaveText(["¬b", "c"]);
  await bench.open("sat", { source: "pigeons 5 4", activity: true, restarts: true }, { stage: "search", step: 150 });
  await expect(page.locator(".sat-activity b").first()).toHaveText(/^[1-9]\.\d$/);
  await expect(page.locator(".slider i.warn").first()).toBeAttached();
  await bench.example("sat/thrashing");
  await button(page, "Compare").click();
  await expect(bench.banner).toContainText([/CDCL solver took .* 2 conflicts/, /DPLL solver took .* 8 conflicts/]);
});

test("malformed DIMACS is refused by line, and too much is left to varisat", async ({ bench, page }) => {
  await bench.open("sat", { source: "p cnf 2 2\n1 2 0\n-1 3 0\n" });
  await expect(bench.banner).toContainText(/line 3.*variable 3/i);
  await button(page, "Fix it for me").click();
  await bench.verdict("sat");
  await bench.type("p cnf 6000 1\n6000 0");
  await expect(bench.banner).toContainText("varisat answered");
  await expect(bench.caption).toContainText("too much to step through");
});

test("a formula goes to BDDs and back, and out as DIMACS", async ({ bench, page }) => {
  await bench.open("sat", { source: "{p, q}, {!p}" });
  const download = page.waitForEvent("download");
  await button(page, "Export DIMACS").click();
  expect(await readFile(await (await download).path(), "utf8")).toBe("c var 1 p\nc var 2 q\np cnf 2 2\n1 2 0\n-1 0\n");
  await button(page, "Open in BDDs").click();
  await bench.verdict("satisfiable");
  await button(page, "Open in SAT").click();
  await expect(clauses(page)).toHaveText(["p ∨ q", "¬p"]);
});

test("Bugs' Solve stage builds up the input's bits, and lights the source", async ({ bench, page }) => {
  const source = "int main(void) {\n  int n = nondet_int();\n  assert(n * 3u != 241u);\n}";
  await bench.open("bugs", { source, data_model: "toy8", focus: { simplify: false } });
  await stage(page, "Solve");
  await expect(page.locator(".sat-bits")).toHaveText("????????");
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  // 3 is odd, so just one n has 3n = 241 modulo 256.
  await expect(page.locator(".sat-inputs")).toHaveText(/n#1\s*11111011\s*= -5/);
  await button(page, "Open in SAT").click();
  await bench.verdict("sat");
  await expect(page.locator(".sat-clauses")).toContainText("n#1[0]");

  await bench.open("bugs", { source: source.replace("* 3u != 241u", "< 40"), data_model: "toy8" }, { stage: "solve" });
  while (!(await bench.caption.textContent())?.includes("so decide")) await bench.next();
  await expect(page.locator(".document .cm-content span.current")).toHaveText("n = nondet_int()");
});

test("a pruned path of Loops opens as clauses that have no model", async ({ bench, page }) => {
  await bench.open("loops", { source: "void f(int n) {\n  if (n > 5)\n    while (n < 3) n++;\n}" });
  await stage(page, "Feasibility");
  await page.getByRole("button", { name: /pruned/i }).click();
  await button(page, "Open in SAT").click();
  await bench.verdict("unsat");
  await expect(page.locator(".cm-content")).toContainText("n₀[0]");
});
