// The steps between the wasm that Trunk has built and the wasm that is served.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue"];

function run(program: string, ...words: string[]): string {
  return execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/**
 * Cuts the page into what the home page needs and the rest; see app/src/shell/later.rs. The cut
 * must come before wasm-bindgen, where Trunk has no hook, so Trunk's own bindings are replaced.
 */
export function splitPage(folder: string, profile: string): void {
  const { target_directory } = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version=1")) as { target_directory: string };
  run("wasm-split-cli", join(target_directory, "wasm32-unknown-unknown", profile, "page.wasm"), folder, "--out-name=page");
  run("wasm-bindgen", join(folder, "page.wasm"), "--target=web", "--keep-lld-exports", "--no-demangle", "--no-typescript", `--out-dir=${folder}`);
}

/**
 * Higher levels take far longer and gzip no smaller. Functions with like names have like code, and
 * gzip only sees what is near.
 */
export function optimise(module: string): void {
  run("wasm-opt", module, "-O1", "--reorder-functions-by-name", "--strip-debug", ...FEATURES.map((name) => `--enable-${name}`), "-o", module);
}
