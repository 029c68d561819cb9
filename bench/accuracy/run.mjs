// npm run bench:accuracy -- [PATTERN] [SEED]
// PATTERN, a regular expression, picks leagues by name.
import { execFileSync } from "node:child_process";

const LEAGUES = { plain: "league.mjs", rough: "rough.mjs", side: "side/run.mjs", scan: "scan/run.mjs" };

const [pattern = "", seed = "open"] = process.argv.slice(2);
const chosen = Object.keys(LEAGUES).filter((name) => new RegExp(pattern).test(name));
if (chosen.length === 0) {
  console.error(`No league matches "${pattern}". The leagues are ${Object.keys(LEAGUES).join(", ")}.`);
  process.exit(1);
}
for (const name of chosen)
  execFileSync(process.execPath, [`bench/accuracy/${LEAGUES[name]}`, seed], { stdio: "inherit" });
