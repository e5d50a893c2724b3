// The mistakes of first-year homework, as Bugs names them.
import { expect, test } from "./fixtures.ts";

const UNSET_MAXIMUM = `#include <stdio.h>
int main(void) {
    int n, mark, best;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &mark);
        if (mark > best) best = mark;
    }
    printf("%d\\n", n);
}`;

const LONG_TABLE = `#include <stdio.h>
int main(void) {
    int n, marks[25000];
    if (scanf("%d", &n) != 1 || n > 25000) return 1;
    for (int i = 1; i <= n; i++)
        marks[i] = i;
}`;

const NAME_AND_AVERAGE = `#include <stdio.h>
int main(void) {
    char name[80];
    int count = 0, total = 0;
    if (scanf("%s", name) != 1) return 1;
    printf("%d\\n", total / count);
}`;

test("an unset maximum is named, and its flag goes through the stages", async ({ bench, page }) => {
  await bench.open("bugs", { source: UNSET_MAXIMUM }, { stage: "rename", step: 99 });
  await expect(bench.banner).toContainText("Line 7 can use best before it is given a value.");
  await expect(page.locator(".bugs-sheet-renamed")).toContainText("best_is_set#1 = 0");
  await bench.type(UNSET_MAXIMUM.replace("best;", "best = 0;"));
  await bench.verdict("safe");
});

test("the slice of an unset element keeps the stores that set the others", async ({ bench }) => {
  const source = "int main() {\n  int a[3];\n  a[0] = 1;\n  return a[getchar() & 1];\n}";
  await bench.open("bugs", { source }, { stage: "slice" });
  await expect(bench.banner).toContainText("Line 4 can use a[1] before it is given a value.");
  await expect(bench.pane("After slicing").locator("li:not(.struck)", { hasText: /unset\(a\)#2 = / })).toHaveCount(1);
});

test("the end of a long array is reached by a guided run", async ({ bench }) => {
  await bench.open("bugs", { source: LONG_TABLE }, { stage: "counterexample" });
  await expect(bench.banner).toContainText("An array index on line 6 can be out of bounds.");
  await expect(bench.banner).toContainText("with the input 25000");
  await expect(bench.caption).toContainText("found by running the program");
});

test("the ordinary mistake comes before an overlong name, which one click assumes away", async ({ bench }) => {
  await bench.open("bugs", { source: NAME_AND_AVERAGE });
  await expect(bench.banner).toContainText("Line 6 can divide by zero.");
  await bench.type(NAME_AND_AVERAGE.replace("count = 0", "count = 1"));
  await expect(bench.banner).toContainText("If a line of input is overlong");
  await bench.banner.getByRole("button", { name: "Assume not" }).click();
  await bench.verdict("safe");
  await expect(bench.banner).toContainText("at most 60 characters");
});

test("safe says what was checked, and with nothing to check there is no proof", async ({ bench }) => {
  await bench.open("bugs", { source: "int main() {\n  int a[2] = {1, 2};\n  return a[getchar() & 1];\n}" });
  await expect(bench.banner).toContainText("array bounds. The output may still be wrong");
  await expect(bench.banner).toHaveClass(/good/);
  await bench.type('int main() { puts("hello"); }');
  await expect(bench.banner).toContainText("nothing here to check, so nothing is proved");
  await expect(bench.banner).not.toHaveClass(/good/);
});

test("beside assume, an unset variable is an input until its check is switched on", async ({ bench, page }) => {
  await bench.open("bugs", { source: "int main() {\n  int x;\n  assume(x > 0);\n  assert(x != 0);\n}" });
  await bench.verdict("safe");
  await page.getByText("Checks, assumptions and exports").click();
  await page.getByLabel("Unset value").click();
  await expect(bench.banner).toContainText("Line 3 can use x before it is given a value.");
  await page.reload();
  await bench.verdict("unsafe");
});
