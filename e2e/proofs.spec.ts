import type { Locator, Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { Bench, expect, test } from "./fixtures.ts";
import { lookThrough } from "./legibility.ts";

const STAGES = ["merging", "data", "predicates", "induction", "invariant", "proof"];
const outcome = (page: Page) => page.locator(".proofs-outcome");
const stage = (page: Page, name: string) => page.locator(".stages").getByRole("button", { name }).click();

/** Steps on until the caption matches. */
async function stepTo(bench: Bench, caption: RegExp) {
  const steps = Number(await bench.timeline.getAttribute("data-steps"));
  for (let step = Number(await bench.timeline.getAttribute("data-step")) + 1; step < steps; step++) {
    if (caption.test((await bench.caption.textContent()) ?? "")) return;
    await bench.next();
    await expect(bench.timeline).toHaveAttribute("data-step", String(step));
  }
  await expect(bench.caption).toHaveText(caption);
}

/** A changed option gives a new run with other steps, so this goes to the last one until that has come. */
async function endsWith(bench: Bench, caption: RegExp) {
  await expect(async () => {
    const slider = bench.page.locator(".slider input");
    await slider.fill((await slider.getAttribute("max")) ?? "", { timeout: 1000 });
    await expect(bench.caption).toHaveText(caption, { timeout: 200 });
    await expect(bench.page.locator(".workbench.stale")).toHaveCount(0, { timeout: 200 });
  }).toPass({ timeout: 30_000 });
}

// The first example, worked out from the definitions:
//
//   2  int x = 0, y = 0;
//   3  while (y < n) { x = y; y++; }
//   7  assert(x >= 0);
//
// With no predicate, leaving the loop at once seems to fail, though x is 0. That teaches x >= 0.
// A round copies y, of which nothing is known, so it loses x >= 0, and leaving then seems to fail.
// That teaches y >= 0. A round keeps the two together, so the third graph closes.
// A node is what it knows and then its line, in breadth-first order.
const REFINEMENTS = [
  {
    nodes: ["true2", "true3", "truecovered3", "true7", "error"],
    formula: ["x₀ == 0", "y₀ == 0", "n₀ <= y₀", "x₀ < 0"],
    clash: ["x₀ == 0", "x₀ < 0"],
    interpolants: ["true", "x >= 0", "x >= 0", "false"],
    predicates: ["x >= 0"],
  },
  {
    nodes: ["true2", "x >= 03", "true3", "x >= 07", "truecovered3", "true7", "✕", "error"],
    formula: ["x₀ == 0", "y₀ == 0", "y₀ < n₀", "x₁ == y₀", "y₁ == y₀ + 1", "n₀ <= y₁", "x₁ < 0"],
    clash: ["y₀ == 0", "x₁ == y₀", "x₁ < 0"],
    interpolants: ["true", "y >= 0", "x >= 0", "x >= 0", "false"],
    predicates: ["x >= 0", "y >= 0"],
  },
];
const LAST_GRAPH = ["true2", "x >= 0y >= 03", "x >= 0y >= 0covered3", "x >= 07", "✕"];

test("the first example goes through two refinements, each whole on a projector", async ({ bench, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await bench.example("proofs/first");
  await page.getByRole("button", { name: "Present" }).click();
  const steps = Number(await bench.timeline.getAttribute("data-steps"));
  expect(steps).toBeLessThanOrEqual(25);
  const nodes = page.locator(".pane.main .node:not(.hidden)");
  const shows = async (locator: Locator, texts: string[]) => {
    await expect(locator).toHaveText(texts);
    for (const each of await locator.all()) await expect(each).toBeInViewport({ ratio: 0.9 });
  };
  for (const round of REFINEMENTS) {
    await stepTo(bench, /only an abstract counterexample/);
    await shows(nodes, round.nodes);
    await stepTo(bench, /is spurious/);
    await shows(page.locator(".proofs-path p"), round.formula);
    await shows(page.locator(".proofs-clash"), round.clash);
    await stepTo(bench, /becomes a predicate/);
    await shows(page.locator(".proofs-path .proofs-value"), round.interpolants);
    await shows(page.locator(".proofs-predicates code"), round.predicates);
  }
  await stepTo(bench, /rules out a failure/);
  await shows(nodes, LAST_GRAPH);
  await page.getByRole("button", { name: "Reveal" }).click();
  await stepTo(bench, /that is a proof/i);
  await expect(page.locator(".proofs-card code")).toHaveText(["x >= 0", "y >= 0"]);
  const everyStep = Array.from({ length: steps }, (_, step) => step / (steps - 1));
  expect(await page.evaluate(lookThrough, [16, everyStep] as const)).toEqual([]);
});

test("states double apart and stay one when merged", async ({ bench }) => {
  await bench.example("proofs/doubling");
  await stepTo(bench, /merged state implies n <= 4/);
  await expect(bench.pane("Paths apart: 16 states")).toBeVisible();
  await expect(bench.pane("Merged: 1 state")).toContainText("n = n₃ ∈ [0, 4]");
});

test("a join by ranges loses a relation that the exact join keeps", async ({ bench, page }) => {
  await bench.example("proofs/join-loses");
  await stepTo(bench, /allows x = (\d), y = \1, which neither/);
  await stepTo(bench, /Every state apart implies x != y, but the merged one does not/);
  await page.getByRole("button", { name: "Exact" }).click();
  await endsWith(bench, /that is a proof/i);
});

test("intervals widen and narrow, and climb without widening", async ({ bench, page }) => {
  await bench.example("proofs/intervals");
  await stepTo(bench, /Widening jumps ahead, to i: \[0, \+∞\)/);
  await expect(page.locator(".proofs-working .proofs-value")).toHaveText(["[0, 0]", "[1, 1]", "[0, 1]", "[0, 0]", "[0, +∞)"]);
  await stepTo(bench, /Narrowing takes that back: i: \[0, 1000\]/);
  await stepTo(bench, /imply i == 1000/);
  await page.getByRole("switch", { name: "Widening" }).click();
  await endsWith(bench, /still growing/);
});

test("a false alarm stands beside real states, and a real alarm is called real", async ({ bench, page }) => {
  await bench.example("proofs/false-alarm");
  await stepTo(bench, /It is a false alarm/);
  const rows = await page.locator(".proofs-working tbody tr").allInnerTexts();
  const agree = rows.map((row) => row.split("\t").map((cell) => cell.trim())).map(([label, , x, y]) => [label, x === y]);
  expect(agree).toEqual([["allowed, and fails", false], ["on a real run", true], ["on a real run", true], ["on a real run", true]]);
  await bench.type("void f(int n) {\n  assert(n != 3);\n}\n");
  await bench.verdict("fails/fails");
  await page.locator(".slider input").fill("0");
  await expect(bench.timeline).toHaveAttribute("data-step", "0");
  await stepTo(bench, /The alarm is real/);
});

test("predicates of one's own are added, refused by name and removed", async ({ bench, page }) => {
  await bench.example("proofs/false-alarm");
  await stage(page, "Predicates");
  await page.getByRole("switch", { name: "Refine" }).click();
  await endsWith(bench, /These predicates are not enough/);
  for (const predicate of ["z > 0", "x ＝＝ y"]) {
    await page.getByLabel("Your own").fill(predicate);
    await page.keyboard.press("Enter");
    await expect(page.getByLabel("Your own")).toHaveValue("");
  }
  await endsWith(bench, /that is a proof/i);
  await expect(page.locator(".proofs-form [role=alert]")).toContainText(/z > 0 is left out.*z/);
  await page.getByRole("button", { name: "Remove z > 0" }).click();
  await expect(page.locator(".proofs-form [role=alert]")).toHaveCount(0);
  await page.getByRole("button", { name: "Boolean program" }).click();
  await expect(page.locator(".proofs-program")).toContainText(/b1⇔ x == y[^]*assume\(!b1\); goto error/);
});

test("a link restores the predicates that are left when a learned one is removed, and the step", async ({ bench, page, browser }) => {
  await bench.example("proofs/first");
  await endsWith(bench, /that is a proof/i);
  await page.getByRole("button", { name: "Remove y >= 0" }).click();
  await endsWith(bench, /These predicates are not enough/);
  await page.getByRole("button", { name: "Share" }).click();
  const other = new Bench(await browser.newPage());
  await other.page.goto(await page.getByLabel("Link", { exact: true }).inputValue());
  await expect(other.caption).toContainText("These predicates are not enough");
  await expect(other.page.locator(".proofs-predicates .own code")).toHaveText(["x >= 0"]);
  await other.page.close();
});

test("refinement that would go on for ever is ended by a predicate of one's own", async ({ bench, page }) => {
  await bench.example("proofs/for-ever");
  await endsWith(bench, /After 6 refinements there is still a spurious counterexample/);
  await page.getByLabel("Your own").fill("x % 2 == 0");
  await page.keyboard.press("Enter");
  await endsWith(bench, /that is a proof/i);
});

test("induction shows a counterexample to induction until k is large enough", async ({ bench, page }) => {
  await bench.example("proofs/rotation");
  await stepTo(bench, /The step fails: from this state 2 rounds pass, and then line 4 fails/);
  await expect(page.locator(".pane.main .node")).toHaveCount(4);
  await stepTo(bench, /The step holds: .* 3 rounds/);
});

test("an invariant is judged as it is typed, and outlasts a reload and a second tab", async ({ bench, page, context }) => {
  await bench.example("proofs/own");
  const field = page.getByLabel("line 4: while");
  await expect(outcome(page)).toContainText("Too weak");
  await expect(page.locator("[data-holds]")).toHaveText([/Initiation.*holds/, /Preservation.*holds/, /Exit.*fails/]);
  await field.click();
  await page.keyboard.press("End");
  await page.keyboard.type(" && ");
  await expect(page.locator(".proofs-form [role=alert]")).toBeVisible();
  await page.keyboard.type("left >= 0", { delay: 30 });
  await expect(outcome(page)).toHaveAttribute("data-outcome", "holds");
  await expect(field).toBeFocused();
  await page.reload();
  const second = new Bench(await context.newPage());
  await second.page.goto("./#/proofs");
  for (const tab of [page, second.page]) await expect(tab.getByLabel("line 4: while")).toHaveValue("left + done == n && left >= 0");
  await page.getByRole("button", { name: "Preservation" }).click();
  await expect(bench.caption).toContainText("Preservation");
  await stepTo(bench, /weakest precondition of left--/);
  await expect(page.locator(".proofs-derivation .current mark")).toHaveText([/left - 1/, /left - 1/]);
  await stage(page, "Your invariant");
  for (const [invariant, judgement] of [["done <= 3", /False on a real run.*after 4 rounds/], ["done <= n", /True, but not inductive/], ["", /None given/]] as const) {
    await field.fill(invariant);
    await expect(outcome(page)).toContainText(judgement);
  }
});

test("the last stage has each model's evidence, which is exported or replayed", async ({ bench, page }) => {
  await bench.example("proofs/ideal-only");
  await expect(bench.banner).toContainText(/can fail on machine integers\. On ideal integers every assertion holds/);
  await page.getByRole("button", { name: "Ideal: holds" }).click();
  await expect(page.locator(".proofs-card")).toContainText(/line 3.*x/);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Proof obligations" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("(check-sat)");
  await bench.type("int main(void) {\n  int x = nondet_int();\n  //@ assert x != 7;\n}\n");
  await bench.verdict("fails/fails");
  await bench.banner.getByRole("button", { name: "Replay" }).click();
  await expect(page.locator("dialog .banner")).toHaveAttribute("data-verdict", "failed");
  await page.keyboard.press("Escape");
  await bench.type("int main(void) {\n  //@ assert x ==;\n}\n");
  await bench.verdict("error");
  await expect(bench.banner).toContainText("line 2");
});

test("every stage has a turn for the student, in Chinese too", async ({ bench, page }) => {
  await bench.example("proofs/own", "zh");
  await page.locator(".timeline").getByRole("switch").click();
  for (const [id, step, right] of [["merging", 1, "2"], ["data", 2, "[1, +∞)"], ["predicates", 4, "否"], ["induction", 1, "否"], ["invariant", 5, "n == left + (done + 1)"], ["proof", 0, "是"]] as const) {
    await page.locator(".stages button").nth(STAGES.indexOf(id)).click();
    await expect(bench.timeline).toHaveAttribute("data-stage", id);
    await page.locator(".slider input").fill(String(step));
    await expect(bench.timeline).toHaveAttribute("data-step", String(step));
    await expect(page.locator(".question h3")).toContainText("？");
    await expect(page.locator(".ahead:visible")).toHaveCount(0);
    await page.locator(".question").getByRole("button", { name: right, exact: true }).click();
    await expect(page.locator(".question .badge.good")).toBeVisible();
  }
});

test("no stage opens or closes with a hidden verdict", async ({ bench, page }) => {
  await bench.example("proofs/contract");
  await page.getByRole("button", { name: "Present" }).click();
  for (const [at, id] of STAGES.entries()) {
    await page.locator(".stages button").nth(at).click();
    await expect(bench.timeline).toHaveAttribute("data-stage", id);
    await expect(page.locator(".panes")).not.toContainText(/holds|Proved/, { useInnerText: true });
    await endsWith(bench, /Hidden/);
    await expect(page.locator(".panes")).not.toContainText(/holds|Proved/, { useInnerText: true });
  }
  await page.getByRole("button", { name: "Reveal" }).click();
  await expect(bench.caption).toContainText("no run fails");
});

test("an exercise is set without the invariant that the teacher tried on the bench", async ({ bench, page }) => {
  await bench.example("proofs/own");
  await page.getByRole("button", { name: "Set as exercise" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Invariants").fill("left + done == n && left >= 0");
  await dialog.getByRole("button", { name: "Check and make the link" }).click();
  await page.goto(await dialog.getByLabel("Link", { exact: true }).inputValue());
  await page.locator("form.exercise textarea").fill("left >= 0");
  await page.locator("form.exercise").getByRole("button", { name: "Check" }).click();
  await expect(page.locator("[data-mark]")).toContainText("too weak");
  await page.locator("form.exercise button[aria-pressed]").click();
  await expect(page.getByLabel("line 4: while")).toHaveValue("");
});
