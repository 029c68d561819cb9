// Runs the examples, and the manual's `js` code blocks, against the built package. Each block is a whole module.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";

const node = (args, input = "") => execFileSync(process.execPath, args, { input, encoding: "utf8" });
const numbersIn = (line) => line.match(/\d+(\.\d+)?/g).map(Number);

const PAGES = [
  "README.md",
  "docs/api.md",
  "docs/from-r.md",
  "docs/noise.md",
  "docs/simulate.md",
  "docs/kde.md",
  "docs/files.md",
  "docs/scan.md",
  "docs/by.md",
  "docs/service.md",
];
const blocks = PAGES.flatMap((page) =>
  [...readFileSync(page, "utf8").matchAll(/^```js\r?\n(.*?)^```/gms)].map(([, code], i) => ({ page, i, code })),
);

test.each(blocks)("$page, block $i, runs and prints no NaN", ({ code }) => {
  expect(node(["--input-type=module"], code)).not.toMatch(/NaN|undefined/);
});

describe("examples", () => {
  const claims = {
    "error-rate.mjs"(lines) {
      const rows = lines.slice(1).map(numbersIn);
      const [, published, standard, bayes] = rows.at(-1);
      expect(Math.max(published, standard)).toBeLessThan(bayes + 0.05);
      expect(rows[0][1]).toBeGreaterThan(published);
    },
    "gene-p-values.mjs"([share, calls]) {
      expect(numbersIn(share)[0]).toBeCloseTo(0.85, 1);
      expect(Math.abs(numbersIn(calls).at(-1) - 5)).toBeLessThan(1.5);
    },
    "radar-envelope.mjs"([share, , alarms]) {
      expect(numbersIn(share)[0]).toBeCloseTo(1, 1);
      expect(Math.abs(numbersIn(alarms).at(-2) - 50)).toBeLessThan(25);
    },
    "service.mjs"([spikes, alarms]) {
      const [[caught, all], [falseAlarms, ordinary]] = [spikes, alarms].map(numbersIn);
      expect(caught / all).toBeGreaterThan(0.98);
      expect(falseAlarms / ordinary).toBeLessThan(4e-4);
    },
    "decoy-scores.mjs"(lines) {
      for (const line of lines) expect(numbersIn(line).at(-1)).toBeLessThan(1.5);
    },
  };

  test.each(readdirSync("examples").filter((name) => name.endsWith(".mjs")))("%s shows what it claims", (name) => {
    claims[name](
      node([`examples/${name}`])
        .trim()
        .split("\n"),
    );
  });
});
