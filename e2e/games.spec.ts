import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { expect, test } from "./fixtures.ts";

const point = (page: Page, name: string) => page.locator(`.document [data-point="${name}"]`);
const button = (page: Page, name: string) => page.locator(".document").getByRole("button", { name, exact: true });
const shownBoard = (page: Page) => page.locator(".document .playable");

test("tic-tac-toe is a draw over 5,478 states, until O answers a corner beside it", async ({ bench, page }) => {
  await bench.example("games/tic-tac-toe");
  await bench.verdict("neither");
  await expect(bench.banner).toContainText("states: 5,478");
  for (const side of ["X", "O"]) {
    await page.getByLabel("Or pick").selectOption(`<<${side}>> G not lose`);
    await expect(bench.banner).toContainText(`<<${side}>> G not lose is true here`);
  }
  await point(page, "a3").click();
  await point(page, "b3").click();
  await bench.verdict("first");
  await expect(bench.banner).toContainText("X can force a win in 5 moves");
});

test("on 3x3 Go Black wins at komi 8.5 and White at 9.5", async ({ bench, page }) => {
  await bench.example("games/go-3x3");
  await bench.verdict("first");
  await expect(bench.banner).toContainText("states: 73,755");
  await button(page, "Set up").click();
  await page.getByLabel("Komi").fill("9.5");
  await page.keyboard.press("Tab");
  await bench.verdict("second");
});

test("the fork's fixpoint takes in the position in round 3", async ({ bench, page }) => {
  await bench.example("games/fork");
  await bench.next(3);
  await expect(bench.caption).not.toContainText("just joined");
  await bench.next();
  await expect(bench.caption).toContainText("Your board has just joined");
  await page.locator(".panes").getByRole("button", { name: "Boards" }).click();
  const boards = bench.pane("Boards");
  await expect(boards.getByRole("img").first()).toHaveAttribute("aria-label", "X.O/.O./..X");
  await expect(boards).toContainText("X is to move, and a1 leads into");
  await expect(bench.pane(/BDD of/).locator("svg.drawing").first()).toContainText("b3");
  await expect(page.locator(".document .label")).toHaveCount(0);
  await page.getByRole("switch", { name: "Values" }).check();
  await expect(page.locator(".game-key")).toContainText("W3 wins in 3 moves");
  await expect(page.locator(".document .label.good")).toHaveText(["W3"]);
});

// Worked out on paper. Black has b3 and b2, and plays c2 beside White's c3.
//   . X O      b3-b2 has 4 pseudo-liberties: a3, a2, b1, c2. The new stone has 1, c1, and takes
//   . X *      c2 from b3-b2, so they merge as 3 + 1. Taking c3 gives 2 more, but 1 true liberty.
//   . . .      The result is symmetric about a1-c3: its orbit has 4 boards, and White's six moves
//              (five points and a pass) pair a3 with c1 and a2 with b1.
test("a capture, an orbit and a folding can be followed at 1024x768", async ({ bench, page }) => {
  await bench.example("games/capture");
  const rows = page.locator(".game-chains tbody tr");
  await expect(rows).toHaveText([/b3 b244/, /c311/]);
  await bench.next();
  await expect(bench.caption).toContainText("c2 starts as its own chain, with count 1");
  await expect(rows).toHaveText([/b3 b233/, /c300/, /c211/]);
  await bench.next();
  await expect(bench.caption).toContainText("3 + 1 = 4");
  await expect(page.locator(".game-chains tr.hover")).toContainText("b3 b2 c2");
  await bench.next();
  await expect(bench.caption).toContainText("The count of c3 is 0, so it is captured");
  await expect(rows).toHaveText([/b3 b2 c265/]);

  const images = [".X./.XX/...", ".../.XX/.X.", ".../XX./.X.", ".X./XX./...", ".X./XX./...", ".../.XX/.X.", ".../XX./.X.", ".X./.XX/..."];
  for (const [index, image] of images.entries()) {
    await bench.next();
    await expect(page.locator(".image.current svg")).toHaveAttribute("aria-label", image);
    await expect(bench.caption).toContainText(index === 0 ? "Zobrist hash" : index < 4 ? "is a new image" : "is the same as");
  }
  await bench.next();
  const hashes = await page.locator(".image code").allTextContents();
  await expect(bench.caption).toContainText(`The orbit has 4 boards. The one with the least hash, ${hashes.sort()[0]}`);

  await bench.next();
  await expect(bench.caption).toContainText("make 7 states");
  for (const left of [6, 5]) {
    await bench.next();
    await expect(bench.caption).toContainText(`flipped about ╱, is the outlined one, so the two merge. ${left} states are left`);
    await expect(page.locator(".panes .node.warn")).toBeInViewport({ ratio: 1 });
  }
  await bench.next();
  await expect(bench.caption).toContainText("7 states have folded into 5");
  await expect(page.locator(".panes .node")).toHaveCount(5);
});

test("an impossible position and an illegal move say why, and the stones stay", async ({ bench, page }) => {
  await bench.example("games/tic-tac-toe");
  await button(page, "Set up").click();
  await point(page, "a3").click();
  await point(page, "b3").click();
  await expect(bench.banner).toContainText("X has 2 and O has 0");
  await expect(shownBoard(page)).toHaveAttribute("aria-label", /XX\.\/\.\.\.\/\.\.\./);

  await bench.example("games/ko");
  await point(page, "d2").click();
  await expect(page.locator(".game-note")).toContainText("Suicide");
  await expect(page.locator(".document .ko")).toHaveCount(1);
  await point(page, "b1").click();
  await expect(page.locator(".game-note")).toHaveText("Ko: you may not take back at once.");
});

test("the computer punishes a mistake, played from the keyboard", async ({ bench, page }) => {
  await bench.open("games", { setup: { position: "X../OO./..X" }, opponent: "O" });
  await shownBoard(page).focus();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(bench.banner).toContainText("O has won");
  await expect(shownBoard(page)).toHaveAttribute("aria-label", /XX\.\/OOO\/\.\.X/);
});

test("SGF goes in and out, and its comments stay out of the page", async ({ bench, page }) => {
  await bench.example("games/cycle");
  await button(page, "Set up").click();
  const buffer = Buffer.from("\ufeff(;GM[1]SZ[3:2]KM[1.5]C[<img src=x onerror=alert(1)>]\r\n;B[ba];W[bb])");
  await page.locator(".document input[type=file]").setInputFiles({ name: "game.sgf", mimeType: "text/plain", buffer });
  await expect(shownBoard(page)).toHaveAttribute("aria-label", /Board \.X\.\/\.O\.,/);
  await expect(page.locator("main img")).toHaveCount(0);
  const download = page.waitForEvent("download");
  await button(page, "Save SGF").click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/SZ\[3:2\]KM\[1\.5\].*;B\[ba\]\s*;W\[bb\]/s);
});

test("a game beyond reach warns first, and Stop gives unknown", async ({ bench, page }) => {
  await bench.open("games", { setup: { game: "go", width: 7, height: 7 } });
  await expect(bench.banner).toContainText("may take minutes");
  await page.getByRole("button", { name: "Keep trying" }).click();
  await expect(bench.banner).toContainText(/States met so far: [1-9]/);
  await page.getByRole("button", { name: "Stop" }).click();
  await bench.verdict("unknown");
});

test("the costs of tic-tac-toe are measured with and without symmetry", async ({ bench, page }) => {
  await bench.open("games", {}, { stage: "costs", step: 1 });
  await expect(page.locator(".game-costs tbody tr").nth(2).locator("b")).toHaveText(["5,478", "765", "5,478", "765"]);
});

test("the boards of a round, and an orbit, are exported as one drawing", async ({ bench, page }) => {
  const exported = async () => {
    await page.locator(".sheet").getByLabel("Export").click();
    const download = page.waitForEvent("download");
    await page.locator(".sheet").getByRole("button", { name: "SVG" }).click();
    return (await readFile(await (await download).path(), "utf8")).match(/class="board /g)?.length;
  };
  await bench.example("games/tic-tac-toe");
  await page.locator(".panes").getByRole("button", { name: "Boards" }).click();
  await expect(page.locator("button.sample")).toHaveCount(8);
  expect(await exported()).toBe(8);
  await page.locator(".stages").getByRole("button", { name: "Orbit" }).click();
  await bench.next();
  await expect(page.locator(".orbit .image:not(.to-come)")).toHaveCount(2);
  expect(await exported()).toBe(2);
});
