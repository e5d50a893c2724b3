// What every browser test starts from. A test fails if the page logs an error, asks another host
// for anything, or shows a message that has no wording.
import { type Page, test as base, expect } from "@playwright/test";
import { fragment } from "./link.ts";
import { serve } from "./site.ts";

export { expect, fragment };

export class Bench {
  constructor(readonly page: Page) {}

  get banner() { return this.page.locator(".banner"); }
  get timeline() { return this.page.locator(".timeline"); }
  get caption() { return this.page.locator(".caption"); }
  /** Not that of a replay, which may still be closing. */
  get editor() { return this.page.locator(".document .cm-content:not(dialog *)"); }

  pane(title: string | RegExp) {
    return this.page.locator(".pane", { has: this.page.getByRole("heading", { name: title }) });
  }

  async example(id: string, language = "en") {
    await this.page.goto(`./?lang=${language}#/example/${id}`);
    await this.settled();
  }

  async open(bench: string, request: object, view: { stage?: string; step?: number } = {}) {
    await this.page.goto(`./${fragment({ bench, request, view })}`);
    await this.settled();
  }

  async settled() {
    await expect(this.banner).toHaveAttribute("data-state", /done|refused/, { timeout: 100_000 });
    // Yew may pause between the banner and the rest of a render.
    await this.page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)));
  }

  async verdict(word: string | RegExp) {
    await expect(this.banner).toHaveAttribute("data-verdict", word);
  }

  /** Replaces the source, and leaves the editor so that the arrow keys step again. */
  async type(text: string) {
    await this.editor.click();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.editor.blur();
  }

  async next(steps = 1) {
    for (let step = 0; step < steps; step++) await this.page.keyboard.press("ArrowRight");
  }
}

export const test = base.extend<{ bench: Bench; expectedFaults: RegExp | undefined; watchdog: void }, { site: string }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern.
    async ({}, use) => {
      const { url, close } = await serve();
      await use(url);
      close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  bench: ({ page }, use) => use(new Bench(page)),
  expectedFaults: [undefined, { option: true }],
  watchdog: [
    async ({ page, expectedFaults }, use) => {
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url()) && faults.push(request.url()));
      await use();
      expect(faults.filter((fault) => !expectedFaults?.test(fault))).toEqual([]);
      if (!page.isClosed()) expect(await page.locator("body").textContent()).not.toMatch(/⟦[a-z-]+⟧|\{\$\w+\}/);
    },
    { auto: true },
  ],
});
