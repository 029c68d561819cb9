// `npm run test:browser` and `test:firefox`: the library's own tests in the browser, then the built package as a browser user meets it.
import { readdirSync, readFileSync } from "node:fs";
import { playwright } from "@vitest/browser-playwright";
import { defineConfig } from "vitest/config";

/** Every test runs in the browser too, unless it imports from Node or lies in one of these folders. */
const NODE_ONLY = /^test.(cli|io.node|io.table)\b/;

const portable = readdirSync("test", { recursive: true, encoding: "utf8" })
  .map((path) => `test/${path}`)
  .filter(
    (path) => path.endsWith(".test.ts") && !NODE_ONLY.test(path) && !readFileSync(path, "utf8").includes('"node:'),
  );

const BROWSERS = {
  chromium: async () => [playwright({ ...(await import("./chromium.mjs")) }), "test/browser/*.e2e.ts"],
  firefox: async () => [(await import("./firefox.mjs")).firefoxProvider, "test/browser/*.firefox.ts"],
};

const library = (browser, provider) => ({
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
      provider,
      instances: [{ browser, name: "library" }],
    },
  },
});

const built = (files) => ({ test: { name: "built", include: [files], testTimeout: 120_000, hookTimeout: 120_000 } });

export default defineConfig(async ({ mode }) => {
  const [provider, files] = await BROWSERS[mode]();
  return { test: { projects: [library(mode, provider), built(files)] } };
});
