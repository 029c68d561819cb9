// Playwright cannot start Debian's Firefox ESR, so Puppeteer drives it.
import { execFileSync } from "node:child_process";
import { defineBrowserProvider } from "@vitest/browser";
import puppeteer from "puppeteer-core";

/** Starts the system's Firefox: the one that $FIREFOX names, or else `firefox-esr` on the path. */
export const launchFirefox = () =>
  puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? execFileSync("which", ["firefox-esr"], { encoding: "utf8" }).trim(),
  });

/** Vitest needs only a page to be opened. The tests report back by themselves. */
export const firefoxProvider = defineBrowserProvider({
  name: "puppeteer",
  providerFactory() {
    let browser;
    return {
      name: "puppeteer",
      supportsParallelism: false,
      getCommandsContext: () => ({}),
      async openPage(_session, url) {
        browser ??= await launchFirefox();
        await (await browser.newPage()).goto(url);
      },
      close: () => browser?.close(),
    };
  },
});
