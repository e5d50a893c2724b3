// Times an input through the page, as its user meets it: from a click or a key to the paint.
import type { Page } from "@playwright/test";
import { fragment } from "../link.ts";
import type { Input } from "./inputs.ts";

const STEPS_A_STAGE = 4;

/** An input is opened this often, or until that has taken this long. */
const [VISITS, PATIENCE_MILLISECONDS] = [3, 1500];

export interface PageTimes {
  /** One for each time that it was opened. */
  clicks: number[];
  /** NaN where the bench has no editor. */
  key: number;
  step: number;
  task: number;
}

export function timePage(page: Page, { bench, request }: Input): Promise<PageTimes> {
  return page.evaluate(async ([link, steps, visits, patience]) => {
    const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
    const has = (selector: string) => document.querySelector(selector) !== null;
    const until = async (selector: string) => {
      while (!has(selector)) await new Promise(requestAnimationFrame);
    };
    const painted = async (act: () => void) => {
      const began = performance.now();
      act();
      await pause(0);
      await until(".workbench:not(.stale) [data-verdict]");
      // A task queued during a frame runs once that frame is painted.
      await pause(0);
      const taken = performance.now() - began;
      await until('.banner:not([data-state="running"])');
      return taken;
    };
    const laidOut = async (act: () => void) => {
      await pause(20);
      const began = performance.now();
      act();
      await new Promise((resolve) => queueMicrotask(() => queueMicrotask(() => resolve(document.body.offsetHeight))));
      return performance.now() - began;
    };

    let [task, step, opening] = [0, 0, 0];
    const tasks = new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (task = Math.max(task, duration))));
    tasks.observe({ type: "longtask" });
    const clicks: number[] = [];
    while (clicks.length < visits && opening < patience) {
      location.hash = "#/about";
      await pause(100);
      const began = performance.now();
      clicks.push(await painted(() => (location.hash = link)));
      opening += performance.now() - began;
    }
    for (let stage = 0; stage < Math.max(1, document.querySelectorAll(".stages button").length); stage++) {
      document.querySelectorAll<HTMLElement>(".stages button")[stage]?.click();
      await pause(60);
      for (let count = 0; count < steps; count++) {
        step = Math.max(step, await laidOut(() => document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }))));
      }
    }
    // Long enough for the key not to count as part of a burst of typing.
    await pause(400);
    const editor = document.querySelector<HTMLElement>(".document .cm-content");
    editor?.focus();
    const key = editor ? await painted(() => editor.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13 }))) : NaN;
    await pause(50);
    tasks.disconnect();
    return { clicks, key, step, task };
  }, [fragment({ bench, request }), STEPS_A_STAGE, VISITS, PATIENCE_MILLISECONDS] as const);
}
