// Links, drafts and the lecture hall, on whichever bench is handiest.
import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import golden from "./golden/v1.json" with { type: "json" };
import { Bench, expect, fragment, test } from "./fixtures.ts";

const ENDS = "int main(void) {\n    int mine = 3;\n    while (mine > 0) mine--;\n}\n";

async function sharedLink(page: Page): Promise<string> {
  const link = await page.getByRole("dialog").getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

test("one click on the home page gives a running example, and Back returns", async ({ bench, page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: "Find an infinite loop" }).click();
  await bench.verdict("diverges/diverges");
  await bench.next(2);
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("step through");
  await page.goForward();
  await bench.verdict("diverges/diverges");
});

test("a shared link shows the same step in a new profile", async ({ bench, page, browser }) => {
  await bench.example("loops/gcd");
  await bench.next(4);
  await page.keyboard.press("PageDown");
  await page.getByRole("button", { name: "Share" }).click();
  await expect(page.getByRole("img", { name: /QR code/ })).toBeVisible();
  const [caption, step] = [await bench.caption.textContent(), await bench.timeline.getAttribute("data-step")];
  await expect(bench.timeline).not.toHaveAttribute("data-stage", "graph");
  const other = new Bench(await (await browser.newContext({ locale: "en-GB" })).newPage());
  await other.page.goto(await sharedLink(page));
  await other.settled();
  await expect(other.timeline).toHaveAttribute("data-step", step ?? "");
  await expect(other.caption).toHaveText(caption ?? "");
  await other.page.context().close();
});

test("a truncated link and a syntax error name the cause and leave the text", async ({ bench, page }) => {
  await bench.example("loops/gcd");
  await bench.type("int main(void) {\n    int mine = 1\n    return mine;\n}\n");
  await expect(bench.banner).toContainText(/line [23]/);
  await expect(page.locator(".cm-lintRange-error, .cm-lintPoint-error")).not.toHaveCount(0);
  await page.goto(`./?lang=en${fragment({ bench: "loops", request: { source: ENDS } }).slice(0, -9)}`);
  await expect(page.getByRole("alert")).toContainText("cut short");
  await expect(bench.editor).toContainText("int mine = 1");
});

test("a draft survives a reload, an example, and a second tab", async ({ bench, page, context }) => {
  await bench.example("loops/gcd");
  await bench.type(ENDS);
  await page.reload();
  await expect(bench.editor).toContainText("mine--");
  await bench.example("loops/gcd");
  await expect(bench.editor).not.toContainText("mine");
  await page.getByRole("link", { name: "Loops", exact: true }).click();
  await expect(bench.editor).toContainText("mine--");

  const second = new Bench(await context.newPage());
  await second.page.goto("./#/loops");
  await expect(second.editor).toContainText("mine--");
  await second.type(ENDS.replaceAll("mine", "second"));
  await bench.type(ENDS.replaceAll("mine", "first"));
  await page.getByRole("button", { name: "Examples" }).click();
  await expect(page.locator(".draft code")).toHaveText([/first/, /second/, /mine/]);
});

test("switching between the C benches keeps the program", async ({ bench, page }) => {
  await bench.open("loops", { source: ENDS });
  for (const name of ["Bugs", "Proofs", "Run"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await bench.settled();
    await expect(bench.editor).toContainText("mine--");
  }
});

test("full storage is reported, and the address still holds the edit", async ({ bench, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); };
  });
  await bench.example("loops/gcd");
  await bench.type(ENDS);
  await expect(page.getByRole("alert")).toContainText("not being saved");
  await bench.verdict("terminates/terminates");
  await expect(page).toHaveURL(/#v1\./);
  await page.reload();
  await expect(bench.editor).toContainText("mine--");
});

test("a worker that traps is replaced, the text is kept, and a link reports it", async ({ bench, page }) => {
  await bench.open("loops", { source: "" });
  for (const worker of page.workers()) await worker.evaluate(() => { performance.now = () => { throw new RangeError("out of memory"); }; });
  await bench.type(ENDS);
  await expect(bench.banner).toContainText(/The engine failed.*out of memory/);
  await expect(bench.editor).toContainText("mine--");
  const report = await page.getByRole("link", { name: /bug report/ }).getAttribute("href");
  await bench.type(ENDS.replace("mine--", ""));
  await bench.verdict("diverges/diverges");
  await page.goto(`./${report}`);
  await bench.verdict("terminates/terminates");
  await expect(bench.editor).toContainText("mine--");
});

test("links, drafts and lectures of format 1 still open", async ({ bench, page }) => {
  await page.addInitScript((stored) => Object.entries(stored).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value))), golden.storage);
  for (const { link, verdict, step } of golden.links) {
    await page.goto(`./${link}`);
    await bench.settled();
    await bench.verdict(verdict);
    await expect(bench.timeline).toHaveAttribute("data-step", String(step));
  }
  await page.goto("./#/draft/golden");
  await expect(bench.editor).toContainText("golden");
});

test("a file reads the same in GBK with CRLF, and its markup stays text", async ({ bench, page }) => {
  await bench.example("loops/gcd");
  const gbk = Buffer.concat([Buffer.from("// "), Buffer.from("cbc0d1adbbb7", "hex"), Buffer.from(' <img src=x onerror=alert(1)>\r\nwhile ("<b>"[0]) ;\r\n')]);
  await page.locator(".editor input[type=file]").setInputFiles({ name: "homework.cpp", mimeType: "text/plain", buffer: gbk });
  await expect(bench.editor).toContainText("// 死循环 <img src=x");
  await bench.verdict("diverges/diverges");
  await expect(page.locator("main img:not(.cm-widgetBuffer)")).toHaveCount(0);
});

test("an input method composes undisturbed", async ({ bench, page }) => {
  await bench.open("loops", { source: `${ENDS}// ` });
  await bench.editor.click();
  await page.keyboard.press("ControlOrMeta+End");
  const browser = await page.context().newCDPSession(page);
  for (const text of ["xun", "xun huan"]) {
    await browser.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
    await expect(bench.editor).toContainText(`// ${text}`);
  }
  await browser.send("Input.insertText", { text: "循环" });
  await expect.poll(() => page.evaluate(() => Object.values(localStorage).join())).toContain('// 循环"');
  await expect(bench.editor).not.toContainText("xun");
});

test("Present enlarges the type and hides the verdict until it is revealed", async ({ bench, page }) => {
  await bench.example("games/fork");
  const size = () => bench.caption.evaluate((caption) => parseFloat(getComputedStyle(caption).fontSize));
  const before = await size();
  await page.getByRole("button", { name: "Present" }).click();
  await expect.poll(size).toBeGreaterThan(before);
  await expect(bench.banner).not.toHaveAttribute("data-verdict");
  await expect(bench.timeline).toBeInViewport({ ratio: 1 });
  await page.getByRole("button", { name: "Reveal the answer" }).click();
  await bench.verdict("first");
});

test("Your turn holds the next step back until it is answered", async ({ bench, page }) => {
  await bench.example("games/capture");
  await page.getByRole("switch", { name: "Your turn" }).check();
  await bench.next();
  await expect(bench.timeline).toHaveAttribute("data-step", "0");
  await page.locator(".choice", { hasText: "2" }).click();
  await expect(page.locator(".question")).toContainText("Not quite");
  await expect(page.locator(".choice.good")).toHaveText("1");
  await page.getByRole("button", { name: "Show me" }).click();
  await expect(bench.timeline).toHaveAttribute("data-step", "1");
});

test("a lecture fits in a link, follows the clicker, and returns from a detour", async ({ bench, page }) => {
  for (const [example, caption] of [["games/fork", "<b>First</b>"], ["loops/gcd", "Second"]] as const) {
    await bench.example(example);
    await bench.next(2);
    await page.getByRole("button", { name: "Lecture" }).click();
    await page.getByRole("button", { name: "Bookmark this step" }).click();
    await page.getByPlaceholder("Caption").last().fill(caption);
    if (caption !== "Second") await page.keyboard.press("Escape");
  }
  await page.getByRole("dialog").getByRole("button", { name: "Share" }).click();
  await page.goto(await sharedLink(page));
  await expect(page.locator(".lecture")).toContainText("1 / 2<b>First</b>");
  await bench.verdict("first");
  await expect(bench.timeline).toHaveAttribute("data-step", "2");
  await page.keyboard.press("PageDown");
  await bench.verdict("diverges/diverges");
  await page.getByRole("link", { name: "BDDs" }).click();
  await expect(page.getByRole("button", { name: "Return (R)" })).toBeVisible();
  await page.keyboard.press("r");
  await expect(page.locator(".lecture")).toContainText("2 / 2Second");
  await bench.verdict("diverges/diverges");
});

test("a pinned run stays beside the edited one", async ({ bench, page }) => {
  await bench.example("games/tic-tac-toe");
  await page.getByRole("button", { name: "Compare" }).click();
  for (const name of ["a3", "b3"]) await page.locator(`.benches > .bench .document [data-point="${name}"]`).click();
  await expect(bench.banner.first()).toHaveAttribute("data-verdict", "neither");
  await expect(bench.banner.last()).toHaveAttribute("data-verdict", "first");
});

test("a drawing exports as SVG and as PNG", async ({ bench, page }) => {
  await bench.example("games/folding");
  for (const [format, start] of [["SVG", /^<svg [^>]*xmlns.*stroke: rgb/s], ["PNG", /^.PNG/]] as const) {
    await page.locator(".panes").getByRole("button", { name: "Export the drawing" }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: format }).click();
    expect(readFileSync(await (await download).path(), "latin1")).toMatch(start);
  }
});
