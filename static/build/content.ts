// Turns the folders of messages, examples, lessons and styles into modules that the glue can import.
import type { Plugin } from "esbuild";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { course } from "./course.ts";
import { STATIC, files } from "./files.ts";

export interface Example {
  /** `loops/gcd` for the file `examples/loops/010-gcd.toml`. */
  id: string;
  bench: string;
  title: Record<string, string>;
  about: Record<string, string>;
  verdict: string;
  heavy?: boolean;
  request: Record<string, unknown>;
}

export function examples(): Example[] {
  return readdirSync(join(STATIC, "examples")).flatMap((bench) =>
    files(`examples/${bench}`, ".toml").map(
      ({ name, text }) => ({ ...parse(text), id: `${bench}/${name}`, bench }) as Example,
    ),
  );
}

function styles(): string {
  const shared = ["tokens", "base", "shell", "frame", "editor", "draw"];
  const rest = files("styles", ".css").filter(({ name }) => !shared.includes(name));
  return [...shared, ...rest.map(({ name }) => name)].map((name) => `@import "./styles/${name}.css";`).join("\n");
}

function text(path: string): string {
  const [kind, language = ""] = path.split("/");
  switch (kind) {
    case "messages":
      return files(`../words/locales/${language}`, ".ftl").map((file) => file.text).join("\n");
    case "examples":
      return JSON.stringify(examples());
    case "course":
      return JSON.stringify(course());
    default:
      throw new Error(`no content named ${path}`);
  }
}

export const content: Plugin = {
  name: "content",
  setup(build): void {
    build.onResolve({ filter: /^content:/ }, ({ path }) => ({ path: path.slice("content:".length), namespace: "content" }));
    build.onLoad({ filter: /./, namespace: "content" }, ({ path }) =>
      path === "styles"
        ? { contents: styles(), loader: "css", resolveDir: STATIC }
        : { contents: text(path), loader: "text" },
    );
  },
};
