// The BDD of a game, its patterns, and a round opened up.
import { expect, test } from "./fixtures.ts";

test("the first example is drawn whole, and its path switches from 0 to 1 in the round in which it joins", async ({ bench, page }) => {
  await page.goto("./#/games");
  await bench.settled();
  const diagram = page.locator(".diagram");
  for (let round = 0; round <= 5; round++) {
    await bench.next();
    await expect(diagram.locator(".leaf.good")).toContainText(`in Z${"₀₁₂₃₄₅"[round] ?? ""}`);
    await expect(diagram.locator(".leaf.current .value")).toHaveText(round < 4 ? "0" : "1");
    await expect(diagram.locator(".body .test.new").first()).toHaveCount(Number(round >= 1 && round <= 4));
    await expect(diagram.locator(".body .test .mark")).toHaveCount(Number(await diagram.getAttribute("data-nodes")));
  }
  await expect(diagram.locator(".level text")).toHaveText(["a3", "c3", "b2", "c2"]);
});

test("pointing at a node shows the board that leads there, and lights its point", async ({ bench, page }) => {
  await bench.open("games", { setup: { position: ".X./X../XOO" } }, { stage: "fixpoint", step: 5 });
  // The path of the position, three levels down: a3 is empty, and c3 is asked about.
  await page.locator(".trail .test").nth(2).hover({ force: true });
  const card = page.locator(".node-card");
  await expect(card).toContainText("O to moveX on c3?");
  await expect(card).toContainText(/\d+ states lie below/);
  await expect(card.locator(".any")).toHaveCount(3);
  await expect(page.locator(".document .lit")).toHaveCount(1);
});

test("tic-tac-toe is drawn whole, gains detail on zooming, and is summed up in patterns", async ({ bench, page }) => {
  await bench.open("games", {}, { stage: "fixpoint", step: 2 });
  await expect(bench.pane(/BDD of/)).toContainText("2,124 states · 1,087 nodes, 638 new");
  await expect(page.locator(".diagram")).toHaveAttribute("data-nodes", "1087");
  await expect(page.locator(".patterns li").first()).toContainText("2 X in a line, X to move");
  await expect(page.locator(".body .test")).toHaveCount(0);
  for (let zoom = 0; zoom < 6; zoom++) await bench.pane(/BDD of/).getByLabel("Zoom in").click();
  await expect(page.locator(".body .test .mark").first()).toBeVisible();
  await bench.pane(/BDD of/).getByLabel("Fit to the pane").click();
  await expect(page.locator(".diagram .leaf.current")).toBeInViewport({ ratio: 1 });
});

test("a round opens into its target, each move's preimage, some move and every reply", async ({ bench, page }) => {
  await bench.open("games", { setup: { position: ".X./X../XOO" } }, { stage: "fixpoint", step: 5 });
  await page.getByRole("button", { name: "Open Pre" }).click();
  for (const caption of ["The target is Z₃", "under a3", "under c3", "under b2", "under c2", "“Some move”: where X", "“Every reply”: where O"]) {
    await expect(bench.caption).toContainText(caption);
    await bench.next();
  }
  await expect(bench.caption).toContainText("21 states. Z₄ is made from it");
  await expect(page.locator(".fans .node").last()).toContainText("∈ Pre");
  await page.getByRole("button", { name: "Back to the fixpoint" }).click();
  await expect(bench.caption).toContainText("Z₄ gains 1 state");
});

test("Go says Black and White, and its bookkeeping takes no levels", async ({ bench, page }) => {
  await bench.open("games", { setup: { game: "go", width: 2, height: 2 } }, { stage: "fixpoint", step: 2 });
  await expect(bench.caption).toContainText("Black can force");
  await expect(page.locator(".diagram .entry")).toHaveText(["Black to move", "White to move"]);
  await expect(page.locator(".diagram .level text")).toHaveText(["a2", "b2", "a1", "b1"]);
  await expect(page.getByLabel("Or pick").locator("option:checked")).toHaveText("<<Black>> F win");
});

test("Folding says when nothing merges, and Costs measures the position too", async ({ bench, page }) => {
  await bench.open("games", { setup: { position: ".X./X../XOO" } }, { stage: "folding" });
  await expect(bench.caption).toContainText("Nothing merges");
  await bench.next();
  await expect(page.locator(".game-costs .own b").first()).toHaveText("30");
});
