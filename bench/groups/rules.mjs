// Each decision rule, and the model's other questions.
import { fit, Model } from "nullsift";
import { noise, ordinary } from "../inputs.mjs";
import { nsPerValue, table, time } from "../measure.mjs";

const RULES = {
  Bayes: {},
  "`lfdr: 0.2`": { lfdr: 0.2 },
  "`fdr: 0.05`": { fdr: 0.05 },
  "`falseAlarmRate: 1e-4`": { falseAlarmRate: 1e-4 },
};
const ONE_AT_A_TIME = 1e4;

const values = ordinary(1e6);
const few = ordinary(ONE_AT_A_TIME);
const out = new Uint8Array(values.length);
const model = fit(values, { noise });
const row = table("Rules, in ns a value", "Rule", "`classify` on 1e6", "`classify` on 100", "`isSignal`");
for (const [name, rule] of Object.entries(RULES)) {
  const hundred = ordinary(100);
  const countSignals = () => {
    let count = 0;
    for (let i = 0; i < few.length; i++) if (model.isSignal(few[i], rule)) count++;
    return count;
  };
  row(
    name,
    nsPerValue(await time(() => model.classify(values, { ...rule, out })), values.length),
    nsPerValue(await time(() => model.classify(hundred, rule)), hundred.length),
    nsPerValue(await time(countSignals), few.length),
  );
}

const saved = JSON.stringify(model);
const otherRow = table("Other calls on a model, in µs", "Call", "µs");
for (const [name, job] of Object.entries({
  "`density`": () => model.density(1),
  "`noiseShareInterval`": () => model.noiseShareInterval(),
  "`shareCurve`": () => model.shareCurve(),
  "`JSON.stringify`": () => JSON.stringify(model),
  "`Model.fromJSON`": () => Model.fromJSON(JSON.parse(saved)),
})) {
  otherRow(name, 1000 * (await time(job)));
}
