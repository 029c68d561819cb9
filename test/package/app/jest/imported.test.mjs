import { fit, normal } from "nullsift";
import { summarizeFiles } from "nullsift/node";

test("the package works in Jest, from an ES module", async () => {
  expect(fit(await summarizeFiles(["values.csv"], normal())).isSignal(40)).toBe(true);
});
