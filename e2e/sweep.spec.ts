// Every example and stage, on a projector, in an embed and on a phone.
import type { Page } from "@playwright/test";
import { examples } from "../static/build/content.ts";
import { expect, test } from "./fixtures.ts";
import { lookThrough } from "./legibility.ts";

/** The steps of a stage that are looked at, as shares of its length. `STEPCHECK_ROUNDS` adds more. */
const SHARES = process.env["STEPCHECK_ROUNDS"] ? [0, 0.25, 0.5, 0.75, 1] : [0.6];

async function sweep(page: Page, room: string, width: number, height: number, smallest: number): Promise<string[]> {
  await page.setViewportSize({ width, height });
  return (await page.evaluate(lookThrough, [smallest, SHARES] as const)).map((fault) => `${room}, ${fault}`);
}

for (const { id } of examples()) {
  test(`${id} can be read in a hall, in an embed and on a phone`, async ({ bench, page }) => {
    await bench.example(id);
    const found = await sweep(page, "phone", 360, 740, 12);
    await page.getByRole("button", { name: "Present" }).click();
    found.push(...await sweep(page, "1024x768", 1024, 768, 16), ...await sweep(page, "1280x720", 1280, 720, 16));
    await page.getByRole("button", { name: "Present" }).click();
    await page.goto(`./?embed#/example/${id}`);
    await bench.settled();
    found.push(...await sweep(page, "embed", 960, 600, 12));
    expect(found).toEqual([]);
  });
}
