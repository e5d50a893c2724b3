// The page away from a desk: offline, from a file, in a frame, on a phone, and without a mouse.
import { AxeBuilder } from "@axe-core/playwright";
import { unzipSync } from "fflate";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "./fixtures.ts";
import { serve } from "./site.ts";

const BENCHES = ["loops", "bugs", "proofs", "run", "games", "models", "bdds", "sat"];

/** Unpacks the site's zip, in place of what was there. A later `release` has other names for all its assets. */
function deploy(folder: string, release = ""): void {
  const rename = (text: string) => text.replace(/-([A-Z0-9]{8}\.(js|css|wasm|woff2))/g, `-${release}$1`);
  rmSync(join(folder, "assets"), { recursive: true, force: true });
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync("dist/stepcheck-site.zip")))) {
    const text = rename(Buffer.from(bytes).toString());
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, rename(name)), /\.(wasm|woff2)$/.test(name) ? bytes : text);
  }
}

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("after a new release an open tab goes on working, and a reload gets the new one", async ({ bench, page }, info) => {
    deploy(info.outputDir);
    const host = await serve(info.outputDir);
    await page.goto(host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    deploy(info.outputDir, "NEXT");
    await page.getByRole("button", { name: "中文" }).click();
    await page.getByRole("link", { name: "循环", exact: true }).click();
    await bench.type("int mine = 1;");
    await bench.verdict("terminates/terminates");
    await page.reload();
    await expect(page.locator("script[src]")).toHaveAttribute("src", /-NEXT/);
    await expect(bench.editor).toContainText("mine");
    await bench.verdict("terminates/terminates");
    host.close();
  });

  test("the host's other files in assets/ are left to the host", async ({ page }, info) => {
    deploy(info.outputDir);
    writeFileSync(join(info.outputDir, "assets/syllabus.html"), '<link rel="icon" href="data:,"><img src="logo.svg">');
    writeFileSync(join(info.outputDir, "assets/logo.svg"), readFileSync("static/icon.svg"));
    const host = await serve(info.outputDir);
    await page.goto(host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    const answered: boolean[] = [];
    page.on("response", (response) => /syllabus|logo/.test(response.url()) && answered.push(response.fromServiceWorker()));
    await page.goto(`${host.url}assets/syllabus.html`);
    expect(answered).toEqual([false, false]);
    host.close();
  });

  test("the zip works from a plain server, and after one visit without it", async ({ bench, page }, info) => {
    deploy(info.outputDir);
    const host = await serve(info.outputDir);
    await page.goto(host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    host.close();
    await page.goto(`${host.url}?lang=zh#/example/loops/gcd`);
    await bench.verdict("diverges/diverges");
    await expect(bench.editor).toContainText("while");
  });
});

test("the single file works from file://", async ({ bench, page }) => {
  await page.goto(`${pathToFileURL(resolve("dist/stepcheck.html")).href}#/example/loops/gcd`);
  await bench.verdict("diverges/diverges");
  await bench.type("int main(void) { return 0; }");
  await bench.verdict("terminates/terminates");
});

test("the embed snippet works in another page", async ({ bench, page }) => {
  await bench.example("games/fork");
  await page.getByRole("button", { name: "Share" }).click();
  const snippet = await page.getByLabel("Embed").inputValue();
  await page.route("**/slides.html", (route) => route.fulfill({ contentType: "text/html", body: `<link rel="icon" href="data:,"><h1>Slides</h1>${snippet}` }));
  await page.goto("./slides.html");
  const frame = page.frameLocator("iframe");
  await expect(frame.locator(".banner")).toHaveAttribute("data-verdict", "first");
  await expect(frame.getByRole("link", { name: "Lessons" })).toHaveCount(0);
  await frame.getByRole("button", { name: /Next step/ }).click();
  await expect(frame.locator(".timeline")).toHaveAttribute("data-step", "1");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("panes are tabs, and nothing is wider than the screen", async ({ bench, page }) => {
    for (const name of BENCHES) {
      await page.goto(`./?${name}#/${name}`);
      await bench.settled();
      await page.locator(".tabs button").nth(1).tap();
      await expect(page.locator(".pane:visible")).toHaveCount(1);
      expect(await page.locator("main").evaluate((main) => main.scrollWidth), name).toBeLessThanOrEqual(360);
    }
  });

  test("a row of symbols types into the editor", async ({ bench, page }) => {
    await bench.open("loops", { source: "while (1)" });
    await bench.editor.tap();
    await page.keyboard.press("End");
    await page.locator(".editor-symbols button", { hasText: ";" }).tap();
    await bench.verdict("diverges/diverges");
  });
});

test("the keyboard alone reaches an example, passes the editor, and steps", async ({ bench, page }) => {
  const tabTo = async (selector: string) => {
    await expect(page.locator(selector)).toBeVisible();
    for (let presses = 0; presses < 80 && !(await page.locator(`${selector}:focus`).count()); presses++) await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
  };
  await page.goto("./");
  await tabTo(".hero .primary");
  await bench.settled();
  await expect(bench.editor).toBeVisible();
  await tabTo(".transport .primary");
  await expect(bench.timeline).toHaveAttribute("data-step", "1");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ bench, page }) => {
    await page.emulateMedia({ colorScheme });
    const findings: string[] = [];
    for (const path of ["", ...BENCHES, "lessons", "backup", "glossary", "about"]) {
      await page.goto(`./?${path}#/${path}`);
      await (BENCHES.includes(path) ? bench.settled() : page.getByRole("heading", { level: 1 }).waitFor());
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      findings.push(...serious.flatMap(({ id, nodes }) => nodes.map((node) => `${path}: ${id}: ${node.target.join()}`)));
    }
    expect(findings).toEqual([]);
  });
}

test("the home page works before the rest has arrived, and keeps what was done on it", async ({ bench, page }) => {
  const held: (() => Promise<void>)[] = [];
  await page.route("**/split_later-*", (route) => void held.push(() => route.continue()));
  await page.goto("./");
  await page.locator(".shelf header button").first().click();
  const cards = await page.locator(".card").count();
  await held[0]?.();
  await page.getByRole("button", { name: "Lecture" }).click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await expect(page.locator(".card")).toHaveCount(cards);

  await page.reload();
  await page.locator(".card").first().click();
  await expect(page.getByRole("status")).toHaveText("Loading…");
  await held[1]?.();
  await bench.verdict("diverges/diverges");
});

test("a failed download is named, and the next click tries again", async ({ bench, page }) => {
  await page.route("**/split_later-*", (route) => route.fulfill({ body: "cut short" }), { times: 1 });
  await page.goto("./#/example/loops/gcd");
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await page.getByRole("link", { name: "Games", exact: true }).click();
  await bench.settled();
  await expect(page.getByRole("alert")).toHaveCount(0);
});
