// The steps that the search takes from one mixture to the next. Each gives only a start, which refinement then moves,
// so the numbers here need only be near enough for it to find the right mode.
import { type Component, type Mixture, MOST_COMPONENTS, type Proposal } from "./fitter.js";
import { component, FLAT, GAUSSIAN, HEAVY, POWER_OF_LOWER, POWER_OF_UPPER, SHIFTED, SKEWED, SPREAD } from "./kinds.js";

/** Priors choose only among proposals within this many nats of the best. */
const CLOSE_GAIN = 10;
/** A wider component's centre has more room, which adds about this power of the width to its evidence. */
const ROOM_POWER = 0.7;
/**
 * Narrow lines that gain this many nats, and this share of the best gain, are all added in one step. Among many lines
 * one more is no surprise, and each earlier one lowers the bar by two nats, down to about what a component costs.
 */
const PLAIN_GAIN = { first: 30, least: 10 };
const PLAIN_SHARE_OF_BEST = 1 / 8;
const LINE_WIDTH = 0.2;
/** Two lines this many summed widths apart do not disturb each other. */
const WIDTHS_APART = 3;
/** What the older components keep of their counts, and the count that a new one starts with, at least. */
const LEAST_KEPT = 0.05;
const LEAST_COUNT = 0.5;

/** The gain with rough terms for the width's prior and the room that the centre has. */
function merit({ gain, width }: Proposal): number {
  const logWidth = Math.log(width);
  return gain - 2 * Math.log1p((logWidth * logWidth) / 2) + ROOM_POWER * logWidth;
}

/** The mixture with the best of some proposals added. */
export function grown(mixture: Mixture, proposals: readonly Proposal[]): Mixture {
  const chosen = [
    proposals.reduce((best, proposal) =>
      proposal.gain > best.gain - CLOSE_GAIN && merit(proposal) > merit(best) ? proposal : best,
    ),
  ];
  const least = Math.max(PLAIN_GAIN.first - 2 * mixture.length, PLAIN_GAIN.least, PLAIN_SHARE_OF_BEST * chosen[0].gain);
  const lines = proposals.filter(({ gain, width }) => gain > least && width < LINE_WIDTH);
  for (const line of lines.sort((a, b) => b.gain - a.gain)) {
    const isApart = ({ centre, width }: Proposal): boolean =>
      Math.abs(centre - line.centre) > WIDTHS_APART * (width + line.width);
    if (mixture.length + chosen.length < MOST_COMPONENTS && chosen.every(isApart)) chosen.push(line);
  }
  const shrink = Math.log(Math.max(LEAST_KEPT, 1 - chosen.reduce((sum, { share }) => sum + share, 0)));
  return [
    ...mixture.map(({ kind, logCount, centre, logWidth, form }) =>
      component(kind, logCount + shrink, centre, logWidth, form),
    ),
    ...chosen.map(({ count, centre, width }) =>
      component(GAUSSIAN, Math.log(Math.max(count, LEAST_COUNT)), centre, Math.log(width)),
    ),
  ];
}

/** A component needs this many values to be split, and to be wider than the noise by this in the logarithm. */
const LEAST_TO_SPLIT = 6;
const LEAST_LOG_WIDTH_TO_SPLIT = 0.2;
/** A blurred band's standard deviation, over its half-width. */
const DEVIATION_OF_FLAT = 0.7;
/**
 * The halves lie `distance` widths from the centre and are `narrowing` as wide, which keeps the variance. A component
 * that spans the noise gives its middle back, as the part `toNoise` of its count.
 */
const SPLIT_ASIDE = { toNoise: 0, distance: 0.7, narrowing: 0.7 };
const SPLIT_ACROSS = { toNoise: 0.35, distance: 1.15, narrowing: 0.5 };

/** The mixture with its widest component in two. One that spans the noise may be two signals and some of the noise. */
export function split(mixture: Mixture): Mixture | undefined {
  const [noise, ...signal] = mixture;
  const splittable = signal.filter(
    ({ logCount, logWidth }) => logCount > Math.log(LEAST_TO_SPLIT) && logWidth > LEAST_LOG_WIDTH_TO_SPLIT,
  );
  if (!splittable.length) return undefined;
  const widest = splittable.reduce((a, b) => (b.logWidth > a.logWidth ? b : a));
  const count = Math.exp(widest.logCount);
  const width = Math.exp(widest.logWidth) * (widest.kind === FLAT ? DEVIATION_OF_FLAT : 1);
  const { toNoise, distance, narrowing } = Math.abs(widest.centre) < width ? SPLIT_ACROSS : SPLIT_ASIDE;
  const logHalf = Math.log(((1 - toNoise) * count) / 2);
  const half = (side: number): Component =>
    component(GAUSSIAN, logHalf, widest.centre + side * distance * width, Math.log(narrowing * width));
  const logNoise = Math.log(Math.exp(noise.logCount) + toNoise * count);
  const fuller = component(noise.kind, logNoise, noise.centre, noise.logWidth);
  return [fuller, ...signal.filter((other) => other !== widest), half(-1), half(1)];
}

/** A fitted log width may be off by this for a wrong shape, and by this many times 1/√count for chance. */
const DOUBT = { shape: 0.4, chance: 3 };
/** Widened noise is at least this wide, and is centred to within this many widths, besides the doubt. */
const SPREAD_LIKE = { leastWidth: 0.8, offCentre: 0.3 };
/** A power below 1 is about as wide as the noise or wider. One above 1 is narrower, and stays within this z. */
const POWER_LIKE = { leastWidth: 0.3, leastStretchedWidth: 0.9, furthestCrowded: 3.5 };
/** A component needs this many values to show a shape. */
const LEAST_TO_SHAPE = 30;
/** Log widths, beside the Gaussian's, at which Student's t and a blurred band have about its quartiles. */
const LOG_WIDTH_OF = { heavy: -0.4, flat: 0.4, blur: -0.7 };

/** The log of the power of a tail whose mean lies `distance` out: below 1 it stretches, and above 1 it crowds. */
const stretchingPower = (distance: number): number => -Math.log(1 + distance * (0.8 + 0.5 * distance));
const crowdingPower = (distance: number): number => distance * (0.9 + 0.35 * distance);

/** Components of other kinds that look like this Gaussian. */
export function lookalikes({ logCount, centre, logWidth }: Component): Component[] {
  const [width, distance] = [Math.exp(logWidth), Math.abs(centre)];
  const doubt = DOUBT.shape + DOUBT.chance * Math.exp(-logCount / 2);
  const [towards, away] = centre < 0 ? [POWER_OF_LOWER, POWER_OF_UPPER] : [POWER_OF_UPPER, POWER_OF_LOWER];
  const others: Component[] = [];
  if (Math.abs(logWidth) < doubt) others.push(component(SHIFTED, logCount, centre));
  if (width > SPREAD_LIKE.leastWidth && distance < width * (SPREAD_LIKE.offCentre + 2 * doubt)) {
    others.push(component(SPREAD, logCount, 0, Math.log(Math.hypot(centre, width))));
  }
  if (width > Math.max(POWER_LIKE.leastWidth, POWER_LIKE.leastStretchedWidth - doubt / DOUBT.chance)) {
    others.push(component(towards, logCount, 0, 0, stretchingPower(distance)));
  }
  if (width > POWER_LIKE.leastWidth && width < 1 && distance < POWER_LIKE.furthestCrowded) {
    others.push(component(away, logCount, 0, 0, crowdingPower(distance)));
  }
  if (logCount > Math.log(LEAST_TO_SHAPE)) {
    others.push(
      component(HEAVY, logCount, centre, logWidth + LOG_WIDTH_OF.heavy),
      component(SKEWED, logCount, centre, logWidth),
      component(FLAT, logCount, centre, logWidth + LOG_WIDTH_OF.flat, logWidth + LOG_WIDTH_OF.blur),
    );
  }
  return others;
}
