// Trunk's last step: bundles the glue around the wasm modules, and writes the site, the
// single file and the zip. Every asset is named by its content, so versions can never mix.
import { type BuildOptions, build } from "esbuild";
import { zipSync } from "fflate";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { content } from "./content.ts";
import { themes } from "./themes.ts";
import { optimise, splitPage } from "./wasm.ts";

const site = process.env["TRUNK_STAGING_DIR"] ?? "dist";
const release = process.env["TRUNK_PROFILE"] === "release";
const modules = ["page_bg.wasm", "split_later.wasm", "worker_bg.wasm"];
const generated = [...modules, "page.js", "page.wasm", "__wasm_split.js", "worker.js"];
const template = readFileSync(join(site, "index.html"), "utf8").replace(/<link rel="(module)?preload"[^>]*>/g, "");
const icon = `<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(readFileSync("static/icon.svg", "utf8"))}">`;

splitPage(site, release ? "page" : "debug");
writeFileSync(join(site, "__wasm_split.js"), `export * from ${JSON.stringify(resolve("static/glue/later.ts"))};`);
if (release) for (const name of modules) optimise(join(site, name));

const common = {
  bundle: true,
  minify: release,
  charset: "utf8",
  target: ["chrome109", "safari16"],
  logLevel: "error",
  plugins: [content, themes],
  alias: Object.fromEntries(generated.map((name) => [`trunk/${name}`, join(site, name)])),
} satisfies BuildOptions;

async function script(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles } = await build({ ...common, ...options, entryPoints: [entry], write: false });
  return outputFiles.map((file) => file.text).join("");
}

/** How the content security policy names a script that is written into the page. */
const allowed = (code: string): string => `'sha256-${createHash("sha256").update(code).digest("base64")}'`;

const boot = await script("static/glue/boot.ts", { target: "es2015" });

function page(scripts: string, head: string): string {
  const policy = [
    "default-src 'none'",
    `script-src ${scripts} ${allowed(boot)} 'wasm-unsafe-eval'`,
    // The editor, and the drawings, style their own elements.
    "style-src 'self' 'unsafe-inline'",
    "img-src data: blob:",
    "font-src 'self' data:",
    "connect-src 'self' data:",
    "worker-src 'self' blob:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const tags = `<meta http-equiv="Content-Security-Policy" content="${policy}">${icon}<script>${boot}</script>${head}`;
  return template.replace(/<meta name="bundle" ?\/?>/, () => tags);
}

const main = {
  ...common,
  entryPoints: ["static/glue/main.ts"],
  format: "esm",
  outdir: join(site, "assets"),
} satisfies BuildOptions;
const WORKER_SOURCE = JSON.stringify(await script("static/glue/worker.ts"));

async function writeSite(): Promise<void> {
  await build({
    ...main,
    splitting: true,
    entryNames: "[name]-[hash]",
    loader: { ".wasm": "file", ".woff2": "file" },
    define: { WORKER_SOURCE, OFFLINE_CACHE: String(release) },
  });
  const assets = readdirSync(join(site, "assets")).map((name) => `assets/${name}`);
  const asset = (pattern: RegExp): string => assets.find((name) => pattern.test(name)) ?? "";
  const head =
    `<link rel="stylesheet" href="${asset(/main-.*\.css$/)}">` +
    `<link rel="preload" as="fetch" crossorigin href="${asset(/page_bg-.*\.wasm$/)}">` +
    `<script type="module" src="${asset(/main-.*\.js$/)}"></script>`;
  writeFileSync(join(site, "index.html"), page("'self'", head));
  const VERSION = JSON.stringify(createHash("sha256").update(assets.join() + template + boot).digest("hex").slice(0, 12));
  const FILES = JSON.stringify(["./", ...assets]);
  writeFileSync(join(site, "offline.js"), await script("static/glue/offline.ts", { define: { VERSION, FILES } }));
}

async function writeSingleFile(): Promise<void> {
  const { outputFiles } = await build({
    ...main,
    write: false,
    loader: { ".wasm": "dataurl", ".woff2": "dataurl" },
    define: { WORKER_SOURCE, OFFLINE_CACHE: "false" },
  });
  const output = (ending: string): string => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
  // esbuild has escaped `</script`; `<!--` would also change how the element is parsed.
  const code = output(".js").replaceAll("<!--", "\\x3c!--");
  const head = `<style>${output(".css")}</style><script type="module">${code}</script>`;
  writeFileSync(join(site, "stepcheck.html"), page(allowed(code), head));
}

function writeZip(): void {
  const names = ["index.html", "stepcheck.html", "offline.js", ...readdirSync(join(site, "assets")).map((name) => `assets/${name}`)];
  const entries = Object.fromEntries(names.map((name) => [name, readFileSync(join(site, name))]));
  writeFileSync(join(site, "stepcheck-site.zip"), zipSync(entries));
}

await writeSite();
if (release) {
  await writeSingleFile();
  writeZip();
}
for (const name of generated) rmSync(join(site, name));
