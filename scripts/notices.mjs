import { readdirSync, readFileSync } from "node:fs";

/** Each distinct notice and licence among the packages that a bundle drew on. `inputs` is from esbuild's metafile. */
export function notices(inputs) {
  const folders = new Set(
    Object.keys(inputs).flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  const read = (kind) =>
    [...folders].flatMap((folder) =>
      readdirSync(folder)
        .filter((name) => name.startsWith(kind))
        .map((name) => readFileSync(`${folder}/${name}`, "utf8").trim()),
    );
  return `${[...new Set([...read("NOTICE"), ...read("LICENSE")])].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
