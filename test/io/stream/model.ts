import { fit, normal } from "../../../src/index.js";

export const noise = normal();

/** Nine tenths noise and one tenth signal near 4, spread evenly by the golden ratio. */
export const values = Float64Array.from({ length: 5000 }, (_, i) => {
  const u = ((i + 1) * 0.6180339887498949) % 1;
  const v = ((i + 1) * 0.7548776662466927) % 1;
  return Math.sqrt(-2 * Math.log(u)) * Math.cos(2 * Math.PI * v) + (i % 10 === 0 ? 4 : 0);
});

export const model = fit(values, { noise });
