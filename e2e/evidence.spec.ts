// What comes with a verdict about C: the trace, the whole input, and the certificate.
import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";

const program = (body: string) => `#include <stdio.h>\nint main(void) {\n${body}\n}\n`;

async function certificate(page: Page): Promise<string> {
  await page.locator(".options summary").click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Proof obligations" }).click();
  expect((await download).suggestedFilename()).toBe("certificate.smt2");
  return readFile(await (await download).path(), "utf8");
}

test("a trace of a thousand rounds is a few lines and a row", async ({ bench, page }) => {
  await bench.open("bugs", { source: program("int buf[1000], noise = 0;\nfor (int i = 0; i <= 1000; i++) {\n  buf[i] = 7;\n  noise++;\n}") });
  await page.getByRole("button", { name: "Show the run" }).click();
  const steps = page.locator(".bugs-sheet-trace .bugs-text");
  await expect(steps).toHaveText(["i = 0", "i = 1", "i = 2", /rounds 3 to 998/, "i = 999", "i = 1000", /1000/]);
  await expect(page.locator(".bugs-array li")).toHaveText(["70", "71", "72", "…", "7997", "7998", "7999", "outside1000"]);
  await expect(page.locator(".bugs-array .bad")).toBeInViewport();
  await page.getByRole("button", { name: "中文" }).click();
  await expect(steps.nth(3)).toContainText("第 3 至 998 轮");
});

test("a headline says when an input is longer, and the whole can be copied", async ({ bench, context, page }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const reads = 'int a[50];\nfor (int i = 0; i < 50; i++)\n  if (scanf("%d", &a[i]) != 1) return 0;\n';
  for (const [name, rest] of [["loops", "while (a[49] == a[49]) {}"], ["bugs", "return a[50];"]] as const) {
    await bench.open(name, { source: program(reads + rest) });
    await expect(bench.banner).toContainText(/only the start of the input, which has \d+ bytes/);
    await page.getByRole("button", { name: "Whole input" }).click();
    await page.locator("dialog").getByRole("button", { name: "Copy" }).click();
    await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
    expect((await page.evaluate(() => navigator.clipboard.readText())).trim().split(/\s+/)).toHaveLength(50);
    await page.keyboard.press("Escape");
  }
});

test("Loops and Bugs export the obligations of their proofs", async ({ bench, page }) => {
  await bench.example("loops/gcd-repaired");
  expect(await certificate(page)).toMatch(/machine: terminates[^]*Descent[^]*\(check-sat\)/);
  await bench.type("int main(void) { while (");
  await expect(page.getByRole("button", { name: "Proof obligations" })).toBeDisabled();
  await bench.example("bugs/induction");
  expect(await certificate(page)).toMatch(/Consecution[^]*\(check-sat\)/);
});

test("a proof of one's own may speak of an element", async ({ bench, page }) => {
  await bench.open("loops", { source: "void f(int i) {\n  int a[3] = {4, 5, 6};\n  if (i < 0 || i > 2) return;\n  while (a[i] > 0) a[i]--;\n}" }, { stage: "proof" });
  for (const [claim, judgement] of [["-a[i]", /Not a proof.*a\[i\] = /], ["a", /not a whole number/], ["a[i]", /Proved/]] as const) {
    await page.getByLabel("Expression").fill(claim);
    await page.keyboard.press("Enter");
    await expect(page.locator(".loops-judgement")).toContainText(judgement);
  }
});
