// Life-and-death problems, records and collections, opened from SGF.
import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { type Bench, expect, test } from "./fixtures.ts";

/** Six points in the lower right corner. The file is wrong about its last line, on purpose. */
const SIX = `(;GM[1]FF[4]CA[UTF-8]AP[CGoban:3]ST[2]\r
RU[Japanese]SZ[19]KM[0.00]\r
PW[White]PB[Black]AW[pq][qq][rq][sq][pr][ps]AB[op][pp][qp][rp][sp][oq][or][os][mq]C[Black to play.]\r
(;B[rr]\r
(;W[rs]\r
;B[sr]C[Correct])\r
(;W[sr]\r
;B[rs]C[Correct]))\r
(;B[qs]\r
;W[rr]C[Correct]))`;
const THREE = "AW[ab:db][da]AB[ac:ec][ea:eb]";

const point = (page: Page, name: string) => page.locator(`.document [data-point="${name}"]`);
const button = (page: Page, name: string) => page.locator(".document").getByRole("button", { name, exact: true });

async function open(bench: Bench, text: string): Promise<void> {
  await bench.example("games/tic-tac-toe");
  await bench.page.locator(".document input[type=file]").setInputFiles({ name: "problem.sgf", mimeType: "text/plain", buffer: Buffer.from(text) });
}

test("a 19x19 problem with a solution tree is opened and solved with no further click", async ({ bench, page }) => {
  await open(bench, SIX);
  await expect(bench.banner).toContainText("Black to play kills");
  await expect(bench.banner).toContainText("The only right move is s2");
  await expect(page.locator(".game-comment")).toHaveText("Black to play.");
  await expect(page.locator(".game-remark")).toContainText("White’s group at q2 was chosen");
  await expect(point(page, "t1")).toBeVisible();
  await expect(point(page, "k10")).toHaveCount(0);
  await expect(page.locator(".game-tries tr", { hasText: /^s1/ })).toContainText("ko");
  await expect(page.locator(".game-differences li")).toHaveText(["The file calls r1 right, but after that: White lives."]);

  await bench.settled();
  await page.reload();
  await point(page, "r1").click();
  await expect(bench.banner).toContainText("White to play lives");
  await expect(bench.banner).toContainText("Black’s r1 was a mistake");
});

test("Present shows the problem, and the fates only once they are revealed", async ({ bench, page }) => {
  await bench.example("games/six-in-the-corner");
  await page.getByRole("button", { name: "Present" }).click();
  await expect(page.locator(".game-answer .board")).toBeVisible();
  await expect(page.locator(".game-answer .label:visible")).toHaveCount(0);
  await page.getByRole("button", { name: "Reveal the answer" }).click();
  await expect(page.locator(".game-answer .label:visible")).toHaveCount(6);
});

test("a problem is saved with its solution, which then agrees", async ({ bench, page }) => {
  await open(bench, SIX);
  await expect(bench.banner).toContainText("the file differs");
  await bench.settled();
  const download = page.waitForEvent("download");
  await button(page, "Save SGF").click();
  await open(bench, readFileSync(await (await download).path(), "utf8"));
  await expect(bench.banner).toContainText("the file agrees");
});

test("a collection has a list, and a gap in the wall is named", async ({ bench, page }) => {
  await open(bench, `(;N[closed]${THREE}PL[W])(;N[open]AW[ab:db]AB[ac:ec][eb])`);
  await expect(bench.banner).toContainText("White to play lives");
  await page.getByLabel("In this file").selectOption({ label: "2. open" });
  await expect(bench.banner).toContainText("If the wall’s gaps are closed");
  await expect(page.locator(".game-remark").last()).toContainText("Black is taken to hold");
  await expect(page.locator(".document .plug").first()).toBeVisible();
});

test("a record has a slider, and a group in it can be asked about", async ({ bench, page }) => {
  await open(bench, "(;SZ[19]KM[];B[ac];W[ab];B[bc];W[bb];B[cc];W[cb];B[dc];W[db];B[ec];W[da];B[eb];W[pp];B[ea];W[pd];B[ba])");
  await expect(bench.banner).toContainText("too large to solve whole");
  await page.locator(".game-record input").fill("13");
  await expect(page.locator(".document :is(.black, .white)")).toHaveCount(13);
  await button(page, "Life").click();
  await point(page, "b18").click();
  await expect(bench.banner).toContainText("White to play lives");
});

test("the computer refutes a wrong move, and wins a game that is only searched", async ({ bench, page }) => {
  await open(bench, `(;${THREE})`);
  await page.getByLabel("Computer").selectOption({ label: "White" });
  await point(page, "a19").click();
  await expect(bench.banner).toContainText("White’s b19 was right");

  await bench.open("games", { setup: { game: "go", width: 4, height: 4 }, opponent: "X" });
  await expect(page.locator(".document .black")).toHaveCount(1);
  await bench.settled();
  await bench.verdict("first");
});

test("the computer says when it thinks, and when it has given up", async ({ bench, page }) => {
  await bench.open("games", { setup: { game: "go", width: 7, height: 7 }, opponent: "X" });
  await expect(page.locator(".game-note")).toContainText("has found no move");
  await page.getByRole("button", { name: "Keep trying" }).click();
  await expect(page.locator(".game-note")).toContainText("is thinking");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator(".game-note")).toContainText("has found no move");
});

test("a problem can be set as an exercise", async ({ bench, page }) => {
  await open(bench, SIX);
  await expect(bench.banner).toContainText("Black to play kills");
  await page.getByRole("button", { name: "Set as exercise" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.locator('[data-point="s2"]').click();
  await dialog.getByRole("button", { name: "Check and make the link" }).click();
  await page.goto(await dialog.getByLabel("Link", { exact: true }).inputValue());
  const form = page.locator("form.exercise");
  for (const [move, mark, words] of [["s1", "wrong", "it is a ko"], ["s2", "right", ""]] as const) {
    await form.locator(`[data-point="${move}"]`).click();
    await form.getByRole("button", { name: "Check" }).click();
    await expect(form.locator("[data-mark]")).toHaveAttribute("data-mark", mark);
    await expect(form.locator("[data-mark]")).toContainText(words);
  }
});
