// A seeded user who clicks, steps and types at random. The page must never fail, nor an engine.
// `STEPCHECK_ROUNDS=50` runs it at length.
import type { Page } from "@playwright/test";
import { examples } from "../static/build/content.ts";
import { expect, fragment, test } from "./fixtures.ts";
import { unpack } from "./link.ts";

const ROUNDS = Number(process.env["STEPCHECK_ROUNDS"] ?? 1);
const ACTIONS = 120;
const LINKS = 25;
const ODD_VALUES = [0, 1, 255, 65535, 4294967295, -1, 1e300, "", "z99", "中/X", null, [], ["a1", "a1"]];

const failures = (page: Page) => page.locator('#crash[open] pre, [data-state="crashed"]').allTextContents();

/** Every copy of `value` in which one option is odd. */
function spoilt(value: unknown): unknown[] {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return ODD_VALUES;
  return Object.entries(value).flatMap(([name, inner]) => spoilt(inner).map((odd) => ({ ...value, [name]: odd })));
}

/** Acts without waiting for the engine, as half the faults of a page lie in answers that come late. */
function play(page: Page, seed: number) {
  return page.evaluate(async ([seed, actions]) => {
    let state = seed * 7919 + 1;
    const below = (bound: number) => (state = (state * 48271) % 2147483647) % bound;
    const oneOf = <T>(items: ArrayLike<T>) => items[below(items.length || 1)];
    const some = (selector: string) => oneOf(document.querySelectorAll<HTMLInputElement>(`main :is(${selector})`));
    const fire = (target: EventTarget | undefined, event: Event) => target?.dispatchEvent(event);
    const mouse = (type: string, selector: string) => fire(some(selector), new MouseEvent(type, { bubbles: true }));
    const key = (target: EventTarget | undefined, ...keys: string[]) => fire(target, new KeyboardEvent("keydown", { key: oneOf(keys), bubbles: true }));
    const fill = (field: HTMLInputElement | undefined, value: (field: HTMLInputElement) => unknown) => {
      if (field) field.value = String(value(field));
      for (const type of ["input", "change"]) fire(field, new Event(type, { bubbles: true }));
    };
    const moves = [
      () => mouse("click", "button:not(.menu-items *)"),
      () => mouse("click", ".stages button, .banner button"),
      () => mouse("click", ".panes :is(button, tr, li, g), .clickable, [data-point]"),
      () => mouse("mouseenter", ".panes *"),
      () => mouse("click", "input[type=checkbox]"),
      () => key(document, "ArrowRight", "ArrowRight", "ArrowLeft", "End"),
      () => fill(some("input[type=range]"), ({ max }) => below(Number(max) + 1)),
      () => fill(some("input[type=number]"), () => below(5)),
      () => fill(some("input[type=text]"), ({ value }) => value.slice(0, below(value.length + 2)) + oneOf(["", "1", " x", "中"])),
      () => fill(some("select"), (select) => oneOf(select.querySelectorAll("option"))?.value),
      () => below(3) || key(some(".cm-content"), "ArrowDown", "ArrowDown", "Enter", "Delete"),
    ];
    for (let count = 0; count < actions && !document.querySelector('#crash[open], [data-state="crashed"]'); count++) {
      oneOf(moves)?.();
      await new Promise((resolve) => setTimeout(resolve, oneOf([0, 0, 5, 20, 100])));
    }
  }, [seed, ACTIONS] as const);
}

const light = examples().filter(({ heavy }) => !heavy);
for (const name of new Set(light.map(({ bench }) => bench))) {
  const own = light.filter(({ bench }) => bench === name);
  for (let seed = 0; seed < ROUNDS; seed++) {
    const id = own[seed % own.length]?.id ?? "";
    test(`random use of ${id} breaks nothing (seed ${seed})`, async ({ bench, page }) => {
      await bench.example(id, seed % 2 ? "zh" : "en");
      await play(page, seed);
      expect(await failures(page), page.url()).toEqual([]);
    });

    test(`links to ${id} with odd options break nothing (seed ${seed})`, async ({ bench, page }) => {
      await bench.example(id);
      await page.keyboard.press("End");
      await bench.next();
      await page.getByRole("button", { name: "Share" }).click();
      const scenes = spoilt(unpack(await page.getByLabel("Link", { exact: true }).inputValue()));
      await page.keyboard.press("Escape");
      for (let count = 0; count < LINKS; count++) {
        const scene = scenes[((seed * LINKS + count) * 7919) % scenes.length] as object;
        await page.goto(`./?lang=en${fragment(scene)}`);
        await page.waitForTimeout(60);
        expect(await failures(page), JSON.stringify(scene)).toEqual([]);
      }
    });
  }
}
