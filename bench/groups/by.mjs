// What a side variable costs: the whole job with one, and without.
import { fit } from "nullsift";
import { createRandom, draw, laws } from "nullsift/simulate";
import { noise } from "../inputs.mjs";
import { size, table, time } from "../measure.mjs";

const SIZES = [1e4, 1e6];
/** The fit of the strata is plain JavaScript, which the engine optimises only after many calls. */
const WARM_UP_VALUES = 2e6;
const NAMES = Array.from({ length: 12 }, (_, k) => `group ${k}`);

/** The share of signal rises from 1% to 50% along `along`, and `other` says nothing. */
function sample(n) {
  const random = createRandom("by");
  const [along, other] = [0, 1].map(() => new Float64Array(n).map(random));
  const isSignal = (i) => random() < 1 / (1 + Math.exp(5 - 5 * along[i]));
  return { along, other, values: draw(laws.normal(), n, "by").map((z, i) => (isSignal(i) ? z + 3 : z)) };
}

const SIDES = {
  None: () => undefined,
  "Numbers that say nothing": ({ other }) => other,
  "Numbers along which the share rises": ({ along }) => along,
  "12 names of groups whose shares differ": ({ along }) => Array.from(along, (c) => NAMES[Math.floor(12 * c)]),
};

const samples = SIZES.map(sample);
const row = table("Fit and classify with a side variable, in ms", "Side variable", ...SIZES.map(size));
for (const [name, sideOf] of Object.entries(SIDES)) {
  const times = [];
  for (const input of samples) {
    const [{ values }, by] = [input, sideOf(input)];
    const job = () => fit(values, { noise, by }).classify(values, { by });
    for (let done = 0; done < WARM_UP_VALUES; done += values.length) job();
    times.push(await time(job));
  }
  row(name, ...times);
}
