import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, test } from "./fixtures.ts";

const screen = (page: Page) => page.locator(".run-stdout pre");
const line = (page: Page) => page.getByLabel("A line of input");

test("the console waits at scanf, echoes what is typed, and can end the input", async ({ bench, page }) => {
  await bench.example("run/average");
  await expect(bench.banner).toContainText("waiting for input on line 6");
  await line(page).click();
  await expect(screen(page)).toHaveText("Mark:");
  await page.keyboard.type("70\n\n85 90\n");
  await expect(screen(page)).toHaveText("Mark: 70 Next mark: 85 90 Next mark: Next mark:");
  await expect(page.locator(".run-stdout kbd").first()).toHaveText("70");
  await page.keyboard.press("Control+d");
  await bench.verdict("exited");
  await expect(screen(page)).toContainText("^D Average: 81.7");

  await page.getByRole("button", { name: "Clear the input" }).click();
  await bench.verdict("waiting");
  await line(page).fill("abc");
  await page.getByRole("button", { name: "Enter", exact: true }).click();
  await bench.verdict("exited");
  await expect(screen(page)).toHaveText("Mark: abc");
  await expect(line(page)).toHaveCount(0);
});

test("typed input outlasts a reload, and travels in the link", async ({ bench, page, browser }) => {
  await bench.example("run/average");
  await line(page).pressSequentially("7\n8");
  await expect(screen(page)).toHaveText("Mark: 7 Next mark:");
  await page.reload();
  await expect(screen(page)).toHaveText("Mark: 7 Next mark:");
  await expect(line(page)).toHaveValue("8");
  const other = await browser.newPage();
  await other.goto(page.url());
  await expect(screen(other)).toHaveText("Mark: 7 Next mark:");
  await other.getByRole("button", { name: "End the input" }).click();
  await expect(screen(other)).toContainText("Average: 7.0");
  await other.close();
});

test("a link that has its input as a file meets the end of it, until more is typed", async ({ bench, page }) => {
  await bench.open("run", { source: 'int n, sum = 0;\nwhile (scanf("%d", &n) == 1) sum += n;\nprintf("%d", sum);', stdin: "1 2" }, { step: 99 });
  await bench.verdict("exited");
  await expect(screen(page)).toHaveText("3");
  await line(page).pressSequentially("4\n");
  await bench.verdict("waiting");
  await expect(page.locator(".run-input textarea")).toHaveValue("1 2\n4\n");
});

test("a new program waits, and cs50.h asks again after a bad line", async ({ bench, page }) => {
  await bench.example("run/hanoi");
  await bench.type('#include <cs50.h>\nint n = get_int("Age: ");\nstring s = get_string("Name: ");\nprintf("%s is %d", s, n);');
  await bench.verdict("waiting");
  await line(page).pressSequentially("ten\n10\n<b>小明\n");
  await expect(screen(page)).toHaveText("Age: ten Age: 10 Name: <b>小明 <b>小明 is 10");
});

test("long output says how much is folded away, and unfolds", async ({ bench, page }) => {
  await bench.open("run", { source: 'for (int i = 0; i < 9000; i++) printf("line %d\\n", i);' }, { step: 99_999 });
  await expect(screen(page)).toContainText("line 8999");
  await expect(screen(page)).not.toContainText("line 0");
  await page.getByRole("button", { name: /Show the [\d,]+ bytes before this/ }).click();
  await expect(screen(page)).toContainText("line 0");
});

test("each return of a recursion is a step that shows its value", async ({ bench, page }) => {
  const source = "int f(int n) { return n ? n * f(n - 1) : 1; }\nint main() { int r = f(3); }";
  await bench.open("run", { source }, { step: 5 });
  for (const value of [1, 1, 2, 6]) {
    await expect(bench.caption).toHaveText(`Line 1: f returns ${value}.`);
    await expect(page.locator(".run-label.returned")).toHaveText(`got ${value} from f`);
    await bench.next();
  }
});

test("no arrow crosses the text as the browser sets it, and the picture exports", async ({ bench, page }) => {
  await bench.example("run/reverse-list");
  await bench.next(24);
  await expect(page.locator(".run-arrows g")).not.toHaveCount(0);
  const crossed = await page.locator(".run-memory .drawing").evaluate((drawing) => {
    const points = [...drawing.querySelectorAll<SVGPathElement>(".run-arrows path")].flatMap((path) =>
      Array.from({ length: path.getTotalLength() }, (_, along) => path.getPointAtLength(along)));
    return [...drawing.querySelectorAll("text")].filter((text) => {
      const { x, y, width, height } = text.getBBox();
      return points.some((point) => point.x > x && point.x < x + width && point.y > y && point.y < y + height);
    }).map((text) => text.textContent);
  });
  expect(crossed).toEqual([]);
  await page.locator(".run-memory").hover();
  await page.locator(".run-memory").getByRole("button", { name: /export/i }).click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: "SVG" }).click()]);
  expect(await readFile(await download.path(), "utf8")).toContain("block3");
});

test("lines that are entered before the page is drawn again are all kept", async ({ bench, page }) => {
  await bench.example("run/average");
  await line(page).evaluate((field: HTMLTextAreaElement) => {
    for (const value of ["70", "85"]) {
      field.value = value;
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    }
  });
  await expect(screen(page)).toHaveText("Mark: 70 Next mark: 85 Next mark:");
});
