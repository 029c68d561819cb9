import fc from "fast-check";
import { expect, test } from "vitest";
import { fit, Model, Summary } from "../../src/index.js";
import { cook, fitOptions, recipe, runs } from "./cases.js";

const PROBES = [0, 1e-300, 0.01, 0.5, 1];

const edit = fc.record({
  path: fc.array(fc.nat(), { minLength: 6, maxLength: 6 }),
  depth: fc.constantFrom(1, 2, 3, 6, 6, 6, 6),
  change: fc.oneof(
    fc.constantFrom("remove", "negate", "double", "nudge", "shorten", "reverse"),
    fc
      .constantFrom(0, -1, 0.5, 1e9, 1e308, -1e308, 5e-324, "Infinity", "-Infinity", null, "", true, [], {})
      .map((to) => ({ to })),
  ),
});

/** Changes one node of a parsed JSON tree, found by following `path`. */
function damage(tree, { path, depth, change }) {
  let parent = tree;
  const keyAt = (level) => Object.keys(parent)[path[level] % Object.keys(parent).length];
  let key = keyAt(0);
  for (
    let level = 1;
    level < depth && typeof parent[key] === "object" && Object.keys(parent[key] ?? {}).length;
    level++
  ) {
    parent = parent[key];
    key = keyAt(level);
  }
  const old = parent[key];
  const changed = {
    remove: undefined,
    negate: -old,
    double: 2 * old,
    nudge: old + 1,
    shorten: old?.slice?.(1),
    reverse: old?.toReversed?.(),
  };
  parent[key] = typeof change === "string" ? changed[change] : change.to;
  return JSON.stringify(tree);
}

/** What `Type.fromJSON` makes of the damaged text, or nothing if it refuses it by name. */
function opened(Type, state, change) {
  try {
    return Type.fromJSON(damage(JSON.parse(JSON.stringify(state)), change));
  } catch (error) {
    expect(error.message).toMatch(`${Type.name}.fromJSON`);
  }
}

function expectUsable(model) {
  for (const scores of [model.lfdr(PROBES), model.qValues(PROBES), model.noiseShareInterval()]) {
    expect([...scores].filter((p) => !(p >= 0 && p <= 1))).toEqual([]);
  }
  const rule = { falseAlarmRate: 0.01 };
  expect([...model.classify(PROBES, rule)]).toEqual(PROBES.map((x) => Number(model.isSignal(x, rule))));
}

test("a damaged summary is refused by name, or fits soundly", () => {
  const property = fc.property(recipe, edit, (sample, change) => {
    const { noise, values } = cook(sample);
    const summary = opened(Summary, new Summary(noise).add(values), change);
    if (summary?.count > 0) expectUsable(fit(summary));
  });
  fc.assert(property, runs(150));
});

test("a damaged model is refused by name, or answers soundly", () => {
  const property = fc.property(recipe, fitOptions, edit, (sample, options, change) => {
    const { noise, values } = cook(sample);
    const model = opened(Model, fit(values, { noise, ...options }), change);
    if (model) expectUsable(model);
  });
  fc.assert(property, runs(150));
});
