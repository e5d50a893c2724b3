// Rewrites `light-dark()` for browsers before Chrome 123 and Safari 17.5, which esbuild does not.
import type { Plugin } from "esbuild";
import { readFileSync } from "node:fs";

/** A colour, which may be a function such as `var(--ink)`. */
const COLOUR = String.raw`((?:[^(),]|\([^()]*\))+)`;
const LIGHT_DARK = new RegExp(String.raw`light-dark\(${COLOUR},${COLOUR}\)`, "g");

/**
 * tokens.css leaves one of `--light` and `--dark` unset, so that its fallback is used, and makes
 * the other empty, so that it adds nothing.
 */
export const themes: Plugin = {
  name: "themes",
  setup(build): void {
    build.onLoad({ filter: /\.css$/, namespace: "file" }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(LIGHT_DARK, "var(--light, $1) var(--dark,$2)"),
      loader: "css",
    }));
  },
};
