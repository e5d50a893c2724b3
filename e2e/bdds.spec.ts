import { readFile } from "node:fs/promises";
import { expect, test } from "./fixtures.ts";

test("the majority's tree is reduced rule by rule", async ({ bench, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await bench.example("bdds/majority");
  // Under a, b = 00, 01, 10 and 11 the function is 0, c, c and 1.
  const steps: [string, number, number][] = [
    ["a leaf for each of the 8 rows", 15, 0],
    ["keep one 0 and one 1", 15, 8],
    ["Both edges of this c", 9, 1],
    ["These two c nodes", 8, 2],
    ["Both edges of this c", 7, 1],
    ["6 of the tree’s 15 nodes", 6, 0],
  ];
  for (const [index, [caption, nodes, marked]] of steps.entries()) {
    if (index > 0) await bench.next();
    await expect(bench.caption).toContainText(caption);
    await expect(page.locator(".bdd .node")).toHaveCount(nodes);
    await expect(page.locator(".bdd .node.marked")).toHaveCount(marked);
  }
  for (let row = 0; row < 8; row++) {
    await page.locator(".truth-table tbody tr").nth(row).hover();
    const votes = (row & 1) + ((row >> 1) & 1) + (row >> 2);
    await expect(page.locator(".bdd .node.current:is(.one, .zero)")).toHaveText(votes >= 2 ? "1" : "0");
  }
});

test("dragging each b next to its a shrinks the diagram", async ({ bench, page }) => {
  await bench.example("bdds/bad-order");
  await expect(bench.banner).toContainText("32 nodes");
  const variable = (name: string) => page.locator(".order li", { hasText: name });
  for (const [pair, nodes] of [[1, 18], [2, 12], [3, 10]] as const) {
    await variable(`b${pair}`).dragTo(variable(`a${pair + 1}`));
    await expect(bench.banner).toContainText(`${nodes} nodes`);
  }
});

test("two formulas are told apart, then made equivalent", async ({ bench, page }) => {
  await bench.example("bdds/equivalence");
  await page.keyboard.press("End");
  await expect(bench.caption).toContainText("a = 0, b = 0, c = 0");
  await expect(page.locator(".bdd .node.current:is(.one, .zero)")).toHaveText(["0", "1"]);
  const second = page.getByRole("textbox", { name: "g =" });
  await second.fill("a & !b | ) c");
  await expect(page.locator(".formula-problem mark")).toHaveText(")");
  await second.fill("a & !b | c");
  await bench.verdict("equivalent");
});

test("Apply can be predicted, and its result exported", async ({ bench, page }) => {
  await bench.example("bdds/apply");
  await bench.next();
  await page.getByRole("switch", { name: "Your turn" }).check();
  await page.getByRole("button", { name: "Splits on a variable" }).click();
  await expect(page.locator(".question .badge")).toHaveText("Right");

  const saved = async (click: Promise<void>) => readFile(await (await Promise.all([page.waitForEvent("download"), click]))[0].path(), "utf8");
  expect(await saved(page.getByRole("button", { name: "Export DOT" }).click())).toMatch(/^digraph[^]*label="c"/);
  await page.locator(".bdd").first().hover();
  await page.locator(".canvas-tools .menu > button").first().click();
  expect(await saved(page.getByRole("button", { name: "SVG" }).click())).toContain("<svg");
});
