// npm run bench -- [PATTERN] [huge]
// PATTERN, a regular expression, picks groups by name. `huge` adds n = 1e8, which takes 2 GB.
// Each group runs in its own process, so that none inherits another's compiled code or garbage.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { printMachine } from "./measure.mjs";

const args = process.argv.slice(2);
const pattern = args.find((arg) => arg !== "huge") ?? "";
const groups = readdirSync("bench/groups").map((file) => file.replace(/\.mjs$/, ""));
const chosen = groups.filter((name) => new RegExp(pattern).test(name));
if (chosen.length === 0) {
  console.error(`No group matches "${pattern}". The groups are ${groups.join(", ")}.`);
  process.exit(1);
}

printMachine();
for (const name of chosen) execFileSync(process.execPath, [`bench/groups/${name}.mjs`, ...args], { stdio: "inherit" });
