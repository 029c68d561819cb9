// Static files on a local port, and a Chromium to open them in, for the tests of one file.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium } from "playwright";
import { type PreviewServer, preview } from "vite";
import { afterAll, afterEach, beforeAll } from "vitest";
import { launchOptions } from "./chromium.mjs";

/** `fill` writes the files into `folder`. */
export function useFiles(fill) {
  const folder = mkdtempSync(join(tmpdir(), "nullsift-site-"));
  let server: PreviewServer;
  beforeAll(async () => {
    await fill(folder);
    server = await preview({ configFile: false, build: { outDir: folder }, preview: { port: 0 }, logLevel: "silent" });
  });
  afterAll(async () => {
    await server?.close();
    rmSync(folder, { recursive: true });
  });
  return { folder, address: (path) => new URL(path, server.resolvedUrls.local[0]).href };
}

export function useSite(fill) {
  const { folder, address } = useFiles(fill);
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch(launchOptions);
  });
  afterAll(() => browser?.close());
  // An open page may go on working, and would slow the next test.
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  /** Opens a page. `errors` collects what it throws or logs as an error, and `requests` what it asks for. */
  async function open(path, options) {
    const page = await browser.newPage(options);
    const [errors, requests] = [[], []];
    page.on("pageerror", ({ message }) => errors.push(message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.context().on("request", (request) => requests.push(request.url()));
    await page.goto(address(path));
    return { page, errors, requests };
  }
  return { folder, open };
}
