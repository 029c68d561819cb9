import { execFileSync } from "node:child_process";

/** How to start the system's Chromium: the one that $CHROMIUM names, or else the one on the path. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
};
