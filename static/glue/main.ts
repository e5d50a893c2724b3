// The page's entry: offers the Rust side what only JavaScript can do, then starts it.
import "content:styles";
import examples from "content:examples";
import init from "trunk/page.js";
import pageAddress from "trunk/page_bg.wasm";
import workerAddress from "trunk/worker_bg.wasm";
import { compile } from "./compile.ts";
import { exportDrawing, save } from "./download.ts";
import type { Editor, EditorOptions } from "./editor.ts";

let engines: Promise<WebAssembly.Module> | undefined;
const { promise: enginesCompiled, resolve: onEnginesCompiled } = Promise.withResolvers<WebAssembly.Module>();
const workerScript = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

/** Compiled once, so that replacing a stopped worker costs only its instantiation. */
function compileEngines(): Promise<WebAssembly.Module> {
  engines ??= compile(workerAddress);
  return engines;
}

const glue = {
  examples: (): string => examples,

  course: async (): Promise<string> => (await import("content:course")).default,

  async messages(language: string): Promise<string> {
    return (await (language === "zh" ? import("content:messages/zh") : import("content:messages/en"))).default;
  },

  spawnWorker(): Worker {
    const worker = new Worker(workerScript);
    compileEngines().then(
      (module) => {
        worker.postMessage(module);
        onEnginesCompiled(module);
      },
      (error: unknown) => {
        engines = undefined;
        worker.dispatchEvent(new MessageEvent("message", { data: String(error) }));
      },
    );
    return worker;
  },

  async createEditor(parent: HTMLElement, options: string, ...hooks: EditorOptions["hooks"]): Promise<Editor> {
    const { Editor } = await import("./editor.ts");
    return new Editor(parent, { ...(JSON.parse(options) as EditorOptions), hooks });
  },

  crash(cause: string): void {
    console.error(cause);
    const notice = document.querySelector<HTMLDialogElement>("#crash");
    notice?.querySelector("pre")?.append(cause);
    notice?.showModal();
  },

  exportDrawing,
  save: (name: string, text: string): void => { save(name, new Blob([text], { type: "text/plain" })); },
};

Object.assign(globalThis, { glue });
await init({ module_or_path: compile(pageAddress) });

if (OFFLINE_CACHE && "serviceWorker" in navigator) {
  // Storing the whole site waits for the engines, so as not to slow their download. Where it is
  // not allowed, as in a sandboxed frame, the page simply needs the network.
  enginesCompiled.then(() => navigator.serviceWorker.register("offline.js")).catch(console.info);
}
