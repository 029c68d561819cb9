// The built package as a page gets it: through a bundler, or as the one pre-bundled file.
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { fit, normal, parseNoise, Summary } from "nullsift";
import { expect, test } from "vitest";
import { HEX as SCAN_WASM } from "../../src/wasm/binary/scan.js";
import { mixed } from "../report/cases.js";
import { useSite } from "./site.js";

const MAX_GZIPPED_BYTES = 80_000;
const POLICY = "default-src 'none'; img-src data:; script-src 'self'";

const values = [...mixed(2000)];
const model = fit(values, { noise: normal() });
const app = (from) => `
  import { fit, normal } from "${from}";
  const values = JSON.parse(document.body.textContent);
  document.body.textContent = fit(values, { noise: normal() }).classify(values).join("");`;
const page = (script, policy) => `<!doctype html>
  <meta http-equiv="Content-Security-Policy" content="${policy}"><link rel="icon" href="data:,">
  <script type="module" src="${script}"></script><body>[${values}]`;

async function bundled(contents = app("nullsift")) {
  const stdin = { contents, resolveDir: "." };
  return (await build({ stdin, bundle: true, minify: true, format: "esm", write: false })).outputFiles[0].text;
}

const site = useSite(async (folder) => {
  const files = {
    "bundled.js": await bundled(),
    "plain.js": app("./nullsift.min.js"),
    "bundled.html": page("bundled.js", `${POLICY} 'wasm-unsafe-eval'`),
    "plain.html": page("plain.js", `${POLICY} 'wasm-unsafe-eval'`),
    "strict.html": page("plain.js", POLICY),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  copyFileSync("dist/nullsift.min.js", join(folder, "nullsift.min.js"));
});

test("an app that imports fit and normal is at most 80 KB gzipped, WASM included", async ({ annotate }) => {
  const { length } = gzipSync(await bundled());
  await annotate(`${length} bytes`);
  expect(length).toBeLessThanOrEqual(MAX_GZIPPED_BYTES);
});

test("only an app that imports scan contains it", async () => {
  const [without, including] = await Promise.all([bundled(), bundled('export { scan } from "nullsift"')]);
  for (const part of [SCAN_WASM, "no values to scan"]) {
    expect([without.includes(part), including.includes(part)]).toEqual([false, true]);
  }
});

test.each(["bundled", "plain"])("a %s module gives Node's labels under the documented policy", async (name) => {
  const { page, errors } = await site.open(`${name}.html`);
  expect(await page.textContent("body")).toBe(model.classify(values).join(""));
  expect(errors).toEqual([]);
});

test.each(["normal", "p-values", "student-t:df=5", "gamma:shape=2.5", "rice:nu=2", "poisson:lambda=4"])(
  "a summary of %s noise made in the page merges with Node's",
  async (noise) => {
    const { page } = await site.open("plain.html");
    const json = await page.evaluate(`import("./nullsift.min.js").then(({ Summary, parseNoise }) =>
      JSON.stringify(new Summary(parseNoise("${noise}")).add([0, 1])))`);
    expect(new Summary(parseNoise(noise)).add([1]).merge(Summary.fromJSON(json)).count).toBe(3);
  },
);

test("a policy without 'wasm-unsafe-eval' fails with a message that names WebAssembly", async () => {
  const { errors } = await site.open("strict.html");
  expect(errors.join()).toMatch(/WebAssembly.*Content Security [Pp]olicy/);
});
