// Inlines stdlib's special functions into the one module that imports them.
// They are hundreds of CommonJS files that take 70 ms to load. Inlined, each function is set up at its first call.
import { writeFileSync } from "node:fs";
import { build } from "esbuild";
import { notices } from "./notices.mjs";

const MODULE = "dist/noise/families/stdlib.js";

const deferred = {
  name: "deferred",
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

export async function inlineStdlib() {
  const { metafile } = await build({
    entryPoints: [MODULE],
    outfile: MODULE,
    allowOverwrite: true,
    bundle: true,
    minify: true,
    format: "esm",
    legalComments: "none",
    banner: { js: "/*! Contains parts of stdlib (Apache-2.0, BSL-1.0); see stdlib.LICENSE.txt in nullsift. */" },
    metafile: true,
    plugins: [deferred],
  });
  writeFileSync(MODULE.replace(/js$/, "LICENSE.txt"), notices(metafile.inputs));
}
