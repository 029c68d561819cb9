// Checks the package as users receive it: lints the tarball, then installs it and the last commit outside the
// checkout, and uses each installation. Run it after a build.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { condaEnvironment } from "./conda.mjs";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const entries = Object.keys(manifest.exports)
  .filter((entry) => !entry.endsWith(".json"))
  .map((entry) => entry.replace(".", manifest.name));

const APP = `
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { fit, kde, studentT } from "nullsift";
import { laws, mixture } from "nullsift/simulate";

for (const entry of ${JSON.stringify(entries)}) assert.ok(Object.keys(await import(entry)).length > 0, entry);
const noise = laws.studentT({ df: 30 });
const { values } = mixture({ noise, signal: laws.normal({ mean: 5, sd: 1 }), noiseShare: 0.9 }).sample(5000);
const model = fit(values, { noise: studentT({ df: 30 }) });
assert.ok(Math.abs(model.noiseShare - 0.9) < 0.03, "noise share " + model.noiseShare);
assert.equal(fit(values, { noise: noise.model() }).noiseShare, model.noiseShare);
assert.ok(Math.abs(kde(values).density(0) - 0.36) < 0.04);
writeFileSync("values.csv", "z\\n" + values.join("\\n") + "\\n");
console.log(model.classify(values).join(""));
`;

const show = (command, args, cwd) => execFileSync(command, args, { cwd, stdio: "inherit" });
const capture = (command, args, cwd) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();

const runtimes = condaEnvironment(process.env.NULLSIFT_RUNTIMES ?? "build/runtimes", ["deno", "bun"]);

function tryInstall(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  writeFileSync(join(folder, "app.js"), APP);
  show("npm", ["install", "--no-audit", "--no-fund", source], folder);
  const labels = capture("node", ["app.js"], folder);
  assert.equal(capture(`${runtimes}/bin/deno`, ["run", "-A", "app.js"], folder), labels, "Deno's labels differ");
  assert.equal(capture(`${runtimes}/bin/bun`, ["app.js"], folder), labels, "Bun's labels differ");
  const table = capture("npx", ["--no", "nullsift", "classify", "values.csv", "--noise", "student-t:df=30"], folder);
  const [header, ...rows] = table.split("\n");
  assert.equal(header, "z,signal,lfdr,q_value");
  assert.equal(rows.map((row) => row.split(",")[1]).join(""), labels, "the command's labels are not the library's");
  console.log(
    `Installed from ${source}: ${entries.length} entry points load, and ${rows.length} labels agree in Node, Deno and Bun.`,
  );
}

const outside = mkdtempSync(join(tmpdir(), "nullsift-"));
try {
  const packed = capture("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", outside]);
  const tarball = join(outside, packed.split("\n").at(-1));
  show("npx", ["--no", "--", "publint", "run", "--strict", tarball]);
  show("npx", ["--no", "--", "attw", "--profile", "esm-only", tarball]);
  tryInstall(join(outside, "from-tarball"), tarball);
  tryInstall(join(outside, "from-git"), `git+${pathToFileURL(".")}`);
} finally {
  rmSync(outside, { recursive: true, force: true });
}
