// `node --import tsx e2e/bench/screenshot.ts`, after a build: retakes the README's picture.
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../site.ts";

const VIEWPORT = { width: 1280, height: 720 };
/** Each example, its stage counted from 0, and how many steps are taken there. */
const SCENES = [["loops/gcd", 2, 9], ["games/tic-tac-toe", 0, 2]] as const;

const [site, browser] = await Promise.all([serve(), chromium.launch(launchOptions)]);
const images: string[] = [];
for (const [example, stage, steps] of SCENES) {
  const page = await browser.newPage({ serviceWorkers: "block", viewport: VIEWPORT, locale: "en-GB" });
  await page.goto(`${site.url}#/example/${example}`);
  await page.waitForSelector('.banner[data-state="done"]');
  await page.locator(".stages button").nth(stage).click();
  for (let step = 0; step < steps; step++) await page.keyboard.press("ArrowRight");
  await page.mouse.move(0, 0);
  await page.waitForTimeout(2000);
  // The header is shown once.
  const image = await (images.length ? page.locator("main") : page).screenshot();
  images.push(`<img style="display: block" src="data:image/png;base64,${image.toString("base64")}">`);
}
const sheet = await browser.newPage({ viewport: VIEWPORT });
await sheet.setContent(`<body style="margin: 0">${images.join("")}</body>`);
await sheet.screenshot({ path: "docs/screenshot.png", fullPage: true });
await browser.close();
site.close();
