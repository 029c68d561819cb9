// A strict consumer of every entry point. It is compiled, without the DOM's types, but never run.
import { fit, normal } from "nullsift";
import { labelFile, summarizeFiles, writeWhole } from "nullsift/node";

export * as report from "nullsift/report";
export * as simulate from "nullsift/simulate";
export * as table from "nullsift/table";

const model = fit(await summarizeFiles(["a.csv"], normal(), { column: "z" }));
await writeWhole("b.csv", labelFile("a.csv", model, { column: "z", rule: { fdr: 0.05 } }));
export const blob: Blob = new Blob([model.classify([1, 2, null])]);
