import { expect, test } from "./fixtures.ts";

const source = "int x = 1;\nif (x = 0)\n  x++;\nfloat half = x / 2;\n";

for (const name of ["run", "bugs", "loops"]) {
  test(`${name} lists the slips, and mends each in a click`, async ({ bench, page }) => {
    await bench.open(name, { source });
    const warnings = page.locator(".editor-warnings li");
    await expect(warnings).toHaveText([/^Line 2.*This = does not compare/, /^Line 4.*x \/ 2 divides two integers/]);
    await expect(page.locator(".cm-lintRange-warning", { hasText: /^=$/ })).toHaveCount(1);
    await warnings.last().getByRole("button").click();
    await expect(warnings).toHaveText([/^Line 2/]);
    await warnings.getByRole("button").click();
    await expect(bench.editor).toHaveText("int x = 1;if (x == 0)  x++;float half = x / 2.0;");
    await bench.settled();
    await expect(warnings).toHaveCount(0);
  });
}

test("a fix is offered while another error remains", async ({ bench, page }) => {
  await bench.open("run", { source: "int main() {\n  int n = 1\n  n++;\n  retrun n;\n}" });
  for (const line of [4, 2]) {
    await expect(bench.banner).toContainText(`on line ${line}`);
    await page.getByRole("button", { name: "Fix it for me" }).click();
  }
  await bench.verdict("exited");
});

test("the files that the command line joins are one program in the page", async ({ bench }) => {
  const file = (name: string, text: string) => `#pragma stepcheck file "${name}"\n${text}\n`;
  const joined = file("a.c", "static int n = 1;\nint get(void) { return n; }") + file("b.c", "static int n = 2;\nint main() { assert(get() == n); }");
  await bench.open("bugs", { source: joined });
  await expect(bench.banner).toContainText("assertion on line 6");
});
