import { expect, test } from "./fixtures.ts";

test("a swap is stepped forwards and back, as worked out separately", async ({ bench, page }) => {
  await bench.example("run/swap");
  await bench.verdict("exited");
  const captions = [
    "The run starts. Line 10 is next.",
    "Line 10: int a, b; has run.",
    "Line 11: now a = 8, b = 3.",
    "Line 12: a > b is true.",
    "Line 13: swap is called, with p = &a, q = &b.",
    "Line 4: now kept = 8.",
    "Line 5: now a = 3.",
    "Line 6: now b = 8.",
    "Line 7: swap returns.",
    'Line 14: "3 8\\n" is printed.',
    "Line 15: main returns 0.",
  ];
  for (const [step, caption] of captions.entries()) {
    await expect(bench.caption).toHaveText(caption);
    await expect(page.locator(".run-arrows g")).toHaveCount(step >= 4 && step <= 7 ? 2 : 0);
    await bench.next();
  }
  await expect(page.locator(".run-stdout pre")).toHaveText("3 8");
  for (const caption of captions.slice(6, -1).reverse()) {
    await page.keyboard.press("ArrowLeft");
    await expect(bench.caption).toHaveText(caption);
  }
  await expect(page.locator(".run-cell.changed")).toHaveText(["3"]);
  await expect(page.locator(".run-stdout pre")).toHaveText("");
});

test("new input runs the program again", async ({ bench, page }) => {
  await bench.example("run/swap");
  await page.locator(".run-input textarea").fill("-1 5");
  await expect(bench.banner).toContainText("after 6 steps");
  await page.getByRole("button", { name: "Go to the end" }).click();
  await expect(page.locator(".run-stdout pre")).toHaveText("-1 5");
});

test("undefined behaviour is named, with the state that led to it", async ({ bench, page }) => {
  await bench.example("run/one-too-far", "zh");
  await bench.verdict("failed");
  await page.getByRole("button", { name: "跳到出错处" }).click();
  await expect(bench.caption).toHaveText("第 5 行：数组越界：下标是 3，而数组长度是 3。");
  await expect(page.locator('[data-path="t[2][2]"]')).toHaveText("4");
  await expect(page.locator('[data-path="t[0][0]"]')).toHaveText("?");
});

test("a link reaches a step millions into a run, and steps back from it", async ({ bench, page }) => {
  await bench.open("run", { source: "int i = 0;\nwhile (i < 3000000)\n  i++;" }, { stage: "run", step: 5_000_001 });
  await expect(bench.caption).toHaveText("Line 3: now i = 2500000.");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator('[data-path="i"]')).toHaveText("2499999");
});

test("a witness is replayed on unbounded integers", async ({ bench, page }) => {
  const request = { source: 'int n;\nscanf("%d", &n);\nwhile (n > 0) n *= 1000;', ints: "ideal", most_steps: 20, witness: { stdin: [55] } };
  await bench.open("run", request, { stage: "run", step: 19 });
  await bench.verdict("running");
  await expect(page.locator('[data-path="n"]')).toHaveText(`7${"000".repeat(8)}`);
});

test("the deepest nesting that is allowed runs, and deeper is refused", async ({ bench }) => {
  const chains = [["x ^ ", 790], ["x ? 1 : ", 390], ["if (x) x++; else ", 790], ["x = ", 390]] as const;
  for (const [link, length] of chains) {
    await bench.open("run", { source: `int main() { int x = 0; ${link.repeat(length)} x; }` });
    await bench.verdict("exited");
  }
  await bench.open("run", { source: `int x = ${"(".repeat(5000)}1${")".repeat(5000)};` });
  await expect(bench.banner).toContainText("nested more than");
});

test("full-width punctuation is mended with one click", async ({ bench, page }) => {
  await bench.open("run", { source: "puts（“你好，世界”）；" });
  await expect(bench.banner).toContainText("looks like");
  await page.getByRole("button", { name: /fix/i }).first().click();
  await bench.verdict("exited");
  await expect(bench.editor).toHaveText('puts("你好，世界");');
});

test("an unset value is named, and its step can be gone to", async ({ bench, page }) => {
  await bench.open("run", { source: "int sum, n = 2;\nn++;\nsum += n;\nn--;" });
  await expect(bench.banner).toContainText("but line 3 makes its result unreliable");
  await expect(page.locator(".cm-lintRange-warning")).toHaveText("sum");
  await page.getByRole("button", { name: "Go to the mistake" }).click();
  await expect(bench.caption).toContainText("Line 3: sum is used before it is given a value");
  await expect(bench.timeline).toHaveAttribute("data-step", "3");
});
