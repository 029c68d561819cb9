// The textbook formulas, one pair of values at a time.
import erfc from "@stdlib/math-base-special-erfc";

export const sum = (values) => Array.from(values as number[]).reduce((a, b) => a + b, 0);
const gaussian = (d, sd) => Math.exp(-0.5 * (d / sd) ** 2) / (sd * Math.sqrt(2 * Math.PI));
const clamp = (t) => Math.min(Math.max(t, -1), 1);

/** Each kernel at unit variance. */
export const SHAPES = {
  gaussian: { pdf: (u) => gaussian(u, 1), cdf: (u) => erfc(-u / Math.SQRT2) / 2 },
  epanechnikov: {
    pdf: (u) => (0.75 * (1 - clamp(u / Math.sqrt(5)) ** 2)) / Math.sqrt(5),
    cdf: (u, t = clamp(u / Math.sqrt(5))) => 0.5 + 0.75 * (t - t ** 3 / 3),
  },
  biweight: {
    pdf: (u) => ((15 / 16) * (1 - clamp(u / Math.sqrt(7)) ** 2) ** 2) / Math.sqrt(7),
    cdf: (u, t = clamp(u / Math.sqrt(7))) => 0.5 + (15 / 16) * (t - (2 * t ** 3) / 3 + t ** 5 / 5),
  },
};

export function naiveKde(values, { bandwidth, kernel = "gaussian", estimator = "fixed" }) {
  const { pdf, cdf } = SHAPES[kernel];
  const densityWith = (widths) => (x) =>
    sum(values.map((v, i) => pdf((x - v) / widths[i]) / widths[i])) / values.length;
  let widths = values.map(() => bandwidth);
  if (estimator === "variable") {
    const pilot = values.map(densityWith(widths));
    const g = Math.exp(sum(pilot.map(Math.log)) / values.length);
    widths = pilot.map((f) => bandwidth * Math.sqrt(g / f));
  }
  return {
    density: densityWith(widths),
    mass: (from, to) => sum(values.map((v, i) => cdf((to - v) / widths[i]) - cdf((from - v) / widths[i]))),
  };
}

export function naiveUcv(values, h) {
  const n = values.length;
  let wide = n * gaussian(0, Math.SQRT2 * h);
  let narrow = 0;
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < i; j++) {
      wide += 2 * gaussian(values[i] - values[j], Math.SQRT2 * h);
      narrow += 2 * gaussian(values[i] - values[j], h);
    }
  }
  return wide / n ** 2 - (2 * narrow) / (n * (n - 1));
}

/** R's `bw.nrd0`. */
export function naiveSilverman(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const n = sorted.length;
  const at = (rank, whole = Math.floor(rank)) => sorted[whole] + (rank - whole) * (sorted[whole + 1] - sorted[whole]);
  const mean = sum(sorted) / n;
  const sd = Math.sqrt(sum(sorted.map((v) => (v - mean) ** 2)) / (n - 1));
  return 0.9 * (Math.min(sd, (at(0.75 * (n - 1)) - at(0.25 * (n - 1))) / 1.34) || sd) * n ** -0.2;
}
