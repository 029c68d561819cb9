// Compiles assembly/ to WASM, embeds it in src/wasm/binary/, and compiles src/ to dist/.
// `wasm` stops after the embedding, which is all that the unit tests need.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import { bundleBrowser } from "./bundle-browser.mjs";
import { trimDeclarations } from "./declarations.mjs";
import { inlineLibraries } from "./inline.mjs";
import { joinModules } from "./join.mjs";
import { copyValibot } from "./valibot.mjs";

// A folder with a main.ts is a module of its own, which only the apps that use it load. It may have its own
// asconfig.json.
const apart = readdirSync("assembly").map((folder) => [folder, `assembly/${folder}/main.ts`]);
const modules = [["core", "assembly/index.ts"], ...apart.filter(([, entry]) => existsSync(entry))];

/**
 * Picks the standard library's exp and log that need no tables, which were a third of the core's gzipped size.
 * The option shrinkLevel would too, but it also holds the optimiser back, and slows a fit by a quarter.
 */
class WithoutTables {
  afterParse() {
    this.program.options.shrinkLevelHint = 1;
  }
}

mkdirSync("src/wasm/binary", { recursive: true });
for (const [name, entry] of modules) {
  const outFile = `build/${name}.wasm`;
  const own = entry.replace("main.ts", "asconfig.json");
  const config = own !== entry && existsSync(own) ? own : "asconfig.json";
  const hooks = { stdout: process.stdout, stderr: process.stderr, transforms: name === "core" ? [WithoutTables] : [] };
  const { error } = await asc.main([entry, "--config", config, "--outFile", outFile], hooks);
  if (error) process.exit(1);
  const text = `export const HEX: string = "${readFileSync(outFile, "hex")}";`;
  writeFileSync(`src/wasm/binary/${name}.ts`, `// Written by scripts/build.mjs.\n${text}\n`);
}

if (!process.argv.includes("wasm")) {
  rmSync("dist", { recursive: true, force: true });
  execSync("tsc", { stdio: "inherit" });
  copyValibot();
  trimDeclarations();
  await inlineLibraries();
  await bundleBrowser();
  await joinModules("dist", "dist/joined");
  rmSync("dist/cli", { recursive: true });
}
