import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/site.ts";

export default defineConfig({
  testDir: "e2e",
  fullyParallel: true,
  forbidOnly: Boolean(process.env["CI"]),
  workers: 2,
  reporter: "line",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: { viewport: { width: 1024, height: 768 }, locale: "en-GB", serviceWorkers: "block", launchOptions },
});
