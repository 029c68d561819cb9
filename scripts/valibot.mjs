// Valibot's package is 1.9 MB, since it holds six forms of one module. This puts one form into dist in its place,
// unchanged, so that a bundler can still prune it.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix, sep } from "node:path";

const FOLDER = "node_modules/valibot";

export function copyValibot() {
  for (const name of readdirSync("dist", { recursive: true }).filter((name) => /\.[jt]s$/.test(name))) {
    const up = posix.relative(posix.dirname(name.replaceAll(sep, "/")), ".") || ".";
    const text = readFileSync(`dist/${name}`, "utf8");
    writeFileSync(`dist/${name}`, text.replaceAll('from "valibot"', `from "${up}/valibot.js"`));
  }
  copyFileSync(`${FOLDER}/dist/index.mjs`, "dist/valibot.js");
  copyFileSync(`${FOLDER}/dist/index.d.mts`, "dist/valibot.d.ts");
  copyFileSync(`${FOLDER}/LICENSE.md`, "dist/valibot.LICENSE.txt");
}
