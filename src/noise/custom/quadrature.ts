// Adaptive quadrature that keeps each panel's relative accuracy, so that sums over a far tail keep theirs.

export type Density = (x: number) => number;

export interface Panel {
  from: number;
  to: number;
  mass: number;
}

/** A panel is done when its halves agree with it this well. They are then some 250 times better still. */
const TOLERANCE = 1e-6;
/** A density that is itself noisy never gets there. With this many panels open, those that hardly matter close. */
const CROWDED = 4096;
const CROWDED_ERROR = 1e-9;
/** A density in steps can pass that test by chance, so no panel keeps more than this mass. */
const HEAVIEST = 1 / 2048;
const MOST_PANELS = 200_000;
const LOBATTO_NODE = Math.sqrt(3 / 7);

/** The five-point Gauss-Lobatto rule. It samples both ends, so it sees a jump, or a peak at a panel's edge. */
export function lobatto(pdf: Density, from: number, to: number): number {
  const half = to / 2 - from / 2;
  const middle = from + half;
  const inner = pdf(middle - LOBATTO_NODE * half) + pdf(middle + LOBATTO_NODE * half);
  return half * ((pdf(from) + pdf(to)) / 10 + (49 / 90) * inner + (32 / 45) * pdf(middle));
}

/** Ascending panels that tile the span of `breaks`, each narrow enough for `lobatto` to hold on any part of it. */
export function integrate(pdf: Density, breaks: Float64Array): Panel[] {
  const panel = (from: number, to: number): Panel => ({ from, to, mass: lobatto(pdf, from, to) });
  const done: Panel[] = [];
  let open = Array.from(breaks.subarray(1), (to, i) => panel(breaks[i], to));
  while (open.length > 0 && done.length + open.length < MOST_PANELS) {
    const allowed = open.length > CROWDED ? CROWDED_ERROR : 0;
    const next: Panel[] = [];
    for (const { from, to, mass } of open) {
      const middle = from / 2 + to / 2;
      const [left, right] = [panel(from, middle), panel(middle, to)];
      // The nodes are rounded to doubles, which limits what a narrow panel can reach.
      const grain = (8 * Number.EPSILON * Math.abs(middle) + 1e-300) / (to - from);
      const error = Math.abs(left.mass + right.mass - mass);
      const unsettled = grain < 1 && (mass > HEAVIEST || error > Math.max(TOLERANCE, grain) * mass + allowed);
      (unsettled ? next : done).push(left, right);
    }
    open = next;
  }
  return done.concat(open).sort((a, b) => a.from - b.from || a.to - b.to);
}
