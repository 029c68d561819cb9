// Inlines development dependencies into the one module that imports each, so that users need not install them.
import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { notices } from "./notices.mjs";

const MODULES = {
  "dist/noise/families/stdlib.js": "stdlib (Apache-2.0, BSL-1.0)",
  "dist/report/charts/plot.js": "Observable Plot, D3, linkedom and their dependencies (ISC, MIT, BSD)",
};

/** stdlib is hundreds of CommonJS files that take 70 ms to load. This sets each function up at its first call. */
const deferStdlib = {
  name: "defer-stdlib",
  setup(bundler) {
    bundler.onResolve({ filter: /^@stdlib\// }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "deferred" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "deferred" }, ({ path }) => ({
      contents: `let f; export default (a, b, c, d, e) => (f ??= require("${path}"))(a, b, c, d, e);`,
      resolveDir: ".",
    }));
  },
};

export async function inlineLibraries() {
  for (const [module, contents] of Object.entries(MODULES)) {
    const licences = module.replace(/js$/, "LICENSE.txt");
    const { metafile } = await build({
      entryPoints: [module],
      outfile: module,
      allowOverwrite: true,
      bundle: true,
      minify: true,
      format: "esm",
      legalComments: "none",
      banner: { js: `/*! Contains parts of ${contents}; see ${basename(licences)} in nullsift. */` },
      metafile: true,
      plugins: [deferStdlib],
    });
    writeFileSync(licences, notices(metafile.inputs));
  }
}
