// Compiles assembly/ to WASM, embeds it in src/wasm/binary.ts, and compiles src/ to dist/.
// `kernels` stops after the embedding, which is all that the unit tests need.
import { execSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import { bundleBrowser } from "./bundle-browser.mjs";
import { inlineStdlib } from "./inline-stdlib.mjs";
import { joinModules } from "./join.mjs";

const { error } = await asc.main([], { stdout: process.stdout, stderr: process.stderr });
if (error) process.exit(1);
const base64 = readFileSync("build/kernels.wasm", "base64");
writeFileSync("src/wasm/binary.ts", `// Written by scripts/build.mjs.\nexport const BASE64: string = "${base64}";\n`);

if (!process.argv.includes("kernels")) {
  rmSync("dist", { recursive: true, force: true });
  execSync("tsc", { stdio: "inherit" });
  await inlineStdlib();
  await bundleBrowser();
  await joinModules("dist", "dist/joined");
  rmSync("dist/cli", { recursive: true });
}
