#!/usr/bin/env node
import { removeTemporaries } from "../io/node/temporary.js";
import { withFlags } from "./advice.js";
import { createProgram } from "./program.js";
import { endProgress, say } from "./terminal.js";

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.once(signal, () => {
    endProgress();
    removeTemporaries();
    // With this listener gone, the signal ends the process as the shell expects.
    process.kill(process.pid, signal);
  });
}
// Nobody is left to tell if standard error closes.
process.stderr.on("error", () => {});

try {
  await createProgram().parseAsync();
} catch (error) {
  endProgress();
  // A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
  const closed = ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code === "EPIPE";
  if (!closed) say(`nullsift: ${error instanceof Error ? withFlags(error.message) : error}`);
  // Standard input may still be open, and would keep the process alive.
  process.stderr.write("", () => process.exit(closed ? 0 : 1));
}
