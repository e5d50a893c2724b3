// Hands the page's orders to the engines, and lets new ones in between slices of work.
import init, { Engines } from "trunk/worker.js";

/** Wasm memory never shrinks, so past this the worker asks not to be reused. */
const RETIRE_BYTES = 192 << 20;

const orders: Uint8Array[] = [];
const turn = new MessageChannel();
let running: { engines: Engines; memory: WebAssembly.Memory } | undefined;
let scheduled = false;

function schedule(): void {
  if (!scheduled) turn.port2.postMessage(null);
  scheduled = true;
}

function crash(error: unknown): void {
  running = undefined;
  postMessage(String(error));
}

turn.port1.onmessage = (): void => {
  scheduled = false;
  if (!running) return;
  try {
    for (const order of orders.splice(0)) running.engines.obey(order);
    if (running.engines.work()) schedule();
    else if (running.memory.buffer.byteLength > RETIRE_BYTES) postMessage(null);
  } catch (error) {
    crash(error);
  }
};

onmessage = ({ data }: MessageEvent<Uint8Array | WebAssembly.Module>): void => {
  if (data instanceof Uint8Array) {
    orders.push(data);
    schedule();
  } else {
    init({ module_or_path: data }).then(({ memory }) => {
      running = { engines: Engines.open(), memory };
      schedule();
    }, crash);
  }
};
