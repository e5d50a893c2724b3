// Wasm against native on equal work: the order that the page last sent its worker is obeyed again
// by a worker on its own, and by the same server built natively.
import type { Page } from "@playwright/test";
import { execFileSync } from "node:child_process";

interface Spied {
  lastStart: Uint8Array;
  glue: { spawnWorker(): Worker };
}

/** Call before the page loads. A message's first byte is its variant, in `wire::Order` or `wire::Reply`. */
export async function spyOnOrders(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const [START, post] = [0, Reflect.get(Worker.prototype, "postMessage") as (message: unknown) => void];
    Worker.prototype.postMessage = function (message: unknown) {
      if (message instanceof Uint8Array && message[0] === START) Object.assign(globalThis, { lastStart: message });
      post.call(this, message);
    };
  });
}

/** The best of `runs` on each side, after one that warms it up. */
export async function timeEngine(page: Page, runs: number): Promise<{ native: number; wasm: number }> {
  const { order, times } = await page.evaluate(async (runs) => {
    const [EVENTS, { lastStart, glue }] = [0, globalThis as unknown as Spied];
    location.hash = "#/about";
    const [worker, times] = [glue.spawnWorker(), [] as number[]];
    while (times.length <= runs) {
      const began = performance.now();
      worker.postMessage(lastStart);
      await new Promise((resolve) => (worker.onmessage = ({ data }: MessageEvent<Uint8Array | null>) => data && data[0] !== EVENTS && resolve(data)));
      times.push(performance.now() - began);
    }
    worker.terminate();
    return { order: [...lastStart], times };
  }, runs);
  const native = execFileSync("target/release/examples/time_order", [String(runs + 1)], { input: new Uint8Array(order), encoding: "utf8" });
  return { native: Math.min(...native.trim().split("\n").slice(1).map(Number)), wasm: Math.min(...times.slice(1)) };
}
