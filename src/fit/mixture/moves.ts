// The steps that the search takes from one mixture to the next. Each gives only a start, which refinement then moves.
import { type Component, type Mixture, MOST_COMPONENTS, type Proposal } from "./fitter.js";
import { component, FLAT, GAUSSIAN, HEAVY, POWER_OF_LOWER, POWER_OF_UPPER, SHIFTED, SKEWED, SPREAD } from "./kinds.js";

/** Narrow lines that gain this many nats, and this share of the best gain, are all added in one step. */
const PLAIN_GAIN = 30;
const PLAIN_SHARE_OF_BEST = 1 / 8;
const LINE_WIDTH = 0.2;
/** A component needs this many values to show a shape, and this many to be split. */
const LEAST_TO_SHAPE = 30;
const LEAST_TO_SPLIT = 6;
/** Only a component wider than the noise is split. */
const LEAST_LOG_WIDTH_TO_SPLIT = 0.2;

/** The gain with rough terms for the width's prior and the room that the centre has. */
function merit({ gain, width }: Proposal): number {
  const logWidth = Math.log(width);
  return gain - 2 * Math.log1p((logWidth * logWidth) / 2) + 0.7 * logWidth;
}

/** The mixture of `n` values with the best of some proposals added. */
export function grown(mixture: Mixture, proposals: readonly Proposal[], n: number): Mixture {
  const chosen = [
    proposals.reduce((best, proposal) =>
      proposal.gain > best.gain - 10 && merit(proposal) > merit(best) ? proposal : best,
    ),
  ];
  const least = Math.max(PLAIN_GAIN, PLAIN_SHARE_OF_BEST * chosen[0].gain);
  for (const line of proposals
    .filter(({ gain, width }) => gain > least && width < LINE_WIDTH)
    .sort((a, b) => b.gain - a.gain)) {
    const isApart = ({ centre, width }: Proposal): boolean => Math.abs(centre - line.centre) > 3 * (width + line.width);
    if (mixture.length + chosen.length < MOST_COMPONENTS && chosen.every(isApart)) chosen.push(line);
  }
  const shrink = Math.log(Math.max(0.05, 1 - chosen.reduce((sum, { share }) => sum + share, 0)));
  return [
    ...mixture.map(({ kind, logCount, centre, logWidth, form }) =>
      component(kind, logCount + shrink, centre, logWidth, form),
    ),
    ...chosen.map(({ share, centre, width }) =>
      component(GAUSSIAN, Math.log(Math.max(share * n, 0.5)), centre, Math.log(width)),
    ),
  ];
}

/** The mixture with its widest component in two. One that spans the noise may be two signals and some of the noise. */
export function split(mixture: Mixture): Mixture | undefined {
  const [noise, ...signal] = mixture;
  const splittable = signal.filter(
    ({ logCount, logWidth }) => logCount > Math.log(LEAST_TO_SPLIT) && logWidth > LEAST_LOG_WIDTH_TO_SPLIT,
  );
  if (!splittable.length) return undefined;
  const widest = splittable.reduce((a, b) => (b.logWidth > a.logWidth ? b : a));
  const [count, width] = [Math.exp(widest.logCount), Math.exp(widest.logWidth) * (widest.kind === FLAT ? 0.7 : 1)];
  const [toNoise, distance, narrowing] = Math.abs(widest.centre) < width ? [0.35, 1.15, 0.5] : [0, 0.7, 0.7];
  const half = (side: number): Component =>
    component(
      GAUSSIAN,
      Math.log(((1 - toNoise) * count) / 2),
      widest.centre + side * distance * width,
      Math.log(narrowing * width),
    );
  const fuller = component(
    noise.kind,
    Math.log(Math.exp(noise.logCount) + toNoise * count),
    noise.centre,
    noise.logWidth,
  );
  return [fuller, ...signal.filter((other) => other !== widest), half(-1), half(1)];
}

/** Components of other kinds that look like this Gaussian. */
export function lookalikes({ logCount, centre, logWidth }: Component): Component[] {
  const [width, distance] = [Math.exp(logWidth), Math.abs(centre)];
  const doubt = 0.4 + 3 * Math.exp(-logCount / 2); // how far the log width could be off
  const [towards, away] = centre < 0 ? [POWER_OF_LOWER, POWER_OF_UPPER] : [POWER_OF_UPPER, POWER_OF_LOWER];
  const others: Component[] = [];
  if (Math.abs(logWidth) < doubt) others.push(component(SHIFTED, logCount, centre));
  if (width > 0.8 && distance < width * (0.3 + 2 * doubt))
    others.push(component(SPREAD, logCount, 0, Math.log(Math.hypot(centre, width))));
  // A power below 1 stretches a tail and a power above 1 crowds towards the other; these give about the same mean.
  if (width > Math.max(0.3, 0.9 - doubt / 3))
    others.push(component(towards, logCount, 0, 0, -Math.log(1 + distance * (0.8 + 0.5 * distance))));
  if (width > 0.3 && width < 1 && distance < 3.5)
    others.push(component(away, logCount, 0, 0, distance * (0.9 + 0.35 * distance)));
  if (logCount > Math.log(LEAST_TO_SHAPE)) {
    others.push(
      component(HEAVY, logCount, centre, logWidth - 0.4),
      component(SKEWED, logCount, centre, logWidth),
      component(FLAT, logCount, centre, logWidth + 0.4, logWidth - 0.7),
    );
  }
  return others;
}
