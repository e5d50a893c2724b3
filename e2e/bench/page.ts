// Times an input through the page, as its user meets it: from a click or a key to the paint.
import type { Page } from "@playwright/test";
import { fragment } from "../link.ts";
import type { Input } from "./inputs.ts";

const STEPS_A_STAGE = 6;

export interface PageTimes {
  click: number;
  /** NaN where the bench has no editor. */
  key: number;
  step: number;
  task: number;
}

export function timePage(page: Page, { bench, request }: Input): Promise<PageTimes> {
  return page.evaluate(async ([link, steps]) => {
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
      await pause(30);
      const began = performance.now();
      act();
      await new Promise((resolve) => queueMicrotask(() => queueMicrotask(() => resolve(document.body.offsetHeight))));
      return performance.now() - began;
    };

    location.hash = "#/about";
    await pause(150);
    let [task, step] = [0, 0];
    const tasks = new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (task = Math.max(task, duration))));
    tasks.observe({ type: "longtask" });
    const click = await painted(() => (location.hash = link));
    for (let stage = 0; stage < Math.max(1, document.querySelectorAll(".stages button").length); stage++) {
      document.querySelectorAll<HTMLElement>(".stages button")[stage]?.click();
      await pause(100);
      for (let count = 0; count < steps; count++) {
        step = Math.max(step, await laidOut(() => document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }))));
      }
    }
    // Long enough for the key not to count as part of a burst of typing.
    await pause(500);
    const editor = document.querySelector<HTMLElement>(".document .cm-content");
    editor?.focus();
    const key = editor ? await painted(() => editor.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13 }))) : NaN;
    await pause(50);
    tasks.disconnect();
    return { click, key, step, task };
  }, [fragment({ bench, request }), STEPS_A_STAGE] as const);
}
