// Writes the whole main entry point as one file, for a page that has no bundler.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const { name, version, license } = JSON.parse(readFileSync("package.json", "utf8"));

export const bundleBrowser = () =>
  build({
    entryPoints: ["dist/index.js"],
    outfile: `dist/${name}.min.js`,
    bundle: true,
    minify: true,
    format: "esm",
    banner: {
      js: `/*! ${name} ${version}, ${license}. Contains Valibot (MIT, © Fabian Hiller) and the AssemblyScript loader (Apache-2.0). */`,
    },
  });
