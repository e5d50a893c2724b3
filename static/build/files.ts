import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

export const STATIC = join(import.meta.dirname, "..");

/** The files of a folder, named from `static/`, in the order of their names. */
export function files(folder: string, ending: string): { name: string; text: string }[] {
  return readdirSync(join(STATIC, folder))
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => ({
      name: name.slice(0, -ending.length).replace(/^\d+-/, ""),
      text: readFileSync(join(STATIC, folder, name), "utf8"),
    }));
}
