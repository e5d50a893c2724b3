// Serves dist/ from a sub-path, as a static host would, and says how to start Chromium.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const SUB_PATH = "/course/stepcheck";

export const launchOptions = {
  executablePath: process.env["CHROMIUM"] ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
};

export async function serve(folder = "dist"): Promise<{ url: string; close: () => void }> {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    request.url = request.url?.startsWith(SUB_PATH) ? request.url.slice(SUB_PATH.length) : "/missing";
    files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}/`,
    close: () => server.close().closeAllConnections(),
  };
}
