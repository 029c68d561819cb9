// Each whole job at each size.
import { fit, kde, Summary } from "nullsift";
import { noise, ordinary, SIZES } from "../inputs.mjs";
import { inTurn, size, table, time } from "../measure.mjs";

const JOBS = {
  Summarise: (values) => new Summary(noise).add(values),
  Fit: (values) => fit(values, { noise }),
  "Fit and classify": (values) => fit(values, { noise }).classify(values),
  "Fit and lfdr": (values) => fit(values, { noise }).lfdr(values),
  "Fit and q-values": (values) => fit(values, { noise }).qValues(values),
  'Fit and classify, `"variable"`': (values) => fit(values, { noise, estimator: "variable" }).classify(values),
  'Fit and classify, `"fixed"`': (values) => fit(values, { noise, estimator: "fixed" }).classify(values),
  "`kde` and its grid": (values) => kde(values).grid(),
  '`kde` and its grid, `"variable"`': (values) => kde(values, { estimator: "variable" }).grid(),
};

const inputs = SIZES.map(ordinary);
const row = table("Whole jobs, warm, in ms", "n", ...SIZES.map(size));
for (const [name, job] of Object.entries(JOBS))
  row(name, ...(await inTurn(inputs, (values) => time(() => job(values)))));
