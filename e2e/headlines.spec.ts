// A headline claims no more than was shown, and names what a run needs of the world.
import { expect, test } from "./fixtures.ts";

const program = (body: string) => `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n${body}`;
const overrun = program('int main(void) {\n  int a[3], n = 0;\n  scanf("%d", &n);\n  for (int i = 0; i < n; i++) a[i] = 0;\n}');

test("\"Always ends\" stands alone only if no run corrupts memory", async ({ bench }) => {
  await bench.open("loops", { source: overrun });
  await expect(bench.banner).toContainText(/Every loop ends, if no memory is corrupted.*line 8/is);
  await bench.type(overrun.replace("i < n", "i < n && i < 3"));
  await expect(bench.banner).toContainText("Always ends.");
});

test("a function's array has any length, and a fault in it is found", async ({ bench }) => {
  await bench.open("loops", { source: "int sum(int a[], int n) {\n  int s = 0;\n  for (int i = 0; i <= n; i++) s ^= a[i];\n  return s;\n}" });
  await expect(bench.banner).not.toContainText("Always ends");
  await expect(bench.banner).toContainText(/line 3/i);
});

test("a hang that needs the world's help says which", async ({ bench }) => {
  await bench.open("loops", { source: program("int main(void) {\n  while (rand() % 6 != 5);\n}") });
  await expect(bench.banner).toContainText("Goes on for as long as rand() % 6 != 5");
  await bench.type(program("int main(void) {\n  long t = time(0);\n  while (time(0) < t + 1);\n}"));
  await expect(bench.banner).toContainText("Goes on for as long as time(0) < t + 1");
});

test("text that runs into the next member is a finding", async ({ bench }) => {
  await bench.open("bugs", { source: program('struct pupil { char name[4]; int age; } s;\nint main(void) {\n  strcpy(s.name, "Alice");\n}') });
  await bench.verdict("unsafe");
  await expect(bench.banner).toContainText(/line 7/i);
});

test("a finding that needs a missing file says so", async ({ bench }) => {
  await bench.open("bugs", { source: program('int main(void) {\n  FILE *f = fopen("marks.txt", "r");\n  fclose(f);\n}') });
  await bench.verdict("unsafe");
  await expect(bench.banner).toContainText("If a file does not exist, line 7 uses a file that is not open.");
});
