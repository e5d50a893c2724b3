// Where something cannot be done, the page says why; it is never blank, silent or misleading.
import type { Frame, Page } from "@playwright/test";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, fragment, test } from "./fixtures.ts";
import { unpack } from "./link.ts";
import { serve } from "./site.ts";

const button = (page: Page | Frame, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const notice = (page: Page | Frame) => page.locator("#trouble p:visible").first();
const link = (page: Page) => page.getByRole("dialog").getByLabel("Link", { exact: true });

/** Shows `address` in a frame of a page from another origin: the same host, on another port. */
async function framed(page: Page, address: string, attributes = ""): Promise<Frame> {
  const body = `<link rel="icon" href="data:,"><iframe src="${address}" width="1000" height="720" ${attributes}></iframe>`;
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end(body)).listen(0, "127.0.0.1");
  await once(server, "listening");
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  server.close().closeAllConnections();
  return page.frames()[1] ?? page.mainFrame();
}

async function downloaded(page: Page, click: Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), click]);
  return readFileSync(await download.path(), "utf8");
}

test("it needs nothing that Chrome 109 or Safari 16 lacks", async ({ bench, page }) => {
  await page.addInitScript(`
    for (const [owner, names] of [
      [Promise, "withResolvers try"], [Object, "groupBy"], [Map, "groupBy"], [Array, "fromAsync"], [URL, "canParse parse"],
      [Array.prototype, "toSorted toReversed toSpliced with"], [String.prototype, "isWellFormed toWellFormed"],
      [AbortSignal, "any"], [window, "OffscreenCanvas CompressionStream"], [Navigator.prototype, "storage"],
    ]) for (const name of names.split(" ")) delete owner[name];`);
  await bench.example("loops/gcd");
  await bench.type("while (1) ;");
  await bench.verdict("diverges/diverges");
  await page.locator(".panes").getByRole("button", { name: "Export the drawing" }).first().click();
  expect(await downloaded(page, button(page, "PNG").click())).toMatch(/^.PNG/);
  const styles = readdirSync("dist/assets").filter((name) => name.endsWith(".css")).map((name) => readFileSync(`dist/assets/${name}`, "utf8"));
  // A shadow that is left out does no harm.
  expect(styles.join().match(/light-dark\(|(?<!box-shadow:[^;}]*)color-mix\(|\dlh\b|subgrid/g)).toBeNull();
});

test("the colours follow the system, until the user chooses", async ({ page }) => {
  for (const [colorScheme, usual, chosen] of [["light", "rgb(244, 245, 248)", "rgb(16, 18, 24)"], ["dark", "rgb(16, 18, 24)", "rgb(244, 245, 248)"]] as const) {
    await page.emulateMedia({ colorScheme });
    await page.goto("./");
    await expect(page.locator("body")).toHaveCSS("background-color", usual);
    await button(page, "Light or dark").click();
    await expect(page.locator("body")).toHaveCSS("background-color", chosen);
    await page.evaluate(() => localStorage.clear());
  }
});

test.describe("when the page cannot start", () => {
  test.use({ expectedFaults: /./ });

  for (const [lack, script] of [["WebAssembly", "delete window.WebAssembly"], ["a feature of it", "WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError('no'))"]]) {
    test(`a browser without ${lack} is told so`, async ({ page }) => {
      await page.addInitScript(script ?? "");
      await page.goto("./");
      await expect(notice(page)).toContainText("This browser cannot run it");
    });
  }

  test("a missing file is named", async ({ page }) => {
    const failures = [{ status: 404 }, { contentType: "text/html", body: "<h1>Welcome</h1>" }];
    for (const [pattern, name] of [["page_bg-*", /page_bg/], ["main-*.js", /main/], ["en-*.js", /en-/]] as const) {
      for (const failure of failures) {
        await page.route(`**/assets/${pattern}`, (route) => route.fulfill(failure));
        await page.goto("./");
        await expect(notice(page)).toContainText("could not be downloaded");
        await expect(page.locator("#trouble pre")).toContainText(name);
        await page.unrouteAll();
      }
    }
  });

  test("so are missing engines, a missing editor and missing lessons", async ({ bench, page }) => {
    await page.route(/\/assets\/(worker_bg|editor|course)-/, (route) => route.fulfill({ status: 404 }));
    await page.goto("./");
    await page.getByRole("link", { name: "Find an infinite loop" }).click();
    await expect(bench.banner).toContainText(/The engine failed.*worker_bg/);
    await expect(page.locator(".editor").getByRole("alert")).toContainText("could not be downloaded");
    await page.getByRole("link", { name: "Lessons" }).click();
    await expect(page.locator(".course").getByRole("alert")).toContainText("could not be downloaded");
  });

  test("index.html on a disk points to the single file", async ({ page }) => {
    await page.goto(pathToFileURL(resolve("dist/index.html")).href);
    await expect(notice(page)).toContainText("needs a web server");
    await expect(notice(page).getByRole("link")).toHaveAttribute("href", "stepcheck.html");
  });

  for (const [sandbox, words] of [["", "needs JavaScript"], ["allow-scripts", "in a sandboxed frame"]] as const) {
    test(`a frame with sandbox="${sandbox}" says what it lacks`, async ({ page, site }) => {
      const frame = await framed(page, site, `sandbox="${sandbox}"`);
      await expect(notice(frame)).toContainText(words);
      await expect(notice(frame)).toBeInViewport();
    });
  }
});

test.describe("in a frame from another origin", () => {
  test.use({ expectedFaults: /permissions policy/i });

  test("an exercise is marked even in a sandbox, if the host lets any origin load its files", async ({ page }) => {
    const host = await serve("dist", ["/open"], { "access-control-allow-origin": "*" });
    const frame = await framed(page, `${host.url}#/exercise/hang-digits`, 'sandbox="allow-scripts"');
    await frame.locator(".mono-field input").fill("0");
    await page.keyboard.press("Enter");
    await expect(frame.locator("[data-mark]")).toHaveAttribute("data-mark", "right");
    await expect(frame.getByRole("alert")).toContainText("not being saved");
    host.close();
  });

  test("Copied shows only if the clipboard took the text", async ({ page, site, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    let frame = await framed(page, `${site}#/lessons`);
    await button(frame, "Copy").click();
    await expect(frame.getByRole("alert")).toContainText("did not allow copying");
    await expect(button(frame, "Copied")).toHaveCount(0);
    await expect(frame.getByLabel("Hand-in link")).toBeFocused();

    frame = await framed(page, `${site}#/lessons`, 'allow="clipboard-write"');
    await button(frame, "Copy").click();
    await expect(button(frame, "Copied")).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await frame.getByLabel("Hand-in link").inputValue());
  });
});

test("the single file shares no file:// link, and links to a site once one is named", async ({ bench, page, site }) => {
  await page.goto(`${pathToFileURL(resolve("dist/stepcheck.html")).href}#/example/games/fork`);
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("runs from a file");
  await page.getByLabel("Site").fill("my site");
  await expect(link(page)).toHaveValue(/^#v1\./);
  await expect(page.getByRole("img", { name: /QR code/ })).toHaveCount(0);
  await expect(page.getByLabel("Embed")).toHaveCount(0);
  await page.getByLabel("Site").fill(`${site}#/lessons`);
  await expect(page.getByRole("img", { name: /QR code/ })).toBeVisible();
  await page.goto(await link(page).inputValue());
  await bench.verdict("first");
});

test("an open lecture's address and Share hold all of it, and the place in it", async ({ bench, page, browser }) => {
  const slide = (source: string) => ({ caption: source, scene: { bench: "loops", request: { source } } });
  await page.goto(`./${fragment({ slides: [slide("int first;"), slide("while (1) ;")] })}`);
  await bench.settled();
  await page.keyboard.press("PageDown");
  await bench.verdict("diverges/diverges");
  await bench.type("int detour;");
  await page.reload();
  await expect(bench.editor).toHaveText("int detour;");
  await button(page, "Share").click();
  await expect(page).toHaveURL(await link(page).inputValue());
  expect(unpack(await page.getByLabel("This step alone").inputValue())).toMatchObject({ request: { source: "int detour;" } });

  const other = await (await browser.newContext({ locale: "en-GB" })).newPage();
  await other.goto(page.url());
  await expect(other.locator(".lecture")).toContainText("2 / 2");
  await expect(other.locator(".cm-content")).toHaveText("int detour;");
  await other.keyboard.press("PageUp");
  await expect(other.locator(".cm-content")).toHaveText("int first;");
  await button(other, "End the lecture").click();
  await expect.poll(() => unpack(other.url())).toMatchObject({ request: { source: "int first;" } });
  await other.context().close();
});

test("no tool covers a point of a 9x9 board", async ({ bench, page }) => {
  await bench.open("games", { setup: { game: "go", width: 9, height: 9 } });
  for (const [width, height] of [[1024, 768], [1366, 650], [1920, 1080], [360, 740]] as const) {
    await page.setViewportSize({ width, height });
    if (width < 800) await page.locator(".tabs button").first().click();
    await page.locator(".game-board").hover();
    const covered = () => page.locator(".document [data-point]").evaluateAll((points) => points.filter((point) => {
      point.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { left, top, width, height } = point.getBoundingClientRect();
      return [0.2, 0.8].some((part) => document.elementFromPoint(left + part * width, top + part * height) !== point);
    }).map((point) => point.getAttribute("data-point")));
    await expect.poll(covered, `${width}x${height}`).toEqual([]);
  }
});

test("Export DOT holds both sides of a comparison, and names its limit", async ({ bench, page }) => {
  await bench.open("bdds", { task: "compare", source: "a & b", other: "c | !c" });
  const dot = await downloaded(page, button(page, "Export DOT").click());
  const labels = dot.split("subgraph").slice(1).map((cluster) => [...cluster.matchAll(/label="(.*?)"/g)].map(([, label]) => label).join(" "));
  expect(labels).toEqual(["f 0 1 b a", "g 1"]);

  const numbers = [...Array(16).keys()];
  await bench.open("bdds", { source: numbers.map((n) => `a${n} & b${n}`).join(" | "), order: numbers.map((n) => `a${n}`) });
  await expect(bench.banner).toContainText("131,072 nodes");
  await button(page, "Export DOT").click();
  await expect(page.getByRole("alert")).toContainText("the limit is 100,000 nodes");
});

test("a dialog gives the focus back, however it closes", async ({ bench, page }) => {
  await bench.example("loops/gcd");
  for (const name of ["Share", "Lecture", "Set as exercise", /^Replay/]) {
    for (const close of [() => page.keyboard.press("Escape"), () => button(page, "Close").click()]) {
      await button(page, name).first().press("Enter");
      await expect(page.getByRole("dialog")).toBeVisible();
      await close();
      await expect(page.getByRole("dialog")).toHaveCount(0);
      await expect(button(page, name).first()).toBeFocused();
    }
  }
  await button(page, "Lecture").press("Enter");
  await button(page, "Bookmark this step").click();
  await page.getByRole("dialog").getByRole("button", { name: "Share" }).click();
  await expect(link(page)).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(button(page, "Lecture")).toBeFocused();
});

test("Page Down scrolls a lesson, wherever the focus is", async ({ page }) => {
  await page.setViewportSize({ width: 1024, height: 300 });
  const scrolled = () => page.locator("main").evaluate((main) => main.scrollTop);
  const expectScrolling = async () => {
    await page.keyboard.press("PageDown");
    await expect.poll(scrolled).toBeGreaterThan(20);
    await expect(async () => {
      await page.keyboard.press("PageUp");
      expect(await scrolled()).toBe(0);
    }).toPass();
  };
  await page.goto("./#/lessons/stuck");
  await expect(page.locator(".choice").first()).toBeAttached();
  await expectScrolling();
  await button(page, "Light or dark").click();
  await expectScrolling();
  await page.locator(".choice").first().press("Enter");
  await page.locator(".bench").first().evaluate((bench: HTMLElement) => {
    bench.focus();
    document.querySelector("main")?.scrollTo(0, 0);
  });
  await expectScrolling();
  await expect(page.locator(".timeline").first()).toHaveAttribute("data-step", "0");
});
