/** Anything but null and undefined, which would be computed again each time. */
export type Known = NonNullable<unknown>;

export function keep<Key, Value>(values: Map<Key, unknown>, key: Key, value: Value): Value {
  values.set(key, value);
  return value;
}

/** Computes a value once for each key, and holds its keys. So it suits a function that lives no longer than they do. */
export function remembered<Value extends Known, Key = string>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => values.get(key) ?? keep(values, key, compute(key));
}

/** Computes a value once for each object that is no page, such as a part of a wrapper, for as long as that lives. */
export function cached<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}
