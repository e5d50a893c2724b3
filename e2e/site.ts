// Serves dist/ from a sub-path, as a static host would, and says how to start Chromium.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const DISABLED = [
  // Chromium would build the address bar's pop-ups for every test, at over a second each time.
  "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup",
  // This list replaces Playwright's own. Of that, these keep the browser steady and off the network.
  "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "PaintHolding", "ThirdPartyStoragePartitioning",
  "AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch",
];

export const launchOptions = {
  executablePath: process.env["CHROMIUM"] ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: [`--disable-features=${DISABLED.join()}`],
};

/** A later path may lie inside an earlier one. `url` is that of the first. */
export async function serve(folder = "dist", paths = ["/course/stepcheck"], headers: Record<string, string> = {}): Promise<{ url: string; close: () => void }> {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    const path = paths.findLast((path) => request.url?.startsWith(path));
    request.url = path === undefined ? "/missing" : request.url?.slice(path.length);
    response.setHeaders(new Headers(headers));
    files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${paths[0]}/`,
    close: () => server.close().closeAllConnections(),
  };
}
