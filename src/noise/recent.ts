// A cache of bounded size.

export type Recent<Key, Value> = (key: Key, make: () => Value) => Value;

/** A function that gives the value of a key, and makes it only if the key is not among the last `size` that were used. */
export function recent<Key, Value>(size: number): Recent<Key, Value> {
  const values = new Map<Key, Value>();
  return (key, make) => {
    const value = values.get(key) ?? make();
    // A Map keeps its keys in the order in which they were set.
    values.delete(key);
    values.set(key, value);
    if (values.size > size) values.delete(values.keys().next().value as Key);
    return value;
  };
}
