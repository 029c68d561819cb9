// Imported first, it prints the process's peak memory in KiB as it exits.
import { existsSync, readFileSync } from "node:fs";

/** On Linux, maxRSS starts at the parent's. */
const STATUS = "/proc/self/status";

process.on("exit", () => {
  const own = existsSync(STATUS) && readFileSync(STATUS, "utf8").match(/VmHWM:\s*(\d+)/)?.[1];
  console.error(`\n${own || process.resourceUsage().maxRSS}`);
});
