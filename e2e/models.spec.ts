import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";

// Nim with four stones, solved here without the product.
const moves = (left: number) => [1, 2].filter((take) => take <= left).map((take) => left - take);

/** The most moves that Ann needs to win, if she can. */
function distance(left: number, turn: string): number {
  if (left === 0) return turn === "Bob" ? 0 : Infinity;
  const next = moves(left).map((rest) => distance(rest, turn === "Ann" ? "Bob" : "Ann"));
  return 1 + (turn === "Ann" ? Math.min(...next) : Math.max(...next));
}

const STATES: [number, string][] = [[4, "Ann"], [3, "Bob"], [2, "Bob"], [2, "Ann"], [1, "Ann"], [1, "Bob"], [0, "Bob"], [0, "Ann"]];
const named = (wanted: (moves: number) => boolean) =>
  STATES.filter(([left, turn]) => wanted(distance(left, turn))).map(([left, turn]) => `${left}, ${turn}`).sort();
const iterate = (round: number) => `Z${"₀₁₂₃₄"[round]}`;

const node = (page: Page, name: string) => page.locator(".state-graph .node", { hasText: name });
const shown = (page: Page, kind: string) => async () =>
  (await page.locator(`.state-graph .node.${kind} > text`).allTextContents()).map((text) => text.replace("▸ ", "")).sort();

test("the first example steps through a whole fixpoint, legibly", async ({ bench, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await bench.example("models/nim");
  await bench.verdict("true");
  await expect(bench.timeline).toHaveAttribute("data-steps", "6");
  await expect(bench.caption).toHaveText("annWins holds in 1 state.");

  for (let round = 0; round <= 4; round++) {
    await bench.next();
    const gained = named((moves) => moves === round);
    const count = gained.length === 1 ? "1 state" : `${gained.length} states`;
    await expect(bench.caption).toHaveText(
      round === 0 ? "Start from the goal: Z₀ is the 1 state where annWins already holds."
      : gained.length > 0 ? `${iterate(round)} gains ${count}, from which Ann can force the next state into ${iterate(round - 1)}.`
      : "Z₄ = Z₃: nothing changes, so this is the fixpoint, with 5 states. The start is inside: the formula is true.",
    );
    const inside = named((moves) => moves <= round);
    await expect.poll(shown(page, "good")).toEqual(inside);
    await expect.poll(shown(page, "changed")).toEqual(gained);
    await expect(page.locator(".formula-tree .current code")).toHaveText("⟨⟨Ann⟩⟩F");
    expect(await page.locator(".bdd .node").count()).toBeLessThan(20);
    for (const name of named(() => true)) {
      await node(page, name).hover({ position: { x: 14, y: 12 } });
      await expect(page.locator(".bdd .node.current:is(.one, .zero)")).toHaveText(inside.includes(name) ? "1" : "0");
    }
    await page.mouse.move(0, 0);
    for (const drawing of await page.locator(".state-graph .viewport, .bdd .viewport").all()) {
      const { overflow, scale } = await drawing.evaluate((viewport) => ({
        overflow: Math.max(viewport.scrollWidth - viewport.clientWidth, viewport.scrollHeight - viewport.clientHeight),
        scale: viewport.querySelector("svg")?.getScreenCTM()?.a,
      }));
      expect(overflow).toBeLessThanOrEqual(0);
      expect(scale).toBeGreaterThan(0.85);
    }
  }
});

test("a state says why it joined, and Pre opens up", async ({ bench, page }) => {
  await bench.example("models/nim");
  await page.keyboard.press("End");
  await node(page, "4, Ann").click();
  await expect(page.locator(".why p")).toHaveText("4, Ann joined in Z₃. A move forces Z₂, whatever the reply:");
  await expect(page.locator(".why li.good b")).toHaveText("Ann: one");
  await expect(page.locator(".why li.bad b")).toHaveText("Ann: two");

  await page.getByRole("button", { name: "Open Pre" }).click();
  await expect(bench.caption).toContainText("The target is Z₃");
  for (const words of ["spoiled moves of Ann", "are forcing", "Pre is the states that have a forcing one, 5 in all"]) {
    await bench.next();
    await expect(bench.caption).toContainText(words);
  }
  await expect.poll(shown(page, "current")).toEqual(named((moves) => moves < Infinity));
});

test("the strategy wins against either reply", async ({ bench, page }) => {
  await bench.example("models/nim");
  await page.locator(".stages").getByRole("button", { name: "Play" }).click();
  await expect(page.locator(".play .note")).toContainText("Ann: one");
  await page.locator(".play .choice").click();
  for (const [reply, answer] of [["Bob: one", "Ann: two"], ["Bob: two", "Ann: one"]] as const) {
    await page.locator(".play .choice", { hasText: reply }).click();
    await expect(page.locator(".play .note")).toContainText(answer);
    await page.locator(".play .choice").click();
    await expect(page.locator(".play .badge")).toHaveText("annWins");
    await expect(bench.caption).toContainText("has made its point");
    for (const left of [3, 2]) {
      await page.getByRole("button", { name: "Undo" }).click();
      await expect(page.locator(".history li")).toHaveCount(left);
    }
  }
});

test("Your turn asks which states join", async ({ bench, page }) => {
  await bench.example("models/nim");
  await bench.next();
  await page.getByRole("switch", { name: "Your turn" }).check();
  await expect(page.locator(".question h3")).toContainText("Which of these states join Z₁?");
  for (const name of named((moves) => moves === 1)) await page.locator(".question .choice", { hasText: name }).click();
  await page.getByRole("button", { name: "Check", exact: true }).click();
  await expect(page.locator(".question .badge")).toHaveText("Right");
});

test("a typed formula is completed, read out, and refused in place", async ({ bench, page }) => {
  await bench.example("models/nim");
  const input = page.getByRole("textbox", { name: "Try" });
  await input.pressSequentially("⟨⟨Bob⟩⟩◇bobW", { delay: 30 });
  await expect(page.locator(".formula-problem mark")).toHaveText("bobW");
  await bench.verdict("none");
  await expect(bench.banner).toContainText("cannot be read");
  await input.press("Tab");
  await expect(input).toHaveValue("⟨⟨Bob⟩⟩◇bobWins");
  await expect(page.locator(".formula-reading")).toHaveText("Bob can make sure that sooner or later “bobWins”");
  await bench.verdict("false");
});

test("a counterexample to liveness is a loop, and a deadlock is owned up to", async ({ bench, page }) => {
  await bench.example("models/mutex");
  await page.locator(".stages").getByRole("button", { name: "Counterexample" }).click();
  await page.keyboard.press("End");
  await expect(bench.caption).toContainText("again, and so on for ever");
  await bench.example("models/deadlock");
  await expect(bench.banner).toContainText("A deadlock or an overflow decides this");
});

test("a graph full of cycles is legible without panning", async ({ bench, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  for (const [example, verdict] of [["models/train-gate", "true"], ["models/mutex", "false"]] as const) {
    await bench.example(example);
    await bench.verdict(verdict);
    const overflow = (viewport: Element) => Math.max(viewport.scrollWidth - viewport.clientWidth, viewport.scrollHeight - viewport.clientHeight);
    await expect.poll(() => page.locator(".state-graph .viewport").evaluate(overflow)).toBeLessThanOrEqual(0);
  }
});

test("under fairness a strategy names the condition that wins for it", async ({ bench, page }) => {
  await bench.example("models/nim");
  await bench.type(`Agent Door Vars: open : boolean; end Vars Actions = {yield, hold}; Protocol: end Protocol
    Evolution: open = true if Action = yield; end Evolution end Agent
    Agent Guest Vars: in : boolean; end Vars Actions = {enter, wait}; Protocol: end Protocol
    Evolution: in = true if Action = enter and Door.Action = yield; end Evolution end Agent
    Evaluation end Evaluation InitStates Door.open = false and Guest.in = false; end InitStates
    Fairness Door.open; end Fairness Formulae <<Guest>> F Guest.in; end Formulae`);
  await expect(bench.banner).toContainText("Guest can make sure");
  await page.locator(".stages").getByRole("button", { name: "Play" }).click();
  await expect(page.locator(".play .note")).toContainText("Guest: enter");
  await expect(bench.caption).toContainText("only by never meeting Door.open");
  await page.locator(".play .choice", { hasText: "Door: yield" }).click();
  await expect(bench.caption).toContainText("has made its point");
});

test("a large BDD is explored, and another order has another cost", async ({ bench, page }) => {
  await bench.example("models/four-heaps");
  await page.locator(".slider input").fill("9");
  await expect(page.locator(".bdd-profile li")).toHaveCount(14);
  const top = page.locator(".bdd .rank text").first();
  const root = await top.textContent();
  await page.locator(".bdd .node.cut").first().click();
  await expect(top).not.toHaveText(root ?? "");

  await page.locator(".stages").getByRole("button", { name: "Variable order" }).click();
  await page.getByRole("button", { name: "As declared" }).click();
  await expect(page.locator(".costs tbody tr")).toHaveCount(2);
  const [derived = 0, declared = 0] = (await page.locator(".costs td:nth-child(2)").allTextContents()).map((text) => Number(text.replaceAll(",", "")));
  expect(declared).toBeGreaterThan(derived);
  await bench.verdict("true");
});

test("Stop gives unknown, with the round reached", async ({ bench, page }) => {
  await bench.example("models/nim");
  await bench.type(`Agent P Vars: x : 0..2000000000; end Vars Actions = {a}; Protocol: end Protocol
    Evolution: x = x + 1 if true; end Evolution end Agent Evaluation end Evaluation
    InitStates P.x = 0; end InitStates Formulae AG x < 5; end Formulae`);
  await expect(bench.banner).toContainText("after round");
  await page.getByRole("button", { name: "Stop" }).click();
  await bench.verdict("unknown");
  await expect(bench.banner).toContainText(/after round [\d,]+/);
});

test("knowledge is explained by the states that look the same", async ({ bench, page }) => {
  await bench.example("models/hats");
  await page.locator(".formula-tree button", { hasText: "K(Ann)" }).click();
  // At first Ann sees Bob's red hat, and her own may be either colour.
  await node(page, "0, quietred, red").click();
  await expect(page.locator(".why p")).toContainText("leaves room for doubt");
  await expect(page.locator(".why .state")).toHaveText(["0, quiet, blue, red ✗", "0, quiet, red, red ✓"]);
  await expect(page.locator(".state-graph .node.alike")).toHaveCount(2);
});

test("a model with thousands of BDD variables does not overflow the stack", async ({ bench }) => {
  const names = Array.from({ length: 1490 }, (_, index) => `v${index}`);
  const source = `Agent P Vars: ${names.map((name) => `${name} : boolean;`).join("")} end Vars
    Actions = {a}; Protocol: end Protocol Evolution: v1489 = true if ${"(".repeat(190)}true${")".repeat(190)}; end Evolution end Agent
    Evaluation end Evaluation InitStates ${names.map((name) => `P.${name} = false`).join(" and ")}; end InitStates
    Formulae ${"!".repeat(96)}<<P>> F v1489; end Formulae`;
  await bench.open("models", { source });
  await bench.verdict("true");
});
