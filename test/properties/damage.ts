// Random damage to a saved document.
import fc from "fast-check";
import { expect } from "vitest";

export const edit = fc.record({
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
export function opened(Type, state, change) {
  try {
    return Type.fromJSON(damage(JSON.parse(JSON.stringify(state)), change));
  } catch (error) {
    expect(error.message).toMatch(`${Type.name}.fromJSON`);
    expect(["damaged-data", "newer-format"]).toContain(error.code);
  }
}
