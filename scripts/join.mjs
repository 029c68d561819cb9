// Joins the modules into a few files, for the command line and for the "node" condition of package.json's exports.
// Node spends far longer finding and linking a hundred small modules than running them. Bundlers still get the small
// ones, which they prune better. All entry points are built together, so that they share one copy of each class.
import { readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build, transform, transformSync } from "esbuild";
import { minifySync } from "vite";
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
/**
 * Every import of the library, or every run of the command line, needs these, and mostly a small part of them.
 * Development dependencies are inlined too.
 */
const INLINED = ["@assemblyscript/loader", "commander", "d3-array", "papaparse"];

/** esbuild makes a file of each set of modules that the same entry points need. If all need the library, it is one. */
const keepWhole = (library) => ({
  name: "keep-whole",
  setup(bundler) {
    const starts = new Set();
    bundler.onResolve({ filter: /^\./ }, ({ path, kind, resolveDir }) => {
      if (kind === "entry-point" || kind === "dynamic-import") starts.add(stem(resolve(resolveDir, path)));
    });
    bundler.onLoad({ filter: /\.[jt]s$/ }, ({ path }) => {
      if (!starts.has(stem(path)) || stem(path) === library) return;
      return { contents: `${readFileSync(path, "utf8")}\nimport ${JSON.stringify(library)};`, loader: "default" };
    });
  },
});

const stem = (path) => path.replace(/\.[jt]s$/, "");

/**
 * stdlib is a third of the library's text, and only some noise families call it. Kept as a string, it is parsed at its
 * first call. A second file would do the same, but a user's bundler would leave it behind.
 */
const parseStdlibLate = {
  name: "parse-stdlib-late",
  setup(bundler) {
    bundler.onLoad({ filter: /families.stdlib\.js$/ }, async ({ path }) => {
      const names = Object.keys(await import(pathToFileURL(path)));
      const { code } = await transform(readFileSync(path), { format: "iife", globalName: "stdlib", minify: true });
      const script = JSON.stringify(`(() => { ${code}; return stdlib; })()`);
      const contents = [
        'import { runInThisContext } from "node:vm";',
        `let stdlib; const load = () => runInThisContext(${script}, { filename: "nullsift/stdlib.js" });`,
        ...names.map((name) => `export const ${name} = (...args) => (stdlib ??= load()).${name}(...args);`),
      ];
      return { contents: contents.join("\n") };
    });
  },
};

const decodeNatively = {
  name: "decode-natively",
  setup(bundler) {
    bundler.onLoad({ filter: /wasm.hex\.[jt]s$/ }, () => ({
      contents: 'export const fromHex = (hex) => Buffer.from(hex, "hex");',
    }));
  },
};

/** The chart libraries are one large file already, which need not be shipped twice. */
const sharePlot = {
  name: "share-plot",
  setup(bundler) {
    bundler.onResolve({ filter: /^\..*\/plot\.js$/ }, ({ importer }) =>
      importer.endsWith(".js") ? { path: "../report/charts/plot.js", external: true } : undefined,
    );
  },
};

/** Lets an inlined CommonJS package `require` Node's own modules, which an ES module can only import. */
const importBuiltins = {
  name: "import-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^[\w:]+$/ }, ({ path, kind }) =>
      kind === "require-call" && isBuiltin(path) ? { path, namespace: "builtin" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `import builtin from "${path}"; module.exports = builtin;`,
    }));
  },
};

/** Shorter text loads sooner. Functions and classes keep their names, and lines stay short, for stack traces. */
function shortened(file) {
  const { code } = minifySync(file, readFileSync(file, "utf8"), { compress: false, mangle: { toplevel: false } });
  return transformSync(code, { minifyWhitespace: true, lineLimit: 120 }).code;
}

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
    minifySyntax: true,
    metafile: true,
    plugins: [keepWhole(resolve(from, ENTRIES.index)), parseStdlibLate, decodeNatively, sharePlot, importBuiltins],
    logOverride: { "ignored-bare-import": "silent" },
  });
  for (const file of Object.keys(metafile.outputs)) writeFileSync(file, shortened(file));
  writeFileSync(`${outdir}/LICENSES.txt`, notices(metafile.inputs));
}
