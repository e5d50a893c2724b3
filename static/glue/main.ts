// The page's entry: offers the Rust side what only JavaScript can do, then starts it.
import "content:styles";
import examples from "content:examples";
import init from "trunk/page.js";
import pageAddress from "trunk/page_bg.wasm";
import { DownloadError, compile } from "./compile.ts";
import { exportDrawing, save } from "./download.ts";
import type { Editor, EditorOptions } from "./editor.ts";
import "./reload.ts";
import { enginesCompiled, spawnWorker } from "./workers.ts";

let persistent: Promise<boolean> | undefined;

/** Browsers leave out some of their features on plain HTTP, and refuse them in some frames. */
async function attempt(request: () => Promise<unknown>): Promise<boolean> {
  try {
    return (await request()) !== false;
  } catch {
    return false;
  }
}

const isPersistent = (): Promise<boolean> => (persistent ??= attempt(() => navigator.storage.persist()));

const glue = {
  examples: (): string => examples,

  course: async (): Promise<string> => (await import("content:course")).default,

  async messages(language: string): Promise<string> {
    return (await (language === "zh" ? import("content:messages/zh") : import("content:messages/en"))).default;
  },

  spawnWorker,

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

  /** boot.ts hears of it. */
  cannotStart(cause: unknown): void {
    reportError(new DownloadError(String(cause)));
  },

  isPersistent,
  askToPersist: isPersistent,
  copy: (text: string): Promise<boolean> => attempt(() => navigator.clipboard.writeText(text)),
  exportDrawing,
  save: (name: string, contents: string | Uint8Array<ArrayBuffer>): void => { save(name, new Blob([contents], { type: "text/plain" })); },
  decode: (bytes: Uint8Array, encoding: string): string => new TextDecoder(encoding).decode(bytes),
};

Object.assign(globalThis, { glue });
await init({ module_or_path: compile(pageAddress) });

if (OFFLINE_CACHE && "serviceWorker" in navigator) {
  // Storing the whole site waits for the engines, so as not to slow their download. Where it is
  // not allowed, as in a sandboxed frame, the page simply needs the network.
  enginesCompiled.then(() => navigator.serviceWorker.register("offline.js")).catch(console.info);
}
