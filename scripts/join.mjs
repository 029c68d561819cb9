// Joins the modules into a few files, for the command line and for the "node" condition of package.json's exports.
// Node spends far longer finding and linking a hundred small modules than running them. Bundlers still get the small
// ones, which they prune better. All entry points are built together, so that they share one copy of each class.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { notices } from "./notices.mjs";

const ENTRIES = {
  index: "index",
  simulate: "simulate/index",
  report: "report/index",
  table: "io/table/index",
  node: "io/node/index",
  worker: "io/node/worker",
  cli: "cli/main",
};
/** Every import of the library, or every run of the command line, needs these, and mostly a small part of them. */
const INLINED = ["valibot", "d3-array", "papaparse"];

/** `from` is dist or src. `outdir` lies two folders below the root, as the command line expects. */
export async function joinModules(from, outdir) {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const { metafile } = await build({
    entryPoints: Object.entries(ENTRIES).map(([out, path]) => ({ in: `./${from}/${path}`, out })),
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: Object.keys(dependencies).filter((name) => !INLINED.includes(name)),
    metafile: true,
  });
  writeFileSync(`${outdir}/LICENSES.txt`, notices(metafile.inputs));
}
