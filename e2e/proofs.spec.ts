import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { Bench, expect, test } from "./fixtures.ts";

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

/** Changes a control, and goes to the stage's last step once the new run is on show. */
async function toEnd(bench: Bench, change: Promise<unknown>) {
  await change;
  await expect(bench.page.locator(".workbench.stale")).toHaveCount(0);
  await bench.settled();
  await bench.page.getByRole("button", { name: "Last step" }).click();
}

// SOLUTION

test("states double apart and stay one when merged, and a join by ranges loses a relation", async ({ bench, page }) => {
  await bench.example("proofs/doubling");
  await stepTo(bench, /merged state implies n <= 4/);
  await expect(bench.pane("Paths apart: 16 states")).toBeVisible();
  await expect(bench.pane("Merged: 1 state")).toBeVisible();
  await bench.example("proofs/join-loses");
  await stepTo(bench, /allows x = (\d), y = \1, which neither/);
  await stepTo(bench, /Every state apart implies x != y, but the merged one does not/);
  await toEnd(bench, page.getByRole("button", { name: "Exact" }).click());
  await expect(outcome(page)).toHaveAttribute("data-outcome", "holds");
});

test("intervals widen and narrow, climb without widening, and raise a false alarm", async ({ bench, page }) => {
  await bench.example("proofs/intervals");
  await stepTo(bench, /Widening jumps ahead, to i: \[0, \+∞\)/);
  await expect(page.locator(".proofs-working .proofs-value")).toHaveText(["[0, 0]", "[1, 1]", "[0, 1]", "[0, 0]", "[0, +∞)"]);
  await stepTo(bench, /Narrowing takes that back: i: \[0, 1000000\]/);
  await stepTo(bench, /imply .*i == 1000000/);
  await toEnd(bench, page.getByRole("switch", { name: "Widening" }).click());
  await expect(bench.caption).toContainText("still growing");
  await bench.example("proofs/false-alarm");
  await stepTo(bench, /It is a false alarm/);
  await expect(page.locator(".proofs-working")).toContainText("on real runs");
  await bench.example("proofs/fails");
  await stage(page, "Data");
  await stepTo(bench, /The alarm is real/);
});

test("predicates of one's own are added, refused by name and removed", async ({ bench, page }) => {
  await bench.example("proofs/false-alarm");
  await stage(page, "Predicates");
  await toEnd(bench, page.getByRole("switch", { name: "Refine" }).click());
  await expect(bench.caption).toContainText("These predicates are not enough");
  for (const predicate of ["z > 0", "x ＝＝ y"]) {
    await page.getByLabel("Your own").fill(predicate);
    await toEnd(bench, page.keyboard.press("Enter"));
  }
  await expect(page.locator(".proofs-form [role=alert]")).toContainText(/z > 0 is left out.*z/);
  await expect(outcome(page)).toHaveAttribute("data-outcome", "holds");
  await toEnd(bench, page.getByRole("button", { name: "Remove z > 0" }).click());
  await expect(page.locator(".proofs-form [role=alert]")).toHaveCount(0);
  await page.getByRole("button", { name: "Boolean program" }).click();
  await expect(page.locator(".proofs-program")).toContainText(/b1⇔ x == y[^]*assume\(!b1\); goto error/);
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
  await bench.next(2);
  await expect(page.locator(".proofs-derivation .current mark")).toHaveText([/left - 1/, /left - 1/]);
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
  for (const button of await page.locator(".stages button").all()) {
    await button.click();
    await expect(async () => {
      if (!(await page.locator(".question").count())) await bench.next();
      await expect(page.locator(".question h3")).toContainText("？", { timeout: 100 });
    }).toPass({ intervals: [0] });
    await expect(page.locator(".ahead:visible")).toHaveCount(0);
  }
  await page.locator(".question").getByRole("button", { name: "是", exact: true }).click();
  await expect(page.locator(".choice.good")).toHaveText("是");
});

test("no stage opens or closes with a hidden verdict", async ({ bench, page }) => {
  await bench.example("proofs/contract");
  await page.getByRole("button", { name: "Present" }).click();
  for (const button of await page.locator(".stages button").all()) {
    await button.click();
    expect(await page.locator(".panes").innerText()).not.toMatch(/holds|Proved/);
    await page.keyboard.press("End");
    await expect(bench.caption).toContainText("Hidden");
    expect(await page.locator(".panes").innerText()).not.toMatch(/holds|Proved/);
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
