// Bundles the command line, since loading a hundred small modules would take longer than labelling a small file.
import { build } from "esbuild";

/** Writes main.js, worker.js and the chunks that they load on demand. `outdir` lies two folders below the root. */
export async function bundleCli(main, worker, outdir) {
  await build({
    entryPoints: { main, worker },
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
    logLevel: "warning",
  });
}
