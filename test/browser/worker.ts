// Runs one test file inside a web worker. Vitest's browser mode runs tests only in a page, so this calls its runner.
import { startTests } from "@vitest/runner";
import { getTasks } from "@vitest/runner/utils";

const config = { root: "/", setupFiles: [], sequence: {}, maxConcurrency: 1, testTimeout: 0, hookTimeout: 0 };
// `expect` looks for its settings here.
globalThis.__vitest_worker__ = { config, environment: {} };
// Vitest's server wraps each dynamic import in this, to mock modules.
globalThis.__vitest_browser_runner__ = { wrapDynamicImport: (load) => load() };

self.onmessage = async ({ data: url }) => {
  const tasks = getTasks(await startTests([url], { config, importFile: () => import(/* @vite-ignore */ url) }));
  self.postMessage({
    passed: tasks.filter(({ type, result }) => type === "test" && result?.state === "pass").length,
    failures: tasks.flatMap(({ name, result }) => result?.errors?.map(({ message }) => `${name}: ${message}`) ?? []),
  });
};
