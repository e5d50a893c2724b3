// Loads the second part of the page's code, in place of the loader that wasm-split writes: that
// one needs the host to know wasm's media type, and cannot go into the single file.
import { initSync } from "trunk/page.js";
import address from "trunk/split_later.wasm";
import { compile } from "./compile.ts";

export function __wasm_split_load_later(callback: number, data: number): void {
  const first = initSync();
  const report = (loaded: boolean): void => { (first.__indirect_function_table.get(callback) as (data: number, loaded: boolean) => void)(data, loaded); };
  compile(address)
    .then((module) => WebAssembly.instantiate(module, { __wasm_split: first }))
    .then(() => { report(true); }, () => { report(false); });
}
