// The axis of a side variable. Numbers are spaced by rank, so that any skew shows alike. Groups are equally wide.
import { bisectRight, cumsum, range, ticks } from "d3-array";
import type { Stratum } from "../../index.js";
import { clamp } from "../../numeric.js";
import { formatCount, formatNumber } from "../format.js";
import { roundest } from "../ruler.js";
import { bySignal, type Local, nameOf } from "../strata.js";
import type { Subject } from "../subject.js";
import { PLOT_WIDTH, type Scale } from "./frame.js";
import { shorten, textWidth } from "./text.js";

/** A stratum, and its stretch of an axis from 0 to 1. */
export interface Slot extends Local {
  left: number;
  right: number;
}

export interface SideAxis {
  slots: Slot[];
  scale: Scale;
}

interface Tick {
  place: number;
  text: string;
}

/** Of more strata than this, which would be under two pixels wide, an even sample is drawn. */
const MOST_SLOTS = 180;
/** More groups than this leave no room for their names. */
const MOST_NAMES = 8;
const TICK_GAP = 10;
const NUMBER_TICKS = 7;
/** A tick may stick out this far into the margins. */
const END_ROOM = 18;

export function sideAxisOf({ model, by }: Subject): SideAxis {
  const isGroups = model.by?.kind === "groups";
  const strata = isGroups ? bySignal(model) : (model.by?.strata ?? []);
  const widths = cumsum(strata, ({ count }) => (isGroups ? 1 : count));
  const edges = [0, ...widths.map((width) => width / widths[widths.length - 1])];
  const slotOf = (s: number, left: number, right: number): Slot => ({
    ...strata[s],
    model: model.at(strata[s].typical),
    left,
    right,
  });
  const slots =
    strata.length <= MOST_SLOTS
      ? strata.map((_, s) => slotOf(s, edges[s], edges[s + 1]))
      : range(MOST_SLOTS).map((i) =>
          slotOf(bisectRight(edges, (i + 0.5) / MOST_SLOTS) - 1, i / MOST_SLOTS, (i + 1) / MOST_SLOTS),
        );
  const shown = spacedOut(isGroups ? groupTicks(strata) : numberTicks(strata, edges));
  const scale = {
    domain: [0, 1],
    ticks: shown.map(({ place }) => place),
    tickFormat: (_: number, i: number): string => shown[i].text,
    label: by || "side variable",
    suffix: isGroups ? " (groups, most signal first)" : " (spaced by rank)",
  };
  return { slots, scale };
}

function groupTicks(groups: readonly Stratum[]): Tick[] {
  const { length } = groups;
  const tick = (rank: number, text: string): Tick => ({ place: (rank - 0.5) / length, text });
  if (length <= MOST_NAMES)
    return groups.map((group, s) => tick(s + 1, shorten(nameOf(group), PLOT_WIDTH / length - TICK_GAP)));
  return [1, ...ticks(2, length, NUMBER_TICKS)].map((rank) => tick(rank, formatCount(rank)));
}

/** For each stretch of the axis, the roundest number that lies in it. A stratum's numbers count as evenly spread. */
function numberTicks(strata: readonly Stratum[], edges: number[]): Tick[] {
  const ranges = strata.map(({ range = [0, 0] }) => range);
  const stratumAt = (place: number): number => bisectRight(edges, place) - 1;
  return range(strata.length && NUMBER_TICKS).map((i) => {
    const [first, last] = [i + 0.2, i + 0.8].map((place) => stratumAt(place / NUMBER_TICKS));
    const [least, greatest] = [ranges[first][0], ranges[last][1]];
    const round = Number.isFinite(greatest - least) && least < greatest ? roundest(least, greatest) : least;
    const s = ranges.findIndex(([, to]) => to >= round);
    const [from, to] = ranges[s];
    const part = from < to ? clamp((round - from) / (to - from) || 0, 0, 1) : 0.5;
    return { place: edges[s] + part * (edges[s + 1] - edges[s]), text: formatNumber(round) };
  });
}

/** Leaves out each tick that would run into the one before it, or off the chart. */
function spacedOut(all: Tick[]): Tick[] {
  let taken = -END_ROOM;
  return all.filter(({ place, text }) => {
    const [middle, half] = [place * PLOT_WIDTH, textWidth(text) / 2];
    const fits = middle - half >= taken && middle + half <= PLOT_WIDTH + END_ROOM;
    if (fits) taken = middle + half + TICK_GAP / 2;
    return fits;
  });
}
