// How marks are shown. What they are is tested in core/api/tests/marking.rs.
import { expect, fragment, test } from "./fixtures.ts";

test("a formula that agrees only by chance is shown the case that tells it apart", async ({ page }) => {
  await page.goto("./#/exercise/formula-keep");
  await page.getByLabel("Formula").fill("EX top");
  await page.keyboard.press("Enter");
  await expect(page.locator("[data-mark=wrong]")).toContainText("does not mean the same");
  await expect(page.locator(".exercise-case .node")).toHaveCount(2);
  await expect(page.locator(".exercise-case .node.current")).toContainText("s0");
});

test("a wrong repair of a function is given the call and the cause, in both languages", async ({ page }) => {
  const task = { kind: "repair", model: "int next(int n) { return n + 1; }", least: 21, most: 21 };
  const scene = { bench: "loops", request: { source: "int next(int n) { while (n); return n; }" } };
  await page.goto(`./${fragment({ title: "Next", prompt: "Repair it.", scene, task })}`);
  for (const [body, reason] of [
    ["return 42;", "For the call next(21) it should return 22, but it returns 42."],
    ["return 22 / (n - 21);", "For the call next(21) it stops at a fault on line 1. Division by zero."],
  ] as const) {
    await page.locator(".cm-content").fill(`int next(int n) { ${body} }`);
    await page.getByRole("button", { name: "Check" }).click();
    await expect(page.locator("[data-mark=wrong]")).toHaveText(reason);
  }
  await page.locator(".language").click();
  await expect(page.locator("[data-mark=wrong]")).toContainText("调用 next(21) 时");
});

test("no link is given for a repair that the program already passes", async ({ bench, page }) => {
  await bench.open("loops", { source: "int twice(int n) { return n + n; }" });
  await page.getByRole("button", { name: "Set as exercise" }).click();
  await page.getByLabel("Task").selectOption("Repair it");
  await page.getByRole("button", { name: "Check and make the link" }).click();
  await expect(page.locator("[data-mark]")).toContainText("passes as it is");
  await expect(page.getByLabel("Link", { exact: true })).toHaveCount(0);
});
