// `npm run test:browser`: the library's own tests in Chromium, then the built package as a browser user meets it.
import { readdirSync, readFileSync } from "node:fs";
import { playwright } from "@vitest/browser-playwright";
import { defineConfig } from "vitest/config";
import { launchOptions } from "./chromium.mjs";

/** Every test runs in the browser too, unless it imports from Node or lies in one of these folders. */
const NODE_ONLY = /^test.(cli|node|table)\b/;

const portable = readdirSync("test", { recursive: true, encoding: "utf8" })
  .map((path) => `test/${path}`)
  .filter(
    (path) => path.endsWith(".test.ts") && !NODE_ONLY.test(path) && !readFileSync(path, "utf8").includes('"node:'),
  );

const inChromium = {
  // Vite would otherwise find the dependencies one by one, and reload the page in the middle of a test.
  optimizeDeps: { entries: [...portable, "test/browser/worker.ts"] },
  define: { "process.env": {} },
  test: {
    include: [...portable, "test/browser/in-worker.ts"],
    provide: { portable },
    testTimeout: 120_000,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      provider: playwright({ launchOptions }),
      instances: [{ browser: "chromium", name: "library" }],
    },
  },
};

const built = {
  test: { name: "built", include: ["test/browser/*.e2e.ts"], testTimeout: 120_000, hookTimeout: 120_000 },
};

export default defineConfig({ test: { projects: [inChromium, built] } });
