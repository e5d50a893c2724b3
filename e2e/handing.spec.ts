// The C benches show each other's headline, and hand one program to each other.
import type { Page } from "@playwright/test";
import { expect, fragment, test } from "./fixtures.ts";

const HANGS = "int main(void) {\n  int hangs = 1;\n  while (hangs) {}\n}\n";
const CRASHES = "int main(void) {\n  int crashes[2] = {0};\n  for (int i = 0; i <= 2; i++) crashes[i] = i;\n}\n";
const other = (page: Page, bench: string) => page.locator(`.others a[href="#/${bench}"]`);

test("each bench has the others' headlines, and a click takes the program there", async ({ bench, page }) => {
  await bench.open("loops", { source: CRASHES });
  await expect(other(page, "run")).toHaveAttribute("data-answer", "failed");
  await expect(other(page, "bugs")).toHaveAttribute("data-answer", "unsafe");
  for (const name of ["bugs", "proofs", "run", "loops"]) {
    await expect(other(page, name)).toHaveAttribute("data-answer");
    const headline = await other(page, name).locator("span").last().textContent();
    await other(page, name).click();
    await expect(other(page, name)).toHaveCount(0);
    await expect(bench.banner.locator("h2")).toContainText(headline ?? "?");
    await expect(bench.editor).toContainText("crashes");
  }
  await page.getByRole("button", { name: "中文" }).click();
  await expect(other(page, "bugs")).toContainText(/查错.*第 3 行/);
});

test("the others wait for the bench's own answer, and never speak of an older program", async ({ bench, page }) => {
  await bench.open("bugs", { source: HANGS });
  await expect(other(page, "loops")).toHaveAttribute("data-answer", "diverges/diverges");
  const watched = page.evaluate(() => new Promise<string[]>((resolve) => {
    const seen = new Set<string>();
    new MutationObserver(() => {
      const own = document.querySelector<HTMLElement>(".banner")?.dataset;
      const theirs = document.querySelector<HTMLElement>('.others a[href="#/loops"]')?.dataset["answer"];
      if (own?.["verdict"] === "unsafe") seen.add(theirs ?? "waiting");
      if (theirs === "terminates/terminates") resolve([...seen]);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  }));
  await bench.type(CRASHES);
  expect(await watched).toEqual(["waiting", "terminates/terminates"]);
  await bench.type("int main(void) { while (");
  await bench.verdict("error");
  await expect(page.locator(".others [data-answer]")).toHaveCount(0);
});

test("a program that reads waits for its input in Run, and is not said to end", async ({ bench, page }) => {
  await bench.open("loops", { source: '#include <stdio.h>\nint main(void) {\n  int n = 0;\n  scanf("%d", &n);\n  while (n) {}\n}\n' });
  await expect(other(page, "run")).toHaveAttribute("data-answer", "waiting");
  await other(page, "run").click();
  await bench.verdict("waiting");
});

test("handing a program over keeps the other bench's draft", async ({ bench, page }) => {
  await bench.example("bugs/doubling");
  await bench.type(CRASHES);
  await bench.open("loops", { source: HANGS });
  await other(page, "bugs").click();
  await expect(other(page, "loops")).toBeVisible();
  await expect(bench.editor).toContainText("hangs");
  await bench.type(HANGS.replace("1", "0"));
  await page.getByRole("button", { name: "Examples" }).click();
  await page.locator(".draft a", { hasText: "crashes" }).click();
  await expect(bench.editor).toContainText("crashes");
});

test("they are not in Present, a comparison, a replay or an embed", async ({ bench, page }) => {
  await bench.open("loops", { source: HANGS });
  await page.getByRole("button", { name: "Replay" }).click();
  await expect(page.locator("dialog .workbench")).toBeVisible();
  await expect(page.locator("dialog .others")).toHaveCount(0);
  await page.keyboard.press("Escape");
  for (const name of ["Present", "Compare"]) {
    await expect(page.locator(".others")).toBeVisible();
    await page.getByRole("button", { name }).click();
    await expect(page.locator(".others")).toHaveCount(0);
    await page.getByRole("button", { name }).click();
  }
  await page.goto(`./?embed${fragment({ bench: "loops", request: { source: HANGS } })}`);
  await bench.settled();
  await expect(page.locator(".others")).toHaveCount(0);
});
