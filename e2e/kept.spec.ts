// Nothing replaces a user's text without keeping it.
import type { BrowserContext, Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import golden from "./golden/v1.json" with { type: "json" };
import { Bench, expect, test } from "./fixtures.ts";
import { serve } from "./site.ts";

const ROUNDS = Number(process.env["STEPCHECK_ROUNDS"] ?? 1);
const program = (name: string) => `int main(void) {\n    int ${name} = 3;\n    while (0) ;\n}\n`;
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const answerField = (page: Page) => page.locator(".mono-field input");
const openFile = (page: Page, content: string | Buffer) =>
  page.locator("input[type=file]").setInputFiles({ name: "work.c", mimeType: "text/plain", buffer: Buffer.from(content) });

async function secondTab(context: BrowserContext, address: string): Promise<Bench> {
  const tab = new Bench(await context.newPage());
  await tab.page.goto(address);
  return tab;
}

async function expectDrafts(page: Page, previews: RegExp[]) {
  await button(page, "Examples").click();
  await expect(page.locator(".draft code")).toHaveText(previews);
  await page.keyboard.press("Escape");
}

async function check(page: Page, answer: string, mark: string) {
  await answerField(page).fill(answer);
  await button(page, "Check").click();
  await expect(page.locator("[data-mark]")).toHaveAttribute("data-mark", mark);
}

async function backup(page: Page): Promise<Buffer> {
  await page.goto("./#/backup");
  const download = page.waitForEvent("download");
  await button(page, "Save a backup").click();
  return readFileSync(await (await download).path());
}

test("a second tab leaves the first one's program alone", async ({ bench, page, context }) => {
  await bench.example("loops/gcd");
  await bench.type(program("mine"));
  const other = await secondTab(context, "./#/loops");
  await expect(other.editor).toContainText("mine");
  await other.editor.press("ControlOrMeta+End");
  await other.page.keyboard.type("// typed");
  await other.type(program("pasted"));
  await page.reload();
  await expect(bench.editor).toContainText("mine");
  await expect(bench.editor).not.toContainText("typed");
  await expectDrafts(page, [/pasted/, /mine.*typed/, /mine/]);
});

test("typing stays in one draft; a file, a paste and a fix each leave the old text behind", async ({ bench, page }) => {
  await bench.example("loops/gcd");
  await bench.type("int one;");
  await bench.editor.press("End");
  await page.keyboard.type(" int twoo");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(";");
  await expectDrafts(page, [/^int one; int two;$/]);
  await openFile(page, "int one;");
  await expect(bench.editor).toHaveText("int one;");
  await bench.type("int one；");
  await button(page, "Fix it for me").click();
  await expectDrafts(page, [/^int one;$/, /^int one；$/, /^int one;$/, /two/]);
});

test("a program that came in a link is kept when it is pasted over", async ({ bench, page }) => {
  await bench.open("loops", { source: program("linked") });
  await bench.type(program("pasted"));
  await expectDrafts(page, [/pasted/, /linked/]);
});

test("a file that is not text is refused, and the program stays", async ({ bench, page }) => {
  await bench.open("loops", { source: program("mine") });
  for (const name of ["../docs/screenshot.png", process.execPath]) {
    await openFile(page, readFileSync(new URL(name, import.meta.url)).subarray(0, 4096));
    await expect(page.getByRole("alert")).toContainText("work.c is not a text file");
    await expect(bench.editor).toContainText("mine");
    await page.reload();
  }
});

test("a hint in an older tab keeps a right answer and its hand-in", async ({ page, context }) => {
  // A tab that was asleep has heard nothing of the other.
  await page.addInitScript(() => addEventListener("storage", (event) => event.isTrusted && event.stopImmediatePropagation()));
  await page.goto("./#/exercise/hang-digits");
  await expect(answerField(page)).toBeEmpty();
  const other = (await secondTab(context, "./#/exercise/hang-digits")).page;
  await check(other, "0", "right");
  await expect.poll(() => page.evaluate(() => Object.values(localStorage).join())).toContain('"right":true');
  await button(page, "Hint 1 of 2").click();
  for (const tab of [page, other]) {
    await expect(tab.locator(".hint")).toHaveCount(1);
    await expect(answerField(tab)).toHaveValue("0");
    await expect(tab.locator("[data-mark]")).toHaveAttribute("data-mark", "right");
  }
  await page.goto(await page.getByLabel("Hand-in link").inputValue());
  await expect(page.locator(".exercise pre")).toHaveText("0");
});

test("a right answer that is typed over can be had back", async ({ page }) => {
  await page.goto("./#/exercise/hang-digits");
  await check(page, "0", "right");
  await answerField(page).fill("7");
  await page.getByText("Your earlier answers (1)").click();
  await button(page, "Use this answer").click();
  await expect(answerField(page)).toHaveValue("0");
  await expect(page.locator(".earlier pre")).toHaveText(["7"]);
});

test("the exercise form keeps each task's solution, through a reload", async ({ bench, page }) => {
  await bench.example("loops/gcd");
  const dialog = page.getByRole("dialog");
  await button(page, "Set as exercise").click();
  await dialog.getByLabel("Title").fill("Week 3");
  await answerField(page).fill("0 5");
  await dialog.getByLabel("Task").selectOption("Repair it");
  await dialog.getByLabel("Inputs from").fill("3");
  await dialog.locator(".cm-content").fill(program("solution"));
  await dialog.getByLabel("Task").selectOption("Make it hang");
  await page.reload();
  await button(page, "Set as exercise").click();
  await expect(dialog.getByLabel("Title")).toHaveValue("Week 3");
  await expect(answerField(page)).toHaveValue("0 5");
  await dialog.getByLabel("Task").selectOption("Repair it");
  await expect(dialog.locator(".cm-content")).toContainText("solution");
  await expect(dialog.getByLabel("Inputs from")).toHaveValue("3");
});

test("a typed proof outlasts another stage, another bench and a reload", async ({ bench, page }) => {
  await bench.example("loops/miss");
  const expectProof = async () => {
    await bench.settled();
    await page.locator(".stages button").last().click();
    await expect(page.getByLabel("Condition")).toHaveValue("socks % 2 != 0");
  };
  await page.locator(".stages button").last().click();
  await page.getByLabel("Condition").fill("socks % 2 != 0");
  await page.locator(".stages button").first().click();
  await expectProof();
  await page.reload();
  await expectProof();
  for (const name of ["Run", "Loops"]) {
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page.getByRole("link", { name, exact: true })).toHaveAttribute("aria-current", "page");
  }
  await expectProof();
});

test("a reload finds the draft even if the browser drops the state of the history's entry", async ({ bench, page }) => {
  await bench.example("loops/miss");
  await page.locator(".stages button").last().click();
  await page.getByLabel("Condition").fill("socks < 0");
  // As Chrome does if the address is rewritten while a reload is under way.
  await page.addInitScript(() => history.replaceState(null, ""));
  await page.reload();
  await expect(page.getByLabel("Condition")).toHaveValue("socks < 0");
});

test.describe("on a board", () => {
  const point = (page: Page, name: string) => page.locator(`.document [data-point="${name}"]`);
  const expectBoard = (page: Page, rows: string) => expect(page.locator(".document .playable")).toHaveAttribute("aria-label", new RegExp(rows.replaceAll(".", "\\.")));

  test("Clear, a click in Life and a new size can be undone, and then the moves", async ({ bench, page }) => {
    await bench.open("games", { setup: { game: "go", width: 3, height: 2, moves: ["a1", "c2"] } });
    await button(page, "Life").click();
    await point(page, "a1").click();
    await button(page, "Clear").click();
    await expectBoard(page, ".../...");
    await page.getByLabel("Columns").fill("2");
    await page.keyboard.press("Enter");
    await expectBoard(page, " ../..,");
    for (const rows of [".../...", "..O/X..", "..O/X..", ".../X..", ".../..."]) {
      await button(page, "Undo").click();
      await expectBoard(page, rows);
    }
    await expect(button(page, "Undo")).toBeDisabled();
  });

  test("a number that is being typed outlasts a redraw, and one out of range is mended", async ({ bench, page }) => {
    await bench.open("games", { setup: { game: "go", width: 2, height: 2 } });
    await button(page, "Set up").click();
    await page.getByLabel("Komi").fill("2.5");
    await point(page, "a1").hover();
    await expect(page.locator(".document .lit")).toHaveCount(1);
    await expect(page.getByLabel("Komi")).toHaveValue("2.5");
    for (const typed of ["2.6", "2.4"]) {
      await page.getByLabel("Komi").fill(typed);
      await page.keyboard.press("Enter");
      await expect(page.getByLabel("Komi")).toHaveValue("2.5");
    }
  });

  test("a click before the computer replies does not play its move", async ({ bench, page }) => {
    await page.clock.install();
    await bench.open("games", { setup: { position: "X../OO./..X" }, opponent: "O" });
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await point(page, "b3").click();
    await expectBoard(page, "XX./OO./..X");
    await point(page, "a1").click();
    await expect(page.locator(".game-note")).toContainText("the computer’s move");
    await page.clock.resume();
    await expectBoard(page, "XX./OOO/..X");
    await button(page, "Undo").click();
    await expectBoard(page, "X../OO./..X");
  });
});

test("the browser is asked to keep the work, once there is some", async ({ bench, page }) => {
  let asked = 0;
  await page.exposeFunction("agree", () => ++asked > 0);
  await page.addInitScript("navigator.storage.persist = () => agree()");
  await bench.example("loops/gcd");
  expect(asked).toBe(0);
  await bench.type(program("mine"));
  await expect.poll(() => asked).toBe(1);
  await page.goto("./?lang=en#/backup");
  await expect(page.locator("main")).toContainText("has agreed to keep your work");
});

test("a backup brings everything back, and replaces nothing", async ({ bench, page }) => {
  await bench.example("loops/gcd");
  await bench.type(program("saved"));
  await button(page, "Lecture").click();
  await button(page, "Bookmark this step").click();
  await page.goto("./#/exercise/hang-digits");
  await check(page, "0", "right");
  await answerField(page).fill("10");
  const file = await backup(page);

  await page.evaluate(() => localStorage.clear());
  await bench.example("loops/gcd");
  await bench.type(program("newer"));
  await page.goto("./#/exercise/hang-digits");
  await answerField(page).fill("20");
  await page.goto("./#/backup");
  for (const content of ['{"version": 1, "drafts": 3', file, file]) {
    await openFile(page, content);
    await expect(page.getByRole("alert")).toHaveClass(content === file ? /good/ : /bad/);
  }
  await expect(page.locator(".course > .note")).toHaveText("Drafts: 2. Answers: 1. Lecture bookmarks: 1.");
  await page.goto("./#/exercise/hang-digits");
  await expect(answerField(page)).toHaveValue("20");
  await expect(page.locator(".earlier pre")).toHaveText(["0", "10"]);
  await page.goto("./#/loops");
  await expectDrafts(page, [/newer/, /saved/]);
});

test("work that storage refuses is still in the backup", async ({ bench, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); };
  });
  await page.goto("./#/exercise/hang-digits");
  await check(page, "0", "right");
  await expect(page.getByRole("alert")).toContainText("not being saved");
  await page.goto("./#/loops");
  await bench.type(program("unsaved"));
  expect((await backup(page)).toString()).toMatch(/"answer":"0".*int unsaved/);
});

test("two sites on one host keep their work apart", async ({ bench, page }) => {
  const host = await serve("dist", ["/first", "/first/second"]);
  const [first, second] = [host.url, `${host.url}second/`];
  await page.goto(`${first}#/exercise/hang-digits`);
  await check(page, "0", "right");
  await page.goto(`${second}#/exercise/hang-digits`);
  await expect(answerField(page)).toBeEmpty();
  await page.goto(`${second}#/loops`);
  await bench.type(program("second"));
  await page.goto(`${first}index.html#/exercise/hang-digits`);
  await expect(answerField(page)).toHaveValue("0");
  await page.getByRole("link", { name: "Loops", exact: true }).click();
  await expect(bench.editor).toContainText("step");
  await expectDrafts(page, []);
  host.close();
});

test("whatever version 0.1 stored opens whole, and stays when it is built on", async ({ bench, page }) => {
  await page.goto("./");
  await page.evaluate((stored) => Object.entries(stored).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value))), golden.storage);
  await page.goto("./#/lessons");
  await expect(page.locator(".tick")).toHaveCount(2);
  await expect(page.getByLabel("Your name")).toHaveValue("Golden Student");
  await page.goto("./#/exercise/hang-digits");
  await expect(answerField(page)).toHaveValue("0");
  await expect(page.locator(".hint")).toHaveCount(1);
  await answerField(page).fill("5");
  await expect(page.locator(".earlier pre")).toHaveText(["0", "100"]);
  await page.goto("./#/loops");
  await expect(bench.editor).toContainText("golden");
  await bench.editor.press("Delete");
  await expectDrafts(page, [/^nt golden/, /^int golden/]);
  await button(page, "Lecture").click();
  await expect(page.getByPlaceholder("Caption")).toHaveValue("A golden bookmark");
});

for (let seed = 0; seed < 2 * ROUNDS; seed++) {
  test(`two tabs used at random lose nothing (seed ${seed})`, async ({ bench, page, context }) => {
    test.slow();
    let state = seed * 7919 + 12345;
    const below = (bound: number) => (state = (state * 48271) % 2147483647) % bound;
    await page.goto("./#/loops");
    const tabs = [bench, await secondTab(context, "./#/loops")];
    const written: string[] = [];
    /** A word that is nowhere else. Each is much like the one before, as versions of a text are. */
    const word = () => written[written.push(`Work_${written.length}_`) - 1] ?? "";
    const shown = (tab: Bench) => tab.editor.evaluate((editor) => editor.textContent);
    /** Waits for the new page: an address of this tab's own changes it without a load. */
    const go = async (tab: Bench, address: string) => {
      const old = await tab.page.locator("main").elementHandle();
      await tab.page.goto(address);
      await tab.page.waitForFunction((old) => !old?.isConnected, old);
    };
    const onBench = async (tab: Bench) => {
      if (!(await tab.page.locator(".bench-page").count())) await go(tab, "./#/loops");
      await expect(tab.editor).toBeVisible();
    };
    const onExercise = async (tab: Bench) => {
      if (!tab.page.url().endsWith("hang-digits")) await go(tab, "./#/exercise/hang-digits");
    };
    const actions: Record<string, (tab: Bench) => Promise<unknown>> = {
      async type(tab) {
        await onBench(tab);
        await tab.editor.press("ControlOrMeta+End");
        await tab.page.keyboard.insertText(` /*${word()}*/`);
        await expect(tab.editor).toContainText(written.at(-1) ?? "");
      },
      paste: (tab) => onBench(tab).then(() => tab.type(program(word()))),
      async wipe(tab) {
        await onBench(tab);
        await tab.editor.press("ControlOrMeta+a");
        await tab.page.keyboard.press("Backspace");
      },
      async open(tab) {
        await onBench(tab);
        await openFile(tab.page, program(word()));
        await expect(tab.editor).toContainText(written.at(-1) ?? "");
      },
      async reload(tab) {
        await actions["type"]?.(tab);
        const before = await shown(tab);
        await actions["paste"]?.(tabs[1 - tabs.indexOf(tab)] ?? tab);
        await tab.page.reload();
        await expect.poll(() => shown(tab)).toBe(before);
      },
      bench: (tab) => go(tab, `./#/${["loops", "bugs", "proofs", "run", "example/loops/first"][below(5)]}`),
      async form(tab) {
        await onBench(tab);
        await button(tab.page, "Set as exercise").click();
        await tab.page.getByLabel("Question").press("End");
        await tab.page.keyboard.insertText(word());
        await tab.page.getByLabel("Task").selectOption({ index: below(2) });
        await tab.page.keyboard.press("Escape");
      },
      async answer(tab) {
        await onExercise(tab);
        await answerField(tab.page).fill(`${word()} ${"Another answer ".repeat(written.length % 3)}`);
      },
      async hint(tab) {
        await onExercise(tab);
        await expect(answerField(tab.page)).toBeVisible();
        await button(tab.page, /Hint/).evaluateAll((hints: HTMLElement[]) => hints[0]?.click());
      },
    };
    const done: string[] = [];
    for (let count = 0; count < 30; count++) {
      const [tab, [name, act]] = [below(2), Object.entries(actions)[below(Object.keys(actions).length)] ?? []];
      done.push(`${tab}:${name}`);
      await test.step(`tab ${tab}: ${name}`, () => act?.(tabs[tab] ?? bench));
    }
    const reader = await secondTab(context, "./");
    const kept = (await backup(reader.page)).toString();
    expect(written.filter((word) => !kept.includes(word)), done.join(" ")).toEqual([]);
  });
}
