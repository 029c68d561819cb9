// The z of some thousands of ascending values at once. src/noise/z-map.ts defines the map, and reads single values.
import { get, set } from "../math/lanes";

/** Past this, u² overflows and asinh u is log 2u. */
const HUGE: f64 = 1e150;

/** A map is doubles: these fields, then each knot's s, then each knot's w, then each knot's slope. */
enum MapField {
  Low = 0,
  High = 1,
  Centre = 2,
  Scale = 3,
  Endless = 4,
  Knots = 5,
  Count = 6,
}

function warp(map: usize, x: f64): f64 {
  const low = get(map, MapField.Low);
  const high = get(map, MapField.High);
  const logs = (low > -Infinity ? Math.log(x - low) : 0) - (high < Infinity ? Math.log(high - x) : 0);
  const u = ((low > -Infinity || high < Infinity ? logs : x) - get(map, MapField.Centre)) / get(map, MapField.Scale);
  const size = abs(u);
  return copysign(size < HUGE ? Math.log(size + sqrt(size * size + 1)) : Math.log(size) + Math.LN2, u);
}

/** The spline at `at`. Knot i is the last one at or before it, or −1. */
function spline(s: usize, knots: i32, i: i32, at: f64): f64 {
  const w = s + (knots << 3);
  const slope = w + (knots << 3);
  if (i < 0 || i === knots - 1) {
    const end = max(i, 0);
    return get(w, end) + (get(slope, end) > 0 ? get(slope, end) * (at - get(s, end)) : 0);
  }
  const span = get(s, i + 1) - get(s, i);
  const t = (at - get(s, i)) / span;
  const rise = get(w, i + 1) - get(w, i);
  const first = span * get(slope, i);
  const second = span * get(slope, i + 1);
  return get(w, i) + t * (first + t * (3 * rise - 2 * first - second + t * (first + second - 2 * rise)));
}

/** Writes each value's z, kept ascending and within ± the map's stand-in for infinity. */
export function zOfEdges(map: usize, x: usize, length: i32, z: usize): void {
  const endless = get(map, MapField.Endless);
  const knots = get(map, MapField.Knots) as i32;
  const s = map + (MapField.Count << 3);
  let last = -endless;
  for (let e = 0, i = -1; e < length; e++) {
    const value = get(x, e);
    if (value >= get(map, MapField.High)) last = endless;
    else if (value > get(map, MapField.Low)) {
      const at = warp(map, value);
      while (i + 1 < knots && get(s, i + 1) <= at) i++;
      const power = Math.exp(spline(s, knots, i, at));
      last = min(max((power - 1 / power) / 2, last), endless);
    }
    set(z, e, last);
  }
}
