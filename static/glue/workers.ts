// Starts the workers that run the engines; worker.ts is the code inside them.
import address from "trunk/worker_bg.wasm";
import { compile } from "./compile.ts";

const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
/** Compiled once, so that replacing a stopped worker costs only its instantiation. */
let engines: Promise<WebAssembly.Module> | undefined;
let onCompiled: () => void;

export const enginesCompiled = new Promise<void>((resolve) => { onCompiled = resolve; });

export function spawnWorker(): Worker {
  const worker = new Worker(script);
  // Text from a worker is the cause of its death. Nobody listens to a worker that is kept ready,
  // so a dead one repeats the cause in answer to every order.
  const tell = (cause: string): void => { worker.dispatchEvent(new MessageEvent("message", { data: cause })); };
  worker.addEventListener("message", ({ data }: MessageEvent<unknown>) => {
    if (typeof data === "string") worker.postMessage = (): void => { setTimeout(tell, 0, data); };
  });
  worker.addEventListener("error", (event: Event) => { tell(event instanceof ErrorEvent ? event.message : "Worker"); });
  engines ??= compile(address);
  engines
    .then((module) => {
      worker.postMessage(module);
      onCompiled();
    })
    .catch((error: unknown) => {
      engines = undefined;
      tell(String(error));
    });
  return worker;
}
