// A smoke test in the system's own Firefox. Playwright drives only its own patched build of
// that, so this test borrows Puppeteer.
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";
import { serve } from "./site.ts";

test("Firefox steps through a loop and solves a game", async () => {
  const executablePath = process.env["FIREFOX"] ?? "/usr/bin/firefox-esr";
  const [site, browser] = await Promise.all([serve(), launch({ browser: "firefox", executablePath, timeout: 90_000 })]);
  try {
    const page = await browser.newPage();
    const attribute = (selector: string, name: string) => page.evaluate((selector, name) => document.querySelector(selector)?.getAttribute(name), selector, name);
    for (const [example, verdict] of [["loops/gcd", "diverges/diverges"], ["games/fork", "first"]] as const) {
      await page.goto(`${site.url}?${example}#/example/${example}`);
      await expect.poll(() => attribute(".banner[data-state=done]", "data-verdict"), { timeout: 60_000 }).toBe(verdict);
      await page.keyboard.press("ArrowRight");
      await expect.poll(() => attribute(".timeline", "data-step")).toBe("1");
    }
  } finally {
    await browser.close();
    site.close();
  }
});
