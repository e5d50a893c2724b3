import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";

const copying = (word: string) => `int main() {\n  char s[3];\n  strcpy(s, "${word}");\n  puts(s);\n}\n`;

/** Opens the program, with these bytes for its word. */
async function open(page: Page, hex: string) {
  const buffer = Buffer.from(copying(Buffer.from(hex, "hex").toString("latin1")), "latin1");
  await page.locator(".editor input[type=file]").setInputFiles({ name: "a.c", mimeType: "text/plain", buffer });
}

test("pasted text has the bytes of the encoding that is chosen", async ({ bench, page }) => {
  await bench.open("bugs", { source: copying("男") });
  await bench.verdict("unsafe");
  await page.getByLabel("Saved as").selectOption("GBK");
  await bench.verdict("safe");
  await page.reload();
  await bench.verdict("safe");
  await page.getByLabel("Saved as").selectOption("Latin-1");
  await expect(bench.banner).toContainText("no bytes for “男”");
  await expect(bench.editor).toContainText("男");
});

test("input and output are in the program's encoding", async ({ bench, page }) => {
  const source = 'char s[9];\nscanf("%s", s);\nprintf("%s有%d", s, (int)strlen(s));\n';
  await bench.open("run", { source, stdin: "汉字 其余", encoding: "GBK" }, { step: 99 });
  await expect(page.locator(".run-stdout pre")).toHaveText("汉字有4");
  await expect(page.locator(".run-stdin del")).toHaveText("汉字");
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("an opened file sets the encoding, and is read again in another", async ({ bench, page }) => {
    await bench.example("bugs/average");
    await open(page, "c4d0");
    await expect(bench.editor).toContainText("男");
    await bench.verdict("safe");
    const choice = page.getByLabel("Saved as");
    await expect(choice).toHaveValue("GBK");
    await choice.selectOption("Latin-1");
    await expect(bench.editor).toContainText("ÄÐ");
    await choice.selectOption("UTF-8");
    await expect(page.getByRole("alert")).toContainText("not in UTF-8");
    await expect(choice).toHaveValue("Latin-1");
  });

  test("an SGF is read in the encoding that it names", async ({ bench, page }) => {
    await bench.example("games/cycle");
    await page.getByRole("button", { name: "Set up" }).click();
    const buffer = Buffer.from("(;CA[ISO-8859-1]SZ[3]PB[José]KM[9.5])", "latin1");
    await page.locator("input[type=file]").setInputFiles({ name: "a.sgf", mimeType: "text/plain", buffer });
    await bench.verdict("second");
  });
});
