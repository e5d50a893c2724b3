// What the bundler supplies; see ../build/bundle.ts.

declare const WORKER_SOURCE: string;
declare const OFFLINE_CACHE: boolean;

declare module "content:*" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  const address: string;
  export default address;
}

declare module "trunk/page.js" {
  export default function init(options: { module_or_path: Promise<WebAssembly.Module> }): Promise<unknown>;
  /** Once the module has started, this gives its exports. */
  export function initSync(): WebAssembly.Exports & { __indirect_function_table: WebAssembly.Table };
}

declare module "trunk/worker.js" {
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
  export class Engines {
    static open(): Engines;
    obey(order: Uint8Array): void;
    work(): boolean;
  }
}
