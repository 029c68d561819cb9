// Checks the package as users receive it: lints the tarball, then installs it and the last commit outside the
// checkout, and uses each installation. Run it after a build.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { condaEnvironment } from "../../scripts/conda.mjs";

const MOST_PACKAGES = 15;
const MOST_BYTES = 8e6;
const TYPESCRIPTS = ["5", "7"];

const show = (command, args, cwd) => execFileSync(command, args, { cwd, stdio: "inherit" });
const capture = (command, args, cwd) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
const install = (folder, ...args) => show("npm", ["install", "--no-audit", "--no-fund", ...args], folder);

const runtimes = process.env.NULLSIFT_RUNTIMES ?? "build/runtimes";
const others = condaEnvironment(`${runtimes}/others`, ["deno", "bun"]);
/** The oldest release of each line that `engines` names. */
const oldestNodes = JSON.parse(readFileSync("package.json", "utf8"))
  .engines.node.match(/\d+\.\d+/g)
  .map((version) => condaEnvironment(`${runtimes}/node-${version}`, [`nodejs=${version}`]));

function checkWeight(folder) {
  const packages = capture("npm", ["ls", "--all", "--parseable"], folder).split("\n").length - 1;
  const modules = join(folder, "node_modules");
  const files = readdirSync(modules, { recursive: true }).map((name) => lstatSync(join(modules, name)));
  const bytes = files.reduce((sum, { size, blocks }) => sum + Math.max(size, 512 * blocks), 0);
  console.log(`${packages} packages take ${(bytes / 1e6).toFixed(1)} MB of disk.`);
  assert.ok(packages <= MOST_PACKAGES && bytes <= MOST_BYTES, "the installation is too heavy");
}

function checkLinks(root) {
  const pages = ["README.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)];
  for (const page of pages.filter((name) => name.endsWith(".md"))) {
    const prose = readFileSync(join(root, page), "utf8").replace(/^```.*?^```|`.*?`/gms, "");
    for (const [, link] of prose.matchAll(/\]\((?!https?:)([^)#]+)/g)) {
      assert.ok(existsSync(join(root, dirname(page), link)), `${page} links to ${link}, which is not shipped`);
    }
  }
}

function checkRuntimes(folder) {
  const labels = capture("node", ["app.mjs"], folder);
  assert.equal(capture(`${others}/bin/deno`, ["run", "-A", "app.mjs"], folder), labels, "Deno's labels differ");
  assert.equal(capture(`${others}/bin/bun`, ["app.mjs"], folder), labels, "Bun's labels differ");
  for (const node of oldestNodes.map((prefix) => `${prefix}/bin/node`)) {
    assert.equal(capture(node, ["app.mjs"], folder), labels, `the labels of ${node} differ`);
    assert.equal(capture(node, ["required.cjs"], folder), "01");
  }
  return labels;
}

function checkCommand(folder, labels) {
  const nullsift = (...args) => capture("npx", ["--no", "nullsift", ...args], folder);
  const [header, ...rows] = nullsift("classify", "values.csv", "--noise", "student-t:df=30").split("\n");
  assert.equal(header, "z,signal,lfdr,q_value");
  assert.equal(rows.map((row) => row.split(",")[1]).join(""), labels, "the command's labels are not the library's");
  const parquet = resolve("test/fixtures/files/zstd.parquet");
  assert.match(nullsift("fit", parquet, "--column", "z", "--noise", "normal", "--quiet", "--report", "-"), /<svg /);
}

function checkTypes(folder) {
  const strict = "--noEmit --strict --exactOptionalPropertyTypes --target es2023".split(" ");
  const consumers = [
    [
      "portable.mts",
      "--module",
      "preserve",
      "--lib",
      "es2023,dom,dom.iterable,dom.asynciterable",
      "--typeRoots",
      "none",
    ],
    ["server.mts", "--module", "nodenext", "--lib", "es2023", "--types", "node"],
    ["arrow.mts", "--module", "nodenext", "--skipLibCheck"],
  ];
  for (const version of TYPESCRIPTS) {
    install(folder, `typescript@${version}`, "@types/node@20", "apache-arrow@21");
    for (const consumer of consumers) show("npx", ["--no", "--", "tsc", ...strict, ...consumer], folder);
  }
  console.log(`The types compile on TypeScript ${TYPESCRIPTS.join(" and ")}.`);
}

/** Both of the manual's ways, the second with the very settings that it prints. */
function checkJest(folder) {
  install(folder, "jest@30", "@babel/preset-env@7");
  const jest = "node_modules/jest/bin/jest.js";
  show("node", ["--experimental-vm-modules", jest, "jest/imported"], folder);
  const [settings] = /^\/\/ jest\.config\.js.*?(?=^```)/ms.exec(readFileSync("docs/install.md", "utf8"));
  writeFileSync(join(folder, "jest.config.js"), settings);
  show("node", [jest, "jest/required"], folder);
}

function tryInstall(folder, source) {
  cpSync("test/package/app", folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true }));
  install(folder, "--engine-strict", source);
  checkWeight(folder);
  checkLinks(join(folder, "node_modules/nullsift"));
  checkCommand(folder, checkRuntimes(folder));
  console.log(`Installed from ${source}: the labels agree in Node, Deno, Bun and the command line.`);
  return folder;
}

const outside = mkdtempSync(join(tmpdir(), "nullsift-"));
try {
  const packed = capture("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", outside]);
  const tarball = join(outside, packed.split("\n").at(-1));
  show("npx", ["--no", "--", "publint", "run", "--strict", tarball]);
  show("npx", ["--no", "--", "attw", "--profile", "esm-only", tarball]);
  const installed = tryInstall(join(outside, "from-tarball"), tarball);
  checkTypes(installed);
  checkJest(installed);
  tryInstall(join(outside, "from-git"), `git+${pathToFileURL(".")}`);
} finally {
  rmSync(outside, { recursive: true, force: true });
}
