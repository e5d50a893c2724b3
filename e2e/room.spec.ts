// Sharing out the screen: filling, folding, comparing and presenting.
import { expect, test } from "./fixtures.ts";
import { unpack } from "./link.ts";

test("a link keeps a filled pane, a folded editor and a comparison", async ({ bench, page }) => {
  const reloadOnce = async (view: object) => {
    await expect.poll(() => page.url().includes("#v1.") && unpack(page.url())).toMatchObject({ view });
    await page.reload();
  };
  await bench.example("loops/first");
  await bench.pane("Loops").getByLabel("Fill the bench").click();
  await reloadOnce({ filled: true });
  await expect(page.locator(".pane")).toHaveCount(1);
  await expect(bench.pane("Loops")).toBeVisible();
  await expect(bench.editor).toBeHidden();

  await page.getByLabel("Bring the other panes back").click();
  await page.getByLabel("Fold the source away").click();
  await reloadOnce({ folded: true });
  await expect(page.locator(".pane")).toHaveCount(2);
  await expect(bench.editor).toBeHidden();

  await page.getByLabel("Fold the source away").click();
  await page.getByRole("button", { name: "Compare" }).click();
  await page.locator(".benches > .bench .cm-content").fill("int main(void) { return 0; }");
  await reloadOnce({ pinned: {} });
  await expect(bench.banner.first()).toHaveAttribute("data-verdict", "diverges/diverges");
  await expect(bench.banner.last()).toHaveAttribute("data-verdict", "terminates/terminates");
});

test("a folded editor comes back to show a refusal", async ({ bench }) => {
  await bench.open("loops", { source: "while (" }, { folded: true } as object);
  await expect(bench.editor).toBeVisible();
});

test("Present survives a reload, and nothing gives the verdict away until it is revealed", async ({ bench, page }) => {
  await bench.example("bugs/off-by-one");
  await page.getByRole("button", { name: "Present" }).click();
  await page.reload();
  await bench.settled();
  await page.getByRole("button", { name: "Properties" }).click();
  await expect(page.locator(".pane.open")).toContainText("Hidden until");
  await expect(page.locator(".stages button").last()).toContainText("Result");
  await expect(page.locator(".options")).toBeHidden();
  await page.getByRole("button", { name: "Reveal the answer" }).click();
  await expect(page.locator(".pane.open .badge.bad")).toBeVisible();
  await expect(page.locator(".stages button").last()).toContainText("Counterexample");
  await page.getByLabel("Show the options").click();
  await expect(page.locator(".options")).toBeVisible();
});

test("a stage that was clicked does not look selected once stepping has left it", async ({ bench, page }) => {
  await bench.example("games/fork");
  const orbit = page.locator(".stages").getByRole("button", { name: "Orbit" });
  await orbit.click();
  await page.keyboard.press("ArrowLeft");
  await expect(bench.timeline).toHaveAttribute("data-stage", "strategy");
  await expect(orbit).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
  await expect(orbit).toHaveCSS("outline-style", "none");
});
